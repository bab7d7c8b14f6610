import type {Nodes, Root, RootContent} from 'mdast'
import {fromMarkdown} from 'mdast-util-from-markdown'
import {gfmFootnoteFromMarkdown} from 'mdast-util-gfm-footnote'
import {gfmTableFromMarkdown} from 'mdast-util-gfm-table'
import {gfmFootnote} from 'micromark-extension-gfm-footnote'
import {gfmTable} from 'micromark-extension-gfm-table'

// Only the parts of GFM that change block structure: its autolinks are slow and make nodes that have no position.
const withTablesAndFootnotes = {
  extensions: [gfmTable(), gfmFootnote()],
  mdastExtensions: [gfmTableFromMarkdown(), gfmFootnoteFromMarkdown()]
}

/** Most headings are plain words, for which starting the parser costs more than parsing. */
function parsePlainHeading(text: string): RootContent | undefined {
  const [, marks, value] = /^(#{1,6}) ([\p{L}\p{N}][\p{L}\p{N} ,.:()/'?-]*)$/u.exec(text) ?? []
  if (!marks || !value || value.endsWith(' ')) return undefined
  const from = (offset: number): Nodes['position'] => ({
    start: {line: 1, column: offset + 1, offset},
    end: {line: 1, column: text.length + 1, offset: text.length}
  })
  const children = [{type: 'text' as const, value, position: from(marks.length + 1)}]
  return {type: 'heading', depth: marks.length as 1, children, position: from(0)}
}

function parseText(text: string): Root {
  const needsMore = /\[\^|^[ \t>|:-]*(?:\|[ \t]*:?-|-:?[ \t]*\||:-|-:)/m.test(text)
  return fromMarkdown(text, needsMore ? withTablesAndFootnotes : undefined)
}

export function parseChunk(text: string): readonly RootContent[] {
  const heading = parsePlainHeading(text)
  return heading ? [heading] : parseText(text).children
}

/** A copy of a node as it stands further into a text. */
export function shiftNode<T extends Nodes>(node: T, offset: number, lines: number): T {
  const copy = {...node}
  if (node.position) {
    const {start, end} = node.position
    copy.position = {
      start: {line: start.line + lines, column: start.column, offset: (start.offset ?? 0) + offset},
      end: {line: end.line + lines, column: end.column, offset: (end.offset ?? 0) + offset}
    }
  }
  if ('children' in copy) copy.children = copy.children.map((child) => shiftNode(child, offset, lines)) as never
  return copy
}
