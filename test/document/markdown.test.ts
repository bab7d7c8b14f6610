import spec from 'commonmark-spec'
import fc from 'fast-check'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import {unified} from 'unified'
import {expect, test} from 'vitest'
import {Cache} from '../../src/cache.js'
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

test('parsing in chunks finds what parsing the whole text finds', () => {
  // Tags on their own lines, headings with no space and non-breaking spaces are read leniently, on purpose.
  const part = fc.constantFrom(...examples.filter((text) => !/^<\/?\w[^<>]*>\s*$|^#+[^#\s]|\u00a0/m.test(text)))
  const joint = fc.constantFrom(
    '## Next\n',
    '\n## Next\n\n',
    '\n',
    '\n| a | b |\n|---|---|\n',
    '\n[^n]\n# x\n[^n]: y\n'
  )
  fc.assert(
    fc.property(fc.array(fc.tuple(part, joint), {maxLength: 5}), (parts) => {
      const text = `# Title\n\n${parts.flat().join('')}`
      expect(outline(parseMarkdown(text, new Cache()))).toEqual(outline(whole.parse(text)))
    }),
    {seed: 1, numRuns: 400}
  )
})
