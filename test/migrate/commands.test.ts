import {spawnSync} from 'node:child_process'
import {validate} from 'skills-ref'
import {describe, expect, test} from 'vitest'
import {migrate, undo} from '../../src/index.js'
import {fixture, makeProject} from '../support/project.js'
import {guide, markdown, moving, release} from './memory.js'

const withAllMoving = (name) => ({'CLAUDE.md': fixture(name).replace(/^## .*/gm, '$&\n\n<!-- skillshift: move -->')})
const [handbook, repository] = ['handbook.md', 'repository.md'].map(withAllMoving)

test('every emitted skill passes skills-ref validate', async () => {
  const titles = [
    'Costs: $5 "plans" & <tags>',
    '部署流程',
    'Déploiement à Zürich',
    '1. 🚀',
    `Very ${'long '.repeat(30)}name`,
    'true'
  ]
  const awkward = markdown('# Shop', ...titles.map((title) => moving(title, 'Do it: #now, then --- stop. '.repeat(40))))
  for (const files of [handbook, repository, {'CLAUDE.md': awkward}]) {
    const project = makeProject(files)
    migrate(project.root)
    expect(project.skills().length).toBeGreaterThan(5)
    for (const name of project.skills()) expect(await validate(project.at(`.claude/skills/${name}`)), name).toEqual([])
  }
})

test('audit agrees with the figures of a migration', () => {
  const project = makeProject(handbook)
  const {tokens} = JSON.parse(project.run('migrate', '--yes', '--json').stdout)
  expect(tokens.after).toBeLessThan(tokens.before)
  expect(project.run('audit').stdout).toContain(tokens.after.toLocaleString('en'))
})

describe('the command', () => {
  test('--dry-run has the diff first and the summary last', () => {
    const project = makeProject(repository)
    const before = project.tree()
    const {status, stdout} = project.run('--dry-run')
    expect(status).toBe(0)
    expect(project.tree()).toEqual(before)
    const parts = [
      /^AGENTS\.md \(new, compared with CLAUDE\.md\)$/m,
      /^Always-on tokens: [\d,]+ → [\d,]+ \(-\d+%\)\nThat includes \d+ for the index of skills, and [\d,]+ for/m,
      /^Skill +Tokens +Index line$/m,
      /^Rules that stay always-on.*\n {2}CLAUDE\.md:\d+: /m,
      /^Dry run: nothing was written\. .*--yes.*\n$(?![^])/m
    ]
    const places = parts.map((part) => stdout.search(part))
    expect(places).not.toContain(-1)
    expect(places).toEqual(places.toSorted((a, b) => a - b))
  })

  test('has help that fits one screen, and leads to every flag', () => {
    const project = makeProject({})
    const lines = project.run('migrate', '--help').stdout.split('\n')
    expect(lines.length).toBeLessThanOrEqual(24)
    expect(lines).toContainEqual(expect.stringContaining('--bridge'))
    expect(lines.filter((line) => line.length > 80)).toEqual([])
    expect(project.run('migrate', '--help-all')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--no-scripts')
    })
  })

  test('prints a patch with paths from the git root, modes and links', () => {
    const project = makeProject({'my app/CLAUDE.md': repository['CLAUDE.md'].replace(/^[^]*?(?=## )/, '')})
    const args = ['migrate', 'my app', '--bridge', 'symlink', '--agents', 'codex']
    const patch = project.run(...args, '--dry-run', '--patch').stdout
    project.run(...args, '--yes')
    const after = project.tree()
    expect(after['my app/CLAUDE.md']).toBe('-> AGENTS.md')
    expect(project.run('undo').stdout).toMatch(/^Restored my app\/CLAUDE\.md and removed \d+ files\.\n$/)
    project.git(['apply'], patch)
    expect(project.tree()).toEqual(after)
  })

  test('says so when only a bridge is made', () => {
    const {stdout} = makeProject({'CLAUDE.md': 'Be brief.\n'}).run('migrate', '--yes', '--bridge', 'import')
    expect(stdout).toMatch(/^No section moves\. Verified/m)
  })

  test("reports what a client's limit cut before and cuts now", () => {
    const filler = Array.from({length: 700}, (_, at) => `Job ${at} reads the queue and writes to the ledger.`)
    const project = makeProject({
      'AGENTS.md': markdown('# Shop', moving('Jobs', ...filler), '## Git', 'Never force-push.')
    })
    expect(project.run('migrate', '--yes').stdout).toMatch(
      /Codex cut AGENTS\.md from line [\d,]+ .*1 guardrail\), and now cuts nothing\./
    )
  })
})

describe('hooks', () => {
  const settings = '{\n\t"model": "opus"\n}\n'
  const files = {
    'CLAUDE.md': markdown('# Shop', release, '## Git', 'Never force-push.'),
    '.claude/settings.json': settings
  }

  test('are only proposed by default', () => {
    const project = makeProject(files)
    expect(migrate(project.root).hooks).toMatchObject([{file: 'CLAUDE.md', line: 12, installed: false}])
    expect(project.read('.claude/settings.json')).toBe(settings)
  })

  test('are installed once, block the command, and are undone', () => {
    const project = makeProject(files)
    const before = project.tree()
    expect(migrate(project.root, {hooks: true}).hooks).toMatchObject([{file: 'CLAUDE.md', line: 12, installed: true}])
    expect(project.read('AGENTS.md')).toContain('Never force-push.')
    expect(project.read('.claude/settings.json')).toMatch(/^\{\n\t"model": "opus",\n\t"hooks"/)
    const [{command}] = JSON.parse(project.read('.claude/settings.json')).hooks.PreToolUse[0].hooks
    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: {command: 'git push --force'}
    })
    const env = {...project.env, CLAUDE_PROJECT_DIR: project.root}
    const {status, stderr} = spawnSync(command, {shell: true, cwd: project.root, env, input, encoding: 'utf8'})
    expect({status, stderr}).toEqual({status: 2, stderr: expect.stringContaining('Never force-push.')})
    expect(migrate(project.root, {hooks: true}).files).toEqual([])
    undo(project.root)
    expect(project.tree()).toEqual(before)
  })
})

describe('the config', () => {
  const configured = (config, files) =>
    makeProject({...files, 'skillshift.config.json': JSON.stringify({version: 1, ...config})})

  test('gives options, and a flag wins', () => {
    const project = configured({bridge: 'symlink', canary: true, agents: ['gemini']}, {'CLAUDE.md': guide})
    const filesOf = (options) => migrate(project.root, {...options, dryRun: true}).files
    expect(filesOf({})).toEqual(
      expect.arrayContaining([
        {path: 'CLAUDE.md', action: 'link'},
        {path: 'GEMINI.md', action: 'create'}
      ])
    )
    expect(filesOf({bridge: 'import'})).toContainEqual({path: 'CLAUDE.md', action: 'update'})
    migrate(project.root)
    expect(project.read('AGENTS.md')).toContain('skillshift:canary')
  })

  test('keeps and moves by pattern; keep wins, and a marker wins over both', () => {
    const text = markdown(
      '# Shop',
      '## Style',
      'Use tabs.',
      '## Ops',
      '### Backups',
      'Copy it.',
      '### Alerts',
      'Page Kim.',
      release
    )
    const project = configured({keep: ['ops > al*', 'releasing'], move: ['STYLE', 'ops > *']}, {'CLAUDE.md': text})
    expect(migrate(project.root).sections.map(({heading, destination}) => [heading.at(-1), destination])).toEqual([
      ['Style', 'skill'],
      ['Backups', 'skill'],
      ['Alerts', 'root'],
      ['Releasing', 'skill']
    ])
  })
})

test('a later plan or batch remembers --no-scripts', () => {
  const project = makeProject({'CLAUDE.md': fixture('repository.md')})
  project.run('migrate', '--yes', '--no-scripts')
  expect(JSON.parse(project.run('plan').stdout).options.scripts).toBe(false)
  const program = '```bash\n#!/bin/bash\nset -e\nfor f in dist/*.js; do\n  gzip -k "$f"\ndone\nls dist\n```'
  project.write(
    'AGENTS.md',
    `${project.read('AGENTS.md')}\n## Packing\n<!-- skillshift: move -->\n\nRun this:\n\n${program}\n`
  )
  const listScripts = (...flags) =>
    project.run('migrate', '-r', '-n', '--patch', ...flags).stdout.match(/b\/\S*\/scripts\//)
  expect([listScripts(), listScripts('--scripts')]).toEqual([null, expect.anything()])
})
