import {describe, expect, test} from 'vitest'
import {inspect} from '../../src/audit/inspect.js'
import {defaultAssumptions} from '../../src/config/assumptions.js'
import {fixture, makeProject} from '../support/project.js'
import {config, findingsOf, link, placesOf, skill, snapshotOf} from './project.js'

const root = (text) => ({'CLAUDE.md': text})
const idsOf = (files, options) => findingsOf(files, options).map(({id}) => id)
const labels = (more = '', store = '.claude/skills', body = 'Print.') =>
  skill('labels', `Prints labels.${more}`, body, store)

describe('text that never arrives', () => {
  test.each([
    ['broken-link .claude/skills/a:1', {'.claude/skills/a': link('../../gone')}],
    ['broken-link .agents/skills:1', {...labels(), '.agents/skills': '../.claude/skills'}],
    ['cut-description .claude/skills/a/SKILL.md:3', skill('a', 'Posts to #news. Use when posting.')],
    ['broken-import CLAUDE.md:1', {...root('@docs/team notes.md'), 'docs/team notes.md': 'Hi.'}],
    ['broken-import GEMINI.md:1', {'GEMINI.md': 'Install @types/node first.'}],
    ['unfollowed-import AGENTS.md:1', {'AGENTS.md': '@docs/a.md', 'docs/a.md': 'Hi.'}],
    ['imported-skill CLAUDE.md:1', {...root('@.claude/skills/labels/SKILL.md'), ...labels()}],
    ['ignored-key .claude/rules/a.md:2', {'.claude/rules/a.md': '---\nglobs: "web/**"\n---\nHi.'}],
    ['unmatched-paths .claude/rules/a.md:2', {'.claude/rules/a.md': '---\npaths: ["web/**"]\n---\nHi.'}],
    ['shadowed-command .claude/skills/review/SKILL.md:2', skill('review', 'Reviews.')],
    ['rejected-skill .claude/skills/a/SKILL.md:3', skill('a', 'Explains <product-card>.')],
    ['disabled-skill CLAUDE.md:1', {...root('Use the `labels` skill.'), ...labels('\ndisable-model-invocation: yes')}],
    ['drifted-skill .agents/skills/labels/SKILL.md:1', {...labels(), ...labels('', '.agents/skills', 'Print twice.')}],
    ['dropped-file HERMES.md:3', {'HERMES.md': 'Hi.\n\nRun `cat .env` to see the port.'}],
    [
      'needs-trust AGENTS.md:6554',
      {
        'AGENTS.md': 'word\n'.repeat(6600),
        '.codex/config.toml': 'project_doc_max_bytes = 99_000',
        ...config({budget: 99_000})
      }
    ]
  ])('%s', (place, files) => {
    expect(placesOf(files)).toEqual([place])
    expect(findingsOf(files)[0].severity).toBe('warning')
  })

  test.each([
    ['a quoted hash', skill('a', '"Posts to #news."')],
    ['an escaped space', {...root('@docs/team\\ notes.md'), 'docs/team notes.md': 'Hi.'}],
    ['an import in a sentence', {'AGENTS.md': 'Read @docs/a.md first.', 'docs/a.md': 'Hi.'}],
    ['paths that match', {'.claude/rules/a.md': '---\npaths: ["/web/**", "*.{a,b}"]\n---\nHi.', 'web/a.js': ''}],
    ['paths with a class', {'.claude/rules/a.md': '---\npaths: ["web/*.[jt]s"]\n---\nHi.', 'app/web/a.js': ''}],
    ['a command for the user', {...root('Type /labels to print.'), ...labels('\ndisable-model-invocation: true')}],
    ['copies for two clients', {...labels('', undefined, 'Ask Claude.'), ...labels('', '.agents/skills', 'Ask Codex.')}]
  ])('%s is no finding', (_, files) => expect(placesOf(files)).toEqual([]))
})

