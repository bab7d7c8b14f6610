import {describe, expect, test} from 'vitest'
import {parseBudget} from '../../src/audit/budgets.js'
import {config, findingsOf, placesOf, skill} from './project.js'

const root = (...lines: string[]): Record<string, string> => ({'CLAUDE.md': lines.join('\n\n')})
const index = (...lines: string[]): string =>
  `<!-- skillshift:index -->\n\n${lines.join('\n')}\n\n<!-- /skillshift:index -->\n`

describe('contradictions', () => {
  test.each([
    ['Use npm.', 'Always use pnpm.'],
    ['Add dependencies using poetry.', 'Use uv to install packages.']
  ])('%s / %s', (first, second) => expect(placesOf(root(first, second))).toEqual(['contradiction CLAUDE.md:3']))

  test.each([
    ['Use pnpm.', 'Use uv.'],
    ['Use pnpm.', 'Do not use npm.'],
    ['Use yarn for installing.', 'Use npm for scripts.'],
    ['## Web\n\nUse pnpm.', '## Bot\n\nUse npm.']
  ])('not %s / %s', (first, second) => expect(placesOf(root(first, second))).toEqual([]))
})

test('files that their client passes over', () => {
  const files = {
    'AGENTS.MD': 'A.',
    '.cursor/rules/a.md': 'A.',
    '.cursor/rules/b.mdc': 'B.',
    '.cursor/rules/README.md': 'C.'
  }
  expect(placesOf(files)).toEqual(
    ['.cursor/rules/a.md', '.cursor/rules/b.mdc', 'AGENTS.MD'].map((file) => `unloaded-file ${file}:1`)
  )
})

test('a stale command or path is found in a skill and its references', () => {
  const files = {
    'package.json': '{}',
    'src/a.js': '',
    ...skill('a', 'A.', 'Run `npm run bundle`, then `scripts/go.sh`.'),
    '.claude/skills/a/scripts/go.sh': '',
    '.claude/skills/a/references/b.md': 'Read `src/gone.js`, and run `scripts/go.sh`.'
  }
  expect(placesOf(files)).toEqual([
    'stale-command .claude/skills/a/SKILL.md:6',
    'stale-path .claude/skills/a/references/b.md:1'
  ])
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

  test('too many for the listing', () => {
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

  test('the config sets a severity, and may name a finding that no longer exists', () => {
    const severities = {'dead-import': 'off', 'dead-link': 'error', 'vague-rule': 'off', 'loaded-twice': 'off'}
    expect(findingsOf({...root(dead, '[a](b.md)'), ...config({check: {severities}})})).toMatchObject([
      {id: 'dead-link', severity: 'error'}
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
