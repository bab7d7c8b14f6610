import type {Nodes, Root} from 'mdast'
import {gfmFootnoteFromMarkdown} from 'mdast-util-gfm-footnote'
import {gfmTableFromMarkdown} from 'mdast-util-gfm-table'
import {gfmFootnote} from 'micromark-extension-gfm-footnote'
import {gfmTable} from 'micromark-extension-gfm-table'
import remarkFrontmatter from 'remark-frontmatter'
import remarkParse from 'remark-parse'
import {unified} from 'unified'

/** Offsets into a document's text; `end` is exclusive. */
export interface Span {
  start: number
  end: number
}

// Only the parts of GFM that change block structure: its autolinks are slow and make nodes that have no position.
const parser = unified()
  .use(remarkParse)
  .data('micromarkExtensions', [gfmTable(), gfmFootnote()])
  .data('fromMarkdownExtensions', [gfmTableFromMarkdown(), gfmFootnoteFromMarkdown()])
  .use(remarkFrontmatter, ['yaml', 'toml'])
  .freeze()

/** Parses text that has LF endings and no BOM. */
export function parseMarkdown(text: string): Root {
  return parser.parse(text)
}

export function spanOf(node: Nodes): Span {
  return {start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0}
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1
}

/** Visits a node and its descendants in source order. Returning false skips a node's children. */
export function walk(node: Nodes, visit: (node: Nodes, parents: readonly Nodes[]) => unknown): void {
  const parents: Nodes[] = []
  const step = (current: Nodes): void => {
    if (visit(current, parents) === false || !('children' in current)) return
    parents.push(current)
    for (const child of current.children) step(child)
    parents.pop()
  }
  step(node)
}
