import {describe, expect, test} from 'vitest'
import {parseBudget} from '../../src/audit/budgets.js'
import {config, findingsOf, link, placesOf, skill} from './project.js'

const root = (...lines: string[]): Record<string, string> => ({'CLAUDE.md': lines.join('\n\n')})
const index = (...lines: string[]): string =>
  `<!-- skillshift:index -->\n\n${lines.join('\n')}\n\n<!-- /skillshift:index -->\n`

describe('contradictions', () => {
  test.each([
    ['Use npm for all installs.', 'Always use pnpm.'],
    ['Use pnpm, never npm.', 'Run `npm install` first.'],
    ['Never use yarn.', 'Use yarn.'],
    ['Install packages with yarn.', 'Always use pnpm.'],
    ['Add dependencies using poetry.', 'Use uv to install packages.'],
    ['Use tabs for indentation.', 'Indent with 2 spaces.'],
    ['Use 2-space indentation.', 'Indent with 4 spaces, not tabs.'],
    ['Use Node 18.', 'The project requires Node.js 20.'],
    ['Requires Python 3.12+.', 'Runtime: Python 3.9'],
    ['Use single quotes.', 'Prefer double quotes.']
  ])('%s / %s', (first, second) => expect(placesOf(root(first, second))).toEqual(['contradiction CLAUDE.md:3']))

  test.each([
    ['Use pnpm, never npm or yarn.', 'Run `pnpm install`.'],
    ['Use pnpm.', 'Run `npm install -g pnpm`.'],
    ['Run `pnpm install`.', 'Use `vercel dev` instead of `pnpm dev`.'],
    ['Install packages with yarn.', 'Run `npm test`.'],
    ['Use pnpm.', 'Do not run `npm install`.'],
    ['Use yarn for installing.', 'Use npm for scripts.'],
    ['Use uv instead of pip.', 'Run `pip install uv`.'],
    ['Use tabs for indentation in Go files.', 'Indent YAML with 2 spaces.'],
    ['Run `bun test`.', '`apps/bot` stands alone, so use `npm` there, not `bun`.'],
    ['Requires Node 18+.', 'Use Node 20.'],
    ['Use Python 3.12.', 'Python: 3.12.4'],
    ['Use Node 20.', 'We upgraded from Node 18.']
  ])('not %s / %s', (first, second) => expect(placesOf(root(first, second))).toEqual([]))
})

describe('copies', () => {
  const rule = 'Always run the full test suite with `make test` before you open a pull request.'

  test('not between the files of two clients, where one says that it mirrors the other', () => {
    const text = `${rule}\n\nNever commit a generated file to the main branch.`
    const ids = findingsOf({'CLAUDE.md': `${text}\n\nThe same is in AGENTS.md.`, 'AGENTS.md': text}).map(({id}) => id)
    expect(ids).not.toContain('duplicate-rule')
  })

  test('one finding for each pair of files', () => {
    const text = `${rule}\n\nNever commit a generated file to the main branch.`
    const findings = findingsOf({'CLAUDE.md': text, '.cursorrules': text})
    expect(findings).toMatchObject([
      {id: 'duplicate-rule', file: '.cursorrules', message: expect.stringContaining('1 more')}
    ])
  })

  test('a copy that was edited', () => {
    const files = {...root(rule), '.claude/rules/a.md': rule.replace('make test', 'just test')}
    expect(placesOf(files)).toEqual(['drifted-copy .claude/rules/a.md:1'])
  })

  test('a link or a lifted guardrail is no copy', () => {
    expect(placesOf({'AGENTS.md': rule, 'CLAUDE.md': link('AGENTS.md')})).toEqual([])
    const lifted = `<!-- skillshift:guardrails -->\n\n- ${rule}\n\n<!-- /skillshift:guardrails -->`
    expect(placesOf({...root(lifted), ...skill('a', 'A.', rule)})).toEqual([])
  })
})

