import fc from 'fast-check'
import {expect, test} from 'vitest'
import {readDocument} from '../../src/document/document.js'
import {findImportLinks} from '../../src/document/imports.js'
import {parseMarkdown} from '../../src/document/markdown.js'
import {splitSentences} from '../../src/document/sentences.js'

const paths = (text) => readDocument(text).sections.map(({path}) => path.join(' > '))
const pinned = (text) => readDocument(text).blocks.flatMap(({pin, text}) => (pin ? [`${pin}: ${text}`] : []))

test.each([
  ['H2 sections', '# T\n\n## A\n\n### A1\n\n## B\n', ['A', 'A > A1', 'B']],
  ['setext headings', 'T\n===\n\nA\n---\n\ntext\n\nB\n---\n', ['A', 'B']],
  ['H1 sections below a title', '# T\n\n# A\n\n## A1\n\n# B\n', ['A', 'A > A1', 'B']],
  ['H3 sections', '# T\n\n### A\n\n### B\n', ['A', 'B']],
  ['a fence', '## A\n\n```\n## no\n```\n\n## B\n', ['A', 'B']],
  ['a quote', '## A\n\n> ## no\n\n## B\n', ['A', 'B']],
  ['an HTML block', '## A\n\n<div>\n## no\n</div>\n\n## B\n', ['A', 'B']],
  ['a comment', '## A\n\n<!--\n\n## no\n\n-->\n\n## B\n', ['A', 'B']],
  ['a quoted example', '## A\n\n<example>\n\n## no\n\n</example>\n\n## B\n', ['A', 'B']],
  ['front matter', '---\n# no\nkey: value\n---\n\n## A\n\n## B\n', ['A', 'B']],
  [
    'sections in tags',
    '<a-part>\n## A\ntext\n</a-part>\n<b-part>\n## B\ntext\n</b-part>\n',
    ['a part', 'a part > A', 'b part', 'b part > B']
  ],
  ['headings with no space', '#Title\n\n##A\n\ntext\n\n###A1\n\n#1 is no heading\n', ['A', 'A > A1']]
])('finds the sections among %s', (_, text, expected) => {
  expect(paths(text)).toEqual(expected)
})

test('a marker decides the section that it touches', () => {
  const text =
    '## A\n\ntext\n<!-- skillshift: keep -->\n\n## B\n\ntext\n\n<!-- skillshift: move -->\n## C\n\n## D <!-- skillshift: keep -->\n\n## E\n\n`<!-- skillshift: move -->`\n'
  expect(readDocument(text).sections.map(({marker}) => marker)).toEqual(['keep', undefined, 'move', 'keep', undefined])
})

test.each([
  ['<!-- TOOL START -->', '<!-- TOOL END -->'],
  ['<!-- BEGIN tool v2 (do not edit) -->', '<!-- END tool -->'],
  ['<!-- tool:start -->', '<!-- tool:end -->'],
  ['<!-- tool -->', '<!-- /tool -->']
])('pins the region between %s and %s', (open, close) => {
  expect(pinned(`## A\n\nfree\n\n${open}\n## B\n${close}\n\nfree\n`)).toEqual([
    `region: ${open}`,
    'region: ## B',
    `region: ${close}`
  ])
})

test('pins a footer, an import and the tags around several sections', () => {
  expect(
    pinned('<docs>\n\n## A\n\nSee @docs/a.md and ask @alice.\n\n## B\n\nAsk @alice.\n\n</docs>\n\n---\n\nBye.\n')
  ).toEqual([
    'wrapper: <docs>',
    'import: See @docs/a.md and ask @alice.',
    'wrapper: </docs>',
    'footer: ---',
    'footer: Bye.'
  ])
})

test('a fence that lacks its end is noticed even when a later fence closes it', () => {
  expect(pinned('## A\n\n```sh\nmake\n\n## B\n\n```sh\nmake\n```\n')[0]).toMatch(/^unclosed/)
  expect(pinned('## A\n\n```markdown\ntext\n\n## B\n\n```sh\nmake\n```\n')).toEqual([])
})

test('sentences end neither in code nor after an abbreviation', () => {
  const text = 'Run `a. B` first, e.g. Daily. **Never** skip it! 次へ。終わり。'
  expect(splitSentences(parseMarkdown(text).children[0], text).map((sentence) => sentence.text)).toEqual([
    'Run `a. B` first, e.g. Daily.',
    'Never skip it!',
    '次へ。',
    '終わり。'
  ])
})

const soup = fc
  .array(
    fc.constantFrom(
      '@',
      '@a.md',
      '@../b',
      ' ',
      '\n',
      '\n\n',
      '`',
      '```',
      '\\ ',
      '## ',
      '<!--',
      '-->',
      '<x>',
      '</x>',
      '- ',
      '> ',
      '[a]',
      ': ',
      '---',
      '#',
      '.',
      'é',
      '|'
    ),
    {maxLength: 40}
  )
  .map((parts) => parts.join(''))

test('in any text, each import is what its span says, and the blocks hold every visible character', () => {
  fc.assert(
    fc.property(soup, (text) => {
      for (const {start, end, target} of findImportLinks(parseMarkdown(text), text))
        expect(text.slice(start - 1, end)).toBe(`@${target}`)
      const visible = (some) => some.replace(/\s/g, '')
      expect(
        visible(
          readDocument(text)
            .blocks.map((block) => block.text)
            .join('')
        )
      ).toBe(visible(text))
    }),
    {seed: 1, numRuns: 2000}
  )
})
