// How what moves arrives: the replay of the history, the hook that delivers skills, and scoped rules.
import {spawnSync} from 'node:child_process'
import {describe, expect, test} from 'vitest'
import {makeProject} from '../support/project.js'
import {markdown} from './memory.js'

const steps = (topic) =>
  Array.from({length: 12}, (_, at) => `- Open part ${at} of the ${topic} sheet and fill it in.`).join('\n')
const text = markdown('# Shop', '## Schema', steps('schema'), '## Pages', steps('page'))
const skills = [
  {name: 'schema', lines: [[3, 17]], when: {paths: ['db/**/*']}},
  {name: 'pages', lines: [[18, 31]], when: {paths: ['web/**/*']}}
]

function makeShop(more = {}) {
  const files = {'CLAUDE.md': text, 'db/a.sql': '', 'web/a.ts': '', 'answer.json': JSON.stringify({version: 1, skills})}
  const project = makeProject({...files, ...more})
  project.git(['add', '.'])
  project.git(['commit', '--quiet', '--message', 'Start'])
  return {
    ...project,
    follow: (...flags) => project.run('migrate', '--answer', 'answer.json', ...flags).stdout,
    /** Adds a commit for each path, which changes that file. */
    commit(paths) {
      const branch = project.git(['symbolic-ref', 'HEAD']).trim()
      const stream = paths.map((path, at) => {
        const head = `commit ${branch}\ncommitter Ada <a@example.com> ${at} +0000\ndata 6\nChange\n`
        return `${head}${at === 0 ? `from ${branch}^0\n` : ''}M 644 inline ${path}\ndata <<END\n${at}\nEND\n\n`
      })
      project.git(['fast-import', '--quiet'], stream.join(''))
    }
  }
}

const times = (count, path) => Array(count).fill(path)

describe('the replay', () => {
  test('shows in the report and the pull request how many commits would have loaded each skill', () => {
    const shop = makeShop()
    shop.commit([...times(4, 'db/a.sql'), ...times(12, 'web/a.ts'), ...times(24, 'notes.txt')])
    const {replay, tokens, skills: made} = JSON.parse(shop.follow('--json'))
    const carried = tokens.after + Math.round(0.1 * made[0].tokens + 0.3 * made[1].tokens)
    expect(replay).toEqual({commits: 40, share: 0.4, carried})
    for (const report of [shop.follow(), shop.follow('--format', 'markdown')]) {
      expect(report).toContain(`A typical task will carry ${carried} tokens instead of ${tokens.before}`)
      expect(report).toMatch(
        /40% of those commits would need a skill.*--deliver[^]*schema.*█\S* +10%[^]*pages.*███\S* +30%/
      )
    }
  })

  test('keeps in the root what most commits would load', () => {
    const shop = makeShop()
    shop.commit([...times(4, 'db/a.sql'), ...times(36, 'web/a.ts')])
    expect(shop.follow('--yes')).toMatch(/"pages" stays, since it would be loaded by 90% of recent commits/)
    expect(shop.skills()).toEqual(['schema'])
  })

  test('says so where there is no history or a shallow one, and goes on', () => {
    const shop = makeShop()
    expect(shop.follow()).toMatch(/no history to replay[^]*2 skills/)
    shop.commit(times(40, 'web/a.ts'))
    shop.git(['clone', '--quiet', '--depth', '1', `file://${shop.root}`, 'clone'])
    expect(shop.follow('clone')).toMatch(/clone is shallow[^]*2 skills/)
  })

  test.each([
    ['answer', ['--answer', 'answer.json']],
    ['offline judge', []]
  ])('never makes a later run change files after the %s, whatever is committed', (_, flags) => {
    const page = `To add a page under \`web/\`:\n\n${steps('page').replace(/^- /gm, '1. ')}`
    const schema = `<!-- skillshift: move -->\n\n${steps('schema')}`
    const offline = markdown('# Shop', '## Schema', schema, '## Adding a page in `web/`', page, steps('route'))
    const shop = makeShop(flags.length > 0 ? {} : {'CLAUDE.md': offline})
    shop.commit(times(30, 'web/a.ts'))
    shop.run('migrate', '--yes', ...flags)
    expect(shop.skills()).toHaveLength(1)
    shop.commit(times(300, 'db/a.sql'))
    expect(JSON.parse(shop.run('migrate', '--json').stdout).files).toEqual([])
  })
})

test('--deliver installs a hook that gives a skill when its trigger fires, and `undo` takes it out', () => {
  const shop = makeShop()
  const before = shop.tree()
  shop.follow('--yes', '--deliver')
  const [{command}] = Object.values(JSON.parse(shop.read('.claude/settings.json')).hooks)[0][0].hooks
  const input = JSON.stringify({
    session_id: 'one',
    cwd: shop.root,
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_input: {file_path: shop.at('db/b.sql')}
  })
  const env = {...shop.env, CLAUDE_PROJECT_DIR: shop.root, TMPDIR: makeProject({}, {git: false}).root}
  const {stdout, stderr} = spawnSync(command, {shell: true, cwd: shop.root, env, input, encoding: 'utf8'})
  expect(stdout + stderr).toContain('schema sheet')
  expect(stdout + stderr).not.toContain('page sheet')
  expect(shop.run('migrate', '--yes', '--deliver').stdout).toContain('Nothing to change.')
  shop.run('undo')
  expect(shop.tree()).toEqual(before)
})

test('"deliver" in the config installs the hook for skills that exist already', () => {
  const shop = makeShop()
  shop.follow('--yes')
  expect(shop.has('.claude/hooks')).toBe(false)
  shop.write('skillshift.config.json', '{"version": 1, "deliver": true}')
  shop.run('migrate', '--yes')
  expect(shop.read('.claude/hooks/skillshift.mjs')).toContain('const skillsDir = ".claude/skills"')
})

test("--rules makes scoped rules from an answer's triggers, for Claude Code, Cursor and Copilot", () => {
  const shop = makeShop()
  shop.follow('--yes', '--rules', '--agents', 'claude,cursor,copilot')
  expect(shop.skills()).toEqual([])
  expect(shop.read('.claude/rules/schema.md')).toMatch(/^---\npaths:\n {2}- "db\/\*\*\/\*"\n[^]*schema sheet/)
  expect(shop.read('.cursor/rules/schema.mdc')).toMatch(/^globs: db\/\*\*\/\*$[^]*schema sheet/m)
  // Copilot reads Claude Code's rules, and would load a file of its own as well.
  expect(shop.has('.github')).toBe(false)
  expect(shop.run('migrate', '--yes').stdout).toContain('Nothing to change.')
  expect(shop.run('check').status).toBe(0)
})
