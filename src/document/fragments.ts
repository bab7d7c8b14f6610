import type {Nodes} from 'mdast'
import type {Block} from './blocks.js'
import {getLine, getSpan, type Span} from './markdown.js'
import type {Section} from './sections.js'

/** The whole lines that an edit moves, and that an answer names by number: a block, one item of a list, or a table's header or row. */
export interface Fragment extends Span {
  node: Nodes
  block: Block
  /** Undefined in the opening. */
  section?: Section
  text: string
  line: number
  lastLine: number
}

function cutBlock(block: Block, section: Section | undefined): Fragment[] {
  const {node, text} = block
  const nodes: Nodes[] = node.type === 'list' || node.type === 'table' ? node.children : [node]
  const starts = nodes.map((child, at) => at && text.lastIndexOf('\n', getSpan(child).start - block.start) + 1)
  return nodes.map((child, at) => {
    const start = starts[at] as number
    // Spaces at the end of its last line belong to it; the blank lines below do not.
    const lines = text.slice(start, starts[at + 1]).split('\n')
    while (lines.length > 1 && !lines.at(-1)?.trim()) lines.pop()
    const [own, line] = [lines.join('\n'), at === 0 ? block.line : getLine(child)]
    const [from, lastLine] = [block.start + start, line + lines.length - 1]
    return {start: from, end: from + own.length, node: child, block, section, text: own, line, lastLine}
  })
}

/** All of a document's text, in order. */
export function cutIntoFragments(blocks: Block[], sections: Section[]): Fragment[] {
  const sectionOf = new Map(sections.flatMap((section) => section.blocks.map((block) => [block, section] as const)))
  return blocks.flatMap((block) => cutBlock(block, sectionOf.get(block)))
}

export function inOrder(fragments: Iterable<Fragment>): Fragment[] {
  return [...new Set(fragments)].sort((a, b) => a.start - b.start)
}

export function isSeparator({node}: Pick<Block, 'node'> | Fragment): boolean {
  return node.type === 'thematicBreak'
}

export function isTableHeader({node, start, block}: Fragment): boolean {
  return node.type === 'tableRow' && start === block.start
}

export function isDefinition({node}: Pick<Block, 'node'> | Fragment): boolean {
  return node.type === 'definition' || node.type === 'footnoteDefinition'
}
