import {expect, test} from 'vitest'
import {inspect} from '../../src/audit/inspect.js'
import {formatSarif} from '../../src/cli/audit/sarif.js'
import {countTokens} from '../../src/tokens/count.js'
import {skill, snapshotOf} from './project.js'

const report = (files, options = {}) =>
  inspect(snapshotOf(files), {folders: [''], extraFiles: [], budgets: [], assumptions: {}, ...options})
const billed = (files, id) =>
  report(files, {agents: [id]})
    .packages[0].clients[0].items.map(({path}) => path)
    .sort()

test('each client has its own prices, unless the user gives one', () => {
  const prices = (assumptions) =>
    report(
      {'AGENTS.md': 'A.', 'GEMINI.md': 'B.'},
      {agents: ['claude', 'codex', 'gemini'], assumptions}
    ).packages[0].clients.map(({prices, cost, tokens}) => [
      Math.round((cost.uncached.request / tokens) * 1e6),
      prices.cacheRead
    ])
  expect(prices({})).toEqual([
    [4, 0.05],
    [10, 0.1],
    [2, 0.1]
  ])
  expect(prices({price: 3})).toEqual([
    [3, 0.05],
    [3, 0.1],
    [3, 0.1]
  ])
})

test('Copilot is sent each rule that has no scope, and a row for each that has', () => {
  const long = 'word '.repeat(500)
  const files = {
    '.claude/rules/a.md': `A ${long}`,
    '.claude/rules/b.md': `---\npaths: [api/**/*]\n---\n${long}`,
    '.github/instructions/c.instructions.md': `C ${long}`
  }
  const {items} = report(files, {agents: ['copilot']}).packages[0].clients[0]
  expect(items.map(({path, tokens}) => [path.match(/\/(\w)\./)[1], tokens > 500]).sort()).toEqual([
    ['a', true],
    ['b', false],
    ['c', true]
  ])
})

test('Windsurf, Cline and Cursor', () => {
  const files = {
    'AGENTS.md': 'A.',
    'CLAUDE.md': 'A.',
    '.windsurfrules': 'B.',
    '.windsurf/rules/a.md': '---\ntrigger: always_on\n---\nC.',
    '.windsurf/rules/b.md': '---\ntrigger: glob\n---\nD.',
    '.clinerules/a.md': 'E.',
    '.clinerules/workflows/b.md': 'F.',
    ...skill('a', 'A.', 'Body.', '.cursor/skills/group')
  }
  expect(billed(files, 'windsurf')).toEqual(['.windsurf/rules/a.md', '.windsurfrules', 'AGENTS.md'])
  expect(billed(files, 'cline')).toEqual(['.clinerules/a.md', '.windsurfrules', 'AGENTS.md'])
  expect(billed(files, 'cursor')).toEqual(['.cursor/skills/group/a/SKILL.md', 'AGENTS.md'])
})

test('a bot is billed for what it sends, whether it is named or found', () => {
  const lines = '- A: `a`\n- B: `gone`'
  const files = {
    'CLAUDE.md': 'For developers.',
    'prompts/bot.md': `Help.\n\n<!-- skillshift:index -->\n\n${lines}\n\n<!-- skillshift:tool bot.skills -->\n\n<!-- /skillshift:index -->\n`,
    ...skill('a', 'A.', 'Body.', 'prompts/bot.skills')
  }
  const {packages, findings} = report(files, {folders: ['prompts'], extraFiles: ['prompts/bot.md'], everyClient: true})
  expect(packages).toMatchObject([{folder: 'prompts/bot.md', clients: [{id: 'api'}]}])
  expect(packages[0].clients[0].items).toMatchObject([
    {category: 'tool'},
    {tokens: countTokens(`Help.\n\n${lines}`)},
    {category: 'listing'}
  ])
  expect(findings).toMatchObject([{id: 'dead-index-line', line: 6}])
  expect(report(files)).toMatchObject({packages: [{folder: '.'}, packages[0]], findings})
})

test("SARIF has what GitHub requires, and an alert's fingerprint outlives its line", () => {
  const [before, after] = ['@a.md', 'Text.\n\n@a.md'].map((text) => formatSarif(report({'CLAUDE.md': text})).runs[0])
  expect(before.tool.driver.rules).toMatchObject([
    {fullDescription: {text: expect.any(String)}, help: {text: expect.any(String)}}
  ])
  expect(before.results[0].partialFingerprints.primaryLocationLineHash).toMatch(/^\w+:1$/)
  expect(after.results[0].partialFingerprints).toEqual(before.results[0].partialFingerprints)
})
