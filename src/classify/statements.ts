import type {Nodes, Paragraph} from 'mdast'
import {memoize} from '../collections.js'
import type {Block} from '../document/blocks.js'
import type {Document} from '../document/document.js'
import {lineOf, spanOf, walk} from '../document/markdown.js'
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
}

const longestLabel = 60

function headingSentence(node: Nodes): Sentence | undefined {
  const [first, last] = 'children' in node ? [node.children[0], node.children.at(-1)] : []
  return first && last && {start: spanOf(first).start, end: spanOf(last).end, text: proseOf(node)}
}

function leadIn(paragraph: Paragraph, block: Block, source: string): Lead | undefined {
  const last = sentencesOf(paragraph, source).at(-1)
  const isLabel = last && last.text.length < longestLabel && paragraph.children.at(-1)?.type === 'strong'
  return last && (isLabel || /[:：]$/.test(last.text)) ? {...last, block, isHeading: false} : undefined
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
    statements.push({...base, type, sentences: sentencesOf(node, source), lead})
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
    return [block, block.pin === 'generated' ? [] : statementsIn(block, lead ?? heading, text)]
  })
  return new Map(entries)
})