describe('wording', () => {
  test.each([
    ['- Keep PRs small', ['vague-rule CLAUDE.md:1']],
    ['Follow best practices.', ['vague-rule CLAUDE.md:1']],
    ['- Keep PRs small. Stay under 400 lines.', []],
    ['- Keep PRs small\n  - under 400 lines', []],
    ['**Last updated:** 2026-03-01\n\nRules.', []],
    ['Today is March 3, 2026.\n\nRules.', ['volatile-text CLAUDE.md:1']],
    ['Current sprint: 42\n\nRules.', ['volatile-text CLAUDE.md:1']],
    ['Rules.\n\nLast updated: 2026-03-01', []],
    ['The API changed on 2024-05-01.\n\nRules.', []]
  ])('%j', (text, places) => expect(placesOf(root(text))).toEqual(places))
})

test('dead imports, links and index lines', () => {
  const text = [
    '# Title',
    '@docs/gone.md and @docs/here.md, says @alice of @types/node and @~/own.md',
    '[a](docs/gone.md) [b](docs/here.md#x) [c](url) [d](../outside.md) [e](#title)',
    '[f](#nowhere)',
    index('- A: `.claude/skills/a/SKILL.md`', '- With `b.ts`: `.claude/skills/b/SKILL.md`')
  ]
  expect(placesOf({...root(...text), 'docs/here.md': 'Here.', ...skill('a', 'A.')})).toEqual([
    'dead-import CLAUDE.md:3',
    'dead-index-line CLAUDE.md:12',
    'dead-link CLAUDE.md:5',
    'dead-link CLAUDE.md:7'
  ])
})

describe('skills', () => {
  test('invalid, flat and misplaced', () => {
    const files = {
      '.claude/skills/a/SKILL.md': '---\nname: Other\n---\n',
      '.claude/skills/b.md': 'Flat.',
      '.claude/skills/README.md': 'For people.',
      '.claude/skills/c/skill.md': 'Lower case.',
      '.claude/skills/shared/notes.md': 'No skill.'
    }
    expect(placesOf(files)).toEqual([
      'invalid-skill .claude/skills/a/SKILL.md:1',
      'flat-skill .claude/skills/b.md:1',
      'invalid-skill .claude/skills/c/skill.md:1'
    ])
  })

  test.each([
    ['The fee is $15.', 1],
    ['The fee is $1.50, and the opcode $69.', 0],
    ["```sh\nawk '{print $1}'\n```", 1],
    ['Status: !`git status`', 1],
    ['The fee is \\$1.50.', 0],
    ['Fix issue $1 with $ARGUMENTS.', 0]
  ])('unsafe: %j', (body, count) => {
    expect(findingsOf(skill('a', 'A.', body)).map(({id}) => id)).toEqual(Array(count).fill('unsafe-skill'))
  })

  test('a name is optional until a client other than Claude Code lists the skill', () => {
    const files = {'.claude/skills/a/SKILL.md': '---\ndescription: A.\n---\n'}
    expect(placesOf(files)).toEqual([])
    expect(placesOf(files, {agents: ['opencode']})).toEqual(['invalid-skill .claude/skills/a/SKILL.md:1'])
  })

  test('missing from the index, where there is one', () => {
    const skills = {...skill('a', 'Alpha.'), ...skill('b', 'Beta.')}
    expect(placesOf({...root('Rules.'), ...skills})).toEqual([])
    expect(placesOf({...root(index('- A: `.claude/skills/a/SKILL.md`')), ...skills})).toEqual([
      'unindexed-skill .claude/skills/b/SKILL.md:1'
    ])
  })

  test('overlapping, and too many for the listing', () => {
    expect(placesOf({...skill('a', 'Deploys the app.'), ...skill('b', 'Use when deploying the app.')})).toEqual([
      'overlapping-descriptions .claude/skills/b/SKILL.md:3'
    ])
    const many = Array.from({length: 10}, (_, at) => skill(`s${at}`, `word${at} `.repeat(140 + at)))
    expect(placesOf(Object.assign({'.claude/settings.json': '{"model": "claude-haiku-4-5"}'}, ...many))).toEqual([
      'listing-over-budget .claude/skills/s9/SKILL.md:3'
    ])
  })
})

