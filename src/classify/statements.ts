import type {Nodes, Paragraph} from 'mdast'
import {memoize} from '../collections.js'
import type {Block} from '../document/blocks.js'
import type {Document} from '../document/document.js'
import {lineOf, spanOf, walk, type Span} from '../document/markdown.js'
import {proseOf, sentencesOf, type Sentence} from '../document/sentences.js'

/** The sentence or heading that a list item continues, such as "Never:". */
export interface Lead extends Sentence {
  block: Block
  isHeading: boolean
}

/** A paragraph, table row or heading, cut into sentences. Nothing in a fence is one. */
export interface Statement {
  block: Block
  line: number
  type: 'paragraph' | 'item' | 'step' | 'row' | 'heading'
  sentences: Sentence[]
  lead?: Lead
  /** The nearest heading above it. */
  heading?: Lead
  /** A short list nested below an item, which often holds its exceptions. */
  details?: Span
}

const longestLabel = 60
const longestDetails = 500

function headingSentence(node: Nodes): Sentence | undefined {
  const [first, last] = 'children' in node ? [node.children[0], node.children.at(-1)] : []
  return (
    first && last && {start: spanOf(first).start, end: spanOf(last).end, text: proseOf(node).slice(0, longestDetails)}
  )
}

function leadIn(paragraph: Paragraph, block: Block, source: string): Lead | undefined {
  const last = sentencesOf(paragraph, source).at(-1)
  const isLabel = last && last.text.length < longestLabel && paragraph.children.at(-1)?.type === 'strong'
  return last && (isLabel || /[:：]$/.test(last.text)) ? {...last, block, isHeading: false} : undefined
}

function detailsBelow(paragraph: Paragraph, item: Nodes | undefined, source: string): Span | undefined {
  const [first, list] = item?.type === 'listItem' ? item.children : []
  if (first !== paragraph || list?.type !== 'list') return undefined
  const span = {start: source.lastIndexOf('\n', spanOf(list).start) + 1, end: spanOf(list).end}
  return span.end - span.start < longestDetails && !/```|~~~|^\s*>/m.test(source.slice(span.start, span.end))
    ? span
    : undefined
}

function statementsIn(block: Block, outer: Lead | undefined, source: string): Statement[] {
  const statements: Statement[] = []
  walk(block.node, (node, parents) => {
    const base = {block, line: lineOf(node)}
    if (node.type === 'tableRow') statements.push({...base, type: 'row', sentences: sentencesOf(node, source)})
    if (node.type === 'heading')
      statements.push({...base, type: 'heading', sentences: [headingSentence(node) ?? []].flat()})
    if (node.type !== 'paragraph') return !/^(?:tableRow|heading|footnoteDefinition)$/.test(node.type)
    const at = parents.findLastIndex(({type}) => type === 'list')
    const [list, holder] = [parents[at], parents[at - 1]]
    const siblings: readonly Nodes[] = holder && 'children' in holder ? holder.children : []
    const above = list && siblings[siblings.indexOf(list) - 1]
    const lead = list && ((above?.type === 'paragraph' && leadIn(above, block, source)) || outer)
    const type = list?.type !== 'list' ? 'paragraph' : list.ordered ? 'step' : 'item'
    statements.push({
      ...base,
      type,
      sentences: sentencesOf(node, source),
      lead,
      details: detailsBelow(node, parents.at(-1), source)
    })
    return false
  })
  return statements
}

export const statementsOf = memoize(({blocks, text}: Document): Map<Block, Statement[]> => {
  let heading: Lead | undefined
  const entries = blocks.map((block): [Block, Statement[]] => {
    const above = blocks[block.index - 1]
    if (block.node.type === 'heading') {
      const sentence = headingSentence(block.node)
      heading = sentence && {...sentence, block, isHeading: true}
    }
    const lead =
      block.node.type === 'list' && above?.node.type === 'paragraph' ? leadIn(above.node, above, text) : undefined
    const statements = block.pin === 'generated' ? [] : statementsIn(block, lead ?? heading, text)
    for (const statement of block.node.type === 'heading' ? [] : statements) statement.heading = heading
    return [block, statements]
  })
  return new Map(entries)
})
