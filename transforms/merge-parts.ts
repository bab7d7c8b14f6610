import type {List} from 'mdast'
import type {Block} from '../src/document/blocks.js'
import {spanOf} from '../src/document/markdown.js'
import type {ParsedFile} from '../src/layout/sources.js'
import {extentOf, type Slice} from './page.js'

/** What is compared: a block, or one item of a list. */
export function partsOf(file: ParsedFile, blocks: Block[]): Slice[] {
  return blocks.flatMap((block): Slice[] => {
    if (block.node.type !== 'list') return [{file, block}]
    const starts = block.node.children.map((item) => file.document.text.lastIndexOf('\n', spanOf(item).start) + 1)
    return starts.map((start, at) => {
      const end = start + file.document.text.slice(start, starts[at + 1] ?? block.end).trimEnd().length
      return {file, block, span: {start, end}}
    })
  })
}

export function endsInColon(block: Block | undefined): block is Block {
  return block?.node.type === 'paragraph' && /[:：][*_]*$/.test(block.text.trimEnd())
}

/** Equal for parts that say the same. A lead-in and what it introduces depend on each other, so each counts for both. */
export function keyOf(part: Slice): string {
  const {start, end} = extentOf(part)
  const {text, blocks} = part.file.document
  const [above, below] = [blocks[part.block.index - 1], blocks[part.block.index + 1]]
  const own = text.slice(start, end).replace(/[ \t]+$/gm, '')
  const introduced = below?.node.type === 'list' ? `list ${below.node.ordered}` : below?.text
  return [
    endsInColon(above) ? above.text : '',
    part.span ? own.replace(/^ *(?:[-*+]|\d+[.)])\s+/, '- ') : own,
    endsInColon(part.block) ? introduced : ''
  ].join('\0')
}

/** Prose that means the same under any heading. */
export function standsAlone({file, block}: Slice): boolean {
  const above = file.document.blocks[block.index - 1]
  return /^(?:paragraph|list)$/.test(block.node.type) && ![block, above].some(endsInColon)
}

/** The whole of a list again where nothing came between its items, and tight items otherwise. */
export function rejoin(parts: Slice[]): Slice[] {
  const joined: Slice[] = []
  for (const part of parts) {
    const above = joined.at(-1)
    const follows =
      above?.span &&
      part.span &&
      above.block === part.block &&
      !part.file.document.text.slice(above.span.end, part.span.start).trim()
    if (follows) above.span = {start: extentOf(above).start, end: extentOf(part).end}
    else joined.push({...part, glue: above?.span && part.span && !(part.block.node as List).spread ? '\n' : undefined})
  }
  return joined.map((part) =>
    part.span?.start === part.block.start && part.span.end === part.block.end ? {...part, span: undefined} : part
  )
}