test('an AGENTS.md that Claude Code never reads', () => {
  expect(placesOf({...root('Ours.'), 'AGENTS.md': 'Theirs.'})).toEqual(['unread-agents-file AGENTS.md:1'])
  expect(placesOf({...root('@AGENTS.md'), 'AGENTS.md': 'Theirs.'})).toEqual([])
  expect(placesOf({...root('Ours.'), 'AGENTS.md': 'See CLAUDE.md.'})).toEqual([])
  expect(placesOf({'AGENTS.md': 'Theirs.'})).toEqual([])
  const full = root('Ours, at length. '.repeat(40))
  expect(placesOf({...full, 'AGENTS.md': 'Each agent of the product has a name.'})).toEqual([])
  expect(findingsOf({...full, 'AGENTS.md': 'Never force-push to main.'})[0].message).toContain('Never force-push')
})

test('only the limits of clients in use are findings', () => {
  const files = {'AGENTS.md': 'A line of text.\n'.repeat(1500)}
  expect(placesOf(files, {everyClient: true})).toEqual([])
  expect(placesOf(files, {agents: ['hermes']})).toEqual(['cut-by-limit AGENTS.md:876'])
  expect(placesOf({'AGENTS.md': files['AGENTS.md'].repeat(2)})).toContain('cut-by-limit AGENTS.md:2049')
})

describe('budgets', () => {
  const files = {'AGENTS.md': 'word '.repeat(100), 'apps/web/AGENTS.md': 'term '.repeat(50)}
  const over = (settings: object, ...flags: string[]): string[] =>
    findingsOf({...files, ...config(settings)}, {folders: ['', 'apps/web'], budgets: flags.map(parseBudget)}).map(
      ({message}) => message
    )

  test('by client and by package', () => {
    expect(over({budget: 120, check: {budgets: [{package: 'apps/*', agent: 'claude', tokens: 200}]}})).toEqual([
      'Codex loads 152 tokens in apps/web, 32 over the budget of 120.'
    ])
  })

  test('a flag wins, and a bill may equal its budget', () => {
    expect(over({budget: 10}, '152')).toEqual([])
    expect(over({}, 'codex=151', '1000')).toHaveLength(1)
    expect(() => parseBudget('lots')).toThrow('--budget')
  })
})

describe('severities and silence', () => {
  const dead = '@gone.md'

  test('the config sets a severity', () => {
    const severities = {'dead-import': 'off', 'vague-rule': 'error'}
    expect(findingsOf({...root(dead, 'Be careful.'), ...config({check: {severities}})})).toMatchObject([
      {id: 'vague-rule', severity: 'error'}
    ])
  })

  test.each([
    [`${dead} <!-- skillshift:ignore dead-import -->\n\n@./lost`, [3]],
    [`<!-- skillshift:ignore dead-import: made by the build -->\n\n${dead}\n\n@./lost`, [5]],
    [`<!-- skillshift:ignore vague-rule -->\n${dead}`, [2]],
    [`${dead}\n\n<!-- skillshift:ignore-file -->`, []],
    [`${dead}\n\n\`\`\`\n<!-- skillshift:ignore-file -->\n\`\`\``, [1]]
  ])('%j', (text, lines) => expect(findingsOf(root(text)).map(({line}) => line)).toEqual(lines))
})

test('routing requests, also to the skills of another package', () => {
  const requests = [
    {request: 'publish a version', skill: 'release'},
    {request: 'restyle the button', skill: 'styles'},
    {request: 'fix a typo', skill: null},
    {request: 'ship it', skill: 'release'},
    {request: 'deploy', skill: 'gone'}
  ]
  const files = {
    ...skill('release', 'Publishes a version.'),
    ...skill('styles', 'Buttons.', '', 'ui/.claude/skills'),
    ...config({requests})
  }
  expect(findingsOf(files).map(({line, message}) => [line, message])).toEqual([
    [17, 'By its words, "ship it" opens no skill, and should open release.'],
    [21, '"deploy" should open gone, and no skill of that name is listed.']
  ])
})
