import type {Block} from '../src/document/blocks.js'
import type {Span} from '../src/document/markdown.js'
import type {Reference} from '../src/document/references.js'
import type {ParsedFile} from '../src/layout/sources.js'

/** Replaces a span of the source. */
export interface Edit extends Span {
  text: string
}

/** Text of the author's, which is sliced from its file by offset. */
export interface Slice {
  file: ParsedFile
  block: Block
  /** A part of the block, where not all of it is meant. */
  span?: Span
  /** A heading's new depth. */
  depth?: number
  /** The block's real place is elsewhere, so no link leads here. */
  isCopy?: boolean
  /** It is a copy within its own file, and says nothing of where other text belongs. */
  isRuleCopy?: boolean
  /** The same block of a merged file, whose anchors lead here too. */
  twin?: Pick<Slice, 'file' | 'block' | 'span'>
  /** Words that become links to the sections that they name. */
  links?: Reference[]
  edits?: Edit[]
  wrap?: (text: string) => string
  /** What joins it to the piece above, instead of a blank line. */
  glue?: string
}

/** Text that skillshift wrote. */
export interface Insert {
  text: string
  /** The title of the heading in it, which takes an anchor. */
  heading?: string
  glue?: string
}

export type Piece = Slice | Insert

/** An output file in the making. */
export interface Page {
  path: string
  pieces: Piece[]
}

export function isSlice(piece: Piece): piece is Slice {
  return 'block' in piece
}

export function wholeBlocks(file: ParsedFile, blocks: Block[]): Slice[] {
  return blocks.map((block) => ({file, block}))
}

export function extentOf({block, span}: Pick<Slice, 'block' | 'span'>): Span {
  return span ?? block
}

/** The piece's text before its links are rewritten. */
export function unlinkedText(piece: Piece): string {
  return isSlice(piece) ? applyEdits(piece, piece.edits ?? []) : piece.text
}

/** An edit that lies within an earlier one, or outside the slice, is skipped. */
export function applyEdits(slice: Slice, edits: Edit[]): string {
  const {text} = slice.file.document
  const {start, end} = extentOf(slice)
  let [result, at] = ['', start]
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start < at || edit.end > end) continue
    result += text.slice(at, edit.start) + edit.text
    at = edit.end
  }
  return result + text.slice(at, end)
}

/** The line of its file on which an offset within a block stands. */
export function lineAt({block}: Pick<Slice, 'block'>, offset: number): number {
  return block.line + block.text.slice(0, offset - block.start).split('\n').length - 1
}
