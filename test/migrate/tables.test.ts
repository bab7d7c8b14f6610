import {format} from 'prettier'
import {expect, test} from 'vitest'
import {markdown, migrated, moving, skillBody, staying} from './memory.js'

const tidy = (text) => format(text, {parser: 'markdown'})
const makeRoot = (text) => markdown('# Shop', staying('Style', 'Use tabs.'), moving('Prices', text))

test.each([
  ['an escape in the widest cell', '|Plan|Price|\n|-|-|\n|Team|$15 a month|\n|Free|None|'],
  ['an escape in a narrow cell', '|Plan|Price|\n|-|-|\n|Team|$15|\n|Free|None at all|'],
  ['columns to the right and in the middle', '|A|B|C|\n|-:|:-:|:-|\n|$15|$1000|$2|\n|x|yy||'],
  ['wide characters', '|プラン|価格|\n|-|-|\n|チーム ✅|月に $15|\n|a \\| b|無料|'],
  ['a link that is rebased', '|Plan|Terms|\n|-|-|\n|Team|[Read](a.md)|\n|Free|None|'],
  ['a table in a list', '1. Look it up:\n\n   |Plan|Price|\n   |-|-|\n   |Team|$15 a month|\n\n2. Pay $5.']
])('a table that Prettier passed still passes: %s', async (_, table) => {
  const body = skillBody(migrated({'CLAUDE.md': await tidy(makeRoot(table)), 'a.md': ''}))
  expect(body).toMatch(/\\\$|\.\.\/a\.md/)
  expect(body).toBe(await tidy(body))
})

test('a table that was not aligned gets its escape and nothing else', () => {
  const table = '| Plan | Price |\n| --- | --- |\n| Team | $15 a month |'
  expect(skillBody(migrated({'CLAUDE.md': makeRoot(table)}))).toContain(table.replace('$', '\\$'))
})
