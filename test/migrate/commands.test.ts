import {execSync, spawnSync} from 'node:child_process'
import {describe, expect, test} from 'vitest'
import {validate} from 'skills-ref'
import {migrate, undo} from '../../src/index.js'
import {fixture, makeProject} from '../support/project.js'
import {guide, markdown, moving, release} from './memory.js'

const handbook = {'CLAUDE.md': fixture('handbook.md')}
const repository = {'CLAUDE.md': fixture('repository.md')}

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

describe('the handbook', () => {
  test('falls by 70% or more, and audit agrees with the figures', () => {
    const project = makeProject(handbook)
    const {tokens, written} = JSON.parse(project.run('migrate', '--yes', '--json').stdout)
    expect(written).toBe(true)
    expect(tokens.after).toBeLessThanOrEqual(tokens.before * 0.3)
    expect(project.run('audit').stdout).toContain(tokens.after.toLocaleString('en'))
  })

  test.each(['', 'help desk/'])(
    'in "%s" has a refund script that works from the path that its skill gives',
    (folder) => {
      const project = makeProject({[`${folder}CLAUDE.md`]: handbook['CLAUDE.md']})
      const {skills} = migrate(project.at(folder))
      const skill = project.read(skills.find(({name}) => name.includes('refund')).path)
      const [, command] = /`(node .*?) --price/.exec(skill)
      const answer = execSync(`${command} --price 24.50 --days 10 --opened yes`, {cwd: project.root, encoding: 'utf8'})
      expect(answer).toContain('12.25')
      expect(skill).toContain('- Opened and within 14 days: 50% of the price.')
    }
  )

  test('has no scripts with --no-scripts', () => {
    const {files} = migrate(makeProject(handbook).root, {scripts: false, dryRun: true})
    expect(files.filter(({path}) => path.includes('/scripts/'))).toEqual([])
  })
})

describe('the command', () => {
  test('--dry-run has the diff first and the summary last', () => {
    const project = makeProject(repository)
    const before = project.tree()
    const {status, stdout} = project.run('--dry-run')
    expect(status).toBe(0)
    expect(project.tree()).toEqual(before)
    const parts = [
      /^\+name: /m,
      /^AGENTS\.md \(new, compared with CLAUDE\.md\)$/m,
      /^Release process +\d+ +logic +skill \S+ +\w/m,
      /^ {2}CLAUDE\.md:\d+: Never skip the commit hooks/m,
      /scripts\/\S+\.sh\n\nHooks|\.test\.mjs\n\nHooks|\.sh\n {2}\.claude/,
      /^Always-on tokens: [\d,]+ → [\d,]+ \(-\d+%\), with the index \(\d+\) and the skill listing \(\d+\)\.$/m,
      /^With one skill open a request carries/m,
      /^Dry run: nothing was written\. Add --yes.*\n$(?![^])/m
    ]
    const places = parts.map((part) => stdout.search(part))
    expect(places).not.toContain(-1)
    expect(places).toEqual(places.toSorted((a, b) => a - b))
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
    expect(stdout).toMatch(/^No section moves\. Verified/)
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
    'CLAUDE.md': markdown('# Shop', moving('Releasing', 'Tag it.', 'Never force-push.')),
    '.claude/settings.json': settings
  }

  test('are only proposed by default', () => {
    const project = makeProject(files)
    expect(migrate(project.root).hooks).toMatchObject([{file: 'CLAUDE.md', line: 9, installed: false}])
    expect(project.read('.claude/settings.json')).toBe(settings)
  })

  test('are installed once, block the command, and are undone', () => {
    const project = makeProject(files)
    const before = project.tree()
    expect(migrate(project.root, {hooks: true}).hooks).toMatchObject([{file: 'CLAUDE.md', line: 9, installed: true}])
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