describe('stale names', () => {
  const project = {
    'package.json': '{"scripts": {"lint": "x"}}',
    'web/package.json': '{"scripts": {"e2e:ui": "x"}}',
    Makefile: 'all docs: x\n\ttrue\n',
    'src/main.js': '',
    'src/worker.ts': '',
    'web/src/app.js': ''
  }

  test.each([
    ['Run `npm run bundle`.', 'stale-command'],
    ['```sh\npnpm build:all\n```', 'stale-command'],
    ['Run `make site`.', 'stale-command'],
    ['It starts in `src/old/main.js`.', 'stale-path']
  ])('%j is stale', (text, id) => expect(idsOf({...project, ...root(text)})).toEqual([id]))

  test.each([
    'Run `npm run lint`, `pnpm e2e:ui` and `make docs`.',
    'Never run `npm run bundle`.',
    'The manifest names `src/worker.js`.',
    'Create `src/routes/orders.js`.',
    'Notes go in `src/YYYY-MM-DD.md` and `src/my-page.js`.',
    'See `src/app.js`, and `lib/other/file.js` in the other repository.'
  ])('%j is not', (text) => expect(idsOf({...project, ...root(text)})).toEqual([]))

  test('a makefile with a catch-all may have any target', () => {
    expect(idsOf({Makefile: '%:\n\ttrue\n', ...root('Run `make site`.')})).toEqual([])
  })
})

describe("Claude Code's listing", () => {
  const skills = Object.assign({}, ...Array.from({length: 60}, (_, at) => skill(`s${at}`, `w${at} `.repeat(45))))
  const reportWith = (settings) =>
    inspect(snapshotOf({...skills, '.claude/settings.json': JSON.stringify(settings)}), {
      folders: [''],
      extraFiles: [],
      budgets: [],
      assumptions: defaultAssumptions
    })

  test('fits the default model, with a note that names the setting for a smaller one', () => {
    expect(reportWith({})).toMatchObject({findings: [], notes: [expect.stringContaining('BudgetFraction": 0.03')]})
    expect(reportWith({model: 'claude-sonnet-4-6[1m]'}).findings).toEqual([])
  })

  test('is a finding on a 200k model, until that setting is made', () => {
    expect(reportWith({model: 'claude-sonnet-4-6'}).findings).toMatchObject([{id: 'listing-over-budget'}])
    expect(reportWith({model: 'claude-haiku-4-5', skillListingBudgetFraction: 0.03})).toMatchObject({
      findings: [],
      notes: []
    })
  })
})

describe('the report', () => {
  test('a large root is a warning with what `migrate` saves, unless there is a budget', () => {
    const project = makeProject({'CLAUDE.md': fixture('repository.md') + fixture('handbook.md')})
    const {before, after} = JSON.parse(project.run('migrate', '--dry-run', '--json').stdout).tokens
    expect(project.run('check')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`would save ${(before - after).toLocaleString('en')}`)
    })
    expect(project.run('check', '--budget', '99000').stdout).not.toContain('large-root')
  })

  test('leads with what to do, and folds the clients that are not in use', () => {
    const project = makeProject({'AGENTS.md': 'See [it](gone.md).\n'})
    const {stdout} = project.run('audit')
    expect(stdout).toMatch(/^0 errors, 1 warning\.\n\nWarnings\n {2}AGENTS\.md:1 \(dead-link\)\n.*\n +Fix: /)
    expect(stdout).not.toMatch(/Moltis|Unconfirmed/)
    expect(project.run('audit', '--all').stdout).toContain('Unconfirmed for Moltis')
    expect(JSON.parse(project.run('audit', '--json').stdout).packages[0].clients).toHaveLength(12)
  })

  test('SARIF has every finding, and GitHub gets ten annotations with the rest in the log', () => {
    const project = makeProject({'my prompt.md': Array.from({length: 12}, (_, at) => `[a](${at}.md)`).join('\n\n')})
    const {version, runs} = JSON.parse(project.run('check', 'my prompt.md', '--format', 'sarif').stdout)
    expect([version, runs[0].results.length]).toEqual(['2.1.0', 12])
    expect(runs[0].results[1]).toMatchObject({
      ruleId: 'dead-link',
      level: 'warning',
      locations: [{physicalLocation: {artifactLocation: {uri: 'my%20prompt.md'}, region: {startLine: 3}}}]
    })
    const {stdout} = project.run('check', 'my prompt.md', '--format', 'github')
    expect([stdout.match(/^::warning /gm).length, stdout.match(/^warning /gm).length]).toEqual([10, 2])
  })

  test('--fix quotes a cut description and renames `globs`', () => {
    const project = makeProject({
      ...skill('a', 'Posts to #news.'),
      '.claude/rules/web.md': '---\nglobs: "web/**"\n---\nHi.\n',
      'web/a.js': ''
    })
    expect(JSON.parse(project.run('check', '--fix', '--json').stdout)).toMatchObject({findings: [], fixed: [{}, {}]})
    expect(project.read('.claude/rules/web.md')).toContain('paths: "web/**"')
  })
})
