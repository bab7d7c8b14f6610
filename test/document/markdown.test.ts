import spec from 'commonmark-spec'
import fc from 'fast-check'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import {unified} from 'unified'
import {expect, test} from 'vitest'
import {Cache} from '../../src/cache.js'
import {makeBlocks} from '../../src/document/blocks.js'
import {parseMarkdown, walk} from '../../src/document/markdown.js'

const whole = unified().use(remarkParse).use(remarkGfm)
const examples = spec.tests.map(({markdown}) => markdown.replaceAll('→', '\t'))

function outline(tree) {
  const nodes = []
  walk(tree, (node) => {
    if (/heading|code|list|table|quote|definition|Reference|html/i.test(node.type)) {
      nodes.push(`${node.type} ${node.position?.start.line}:${node.position?.start.offset}`)
    }
  })
  return nodes
}

test('the parser finds the blocks that remark finds, where a blank line parts them', () => {
  // Tags on their own lines, headings with no space and non-breaking spaces are read leniently, on purpose.
  const part = fc.constantFrom(...examples.filter((text) => !/^<\/?\w[^<>]*>\s*$|^#+[^#\s]|\u00a0/m.test(text)))
  const joint = fc.constantFrom(
    '\n## Next\n',
    '\n## Next\n\n',
    '\n',
    '\n| a | b |\n|---|---|\n\n',
    '\n[^n]\n# x\n[^n]: y\n\n'
  )
  fc.assert(
    fc.property(fc.array(fc.tuple(part, joint), {maxLength: 5}), (parts) => {
      const text = `# Title\n\n${parts.flat().join('')}`
      expect(outline(parseMarkdown(text, new Cache()))).toEqual(outline(whole.parse(text)))
    }),
    {seed: 1, numRuns: 400}
  )
})

test('however blocks are joined, each character is in one block, in order', () => {
  const joint = fc.constantFrom('', '## Next\n', '| a | b |\n|---|---|\n', '[^n]: y\n', '😀 é\n')
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...examples), joint), {maxLength: 5}), (parts) => {
      const text = parts.flat().join('')
      const blocks = makeBlocks(parseMarkdown(text).children, text).map((block) => block.text)
      expect(blocks.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
    }),
    {seed: 1, numRuns: 1000}
  )
})

test.each([
  'see @docs/www.setup.md and @docs/api@next.md now',
  'Use ~~npm~~ pnpm, ~5~ times',
  'Ask ada@example.com at https://example.com/a_b'
])('an address or a struck word stays text: %s', (text) => {
  const [{children}] = parseMarkdown(text).children
  expect(children).toMatchObject([
    {type: 'text', value: text, position: {start: {offset: 0}, end: {offset: text.length}}}
  ])
})

test.each(['https://example.com，', 'www.example.com|', '<https://example.com>'])(
  'a link is seen directly after %s',
  (address) => {
    const urls = []
    walk(parseMarkdown(`${address}[a](docs/a.md) [b](https://www.example.com)`), (node) => urls.push(node.url))
    expect(urls.filter(Boolean).slice(-2)).toEqual(['docs/a.md', 'https://www.example.com'])
  }
)

test('emphasis that nests without end can be walked', () => {
  const values = []
  walk(parseMarkdown(`${'*'.repeat(40_000)}word${'*'.repeat(40_000)}`), (node) => values.push(node.value))
  expect(values.at(-1)).toMatch(/^\*+word\*+$/)
})
