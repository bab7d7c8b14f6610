import type {Nodes, Root, RootContent} from 'mdast'
import {markdownToMdast} from 'satteri'
import {Cache} from '../cache.js'
import {hideAddresses, simplifyInline} from './inline.js'
import {lenientView, restoreFromView} from './lenient.js'
import {splitLines, type Line} from './lines.js'

/** Offsets into a document's text; `end` is exclusive. */
export interface Span {
  start: number
  end: number
}

export function getSpan(node: Nodes): Span {
  return {start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0}
}

export function getLine(node: Nodes): number {
  return node.position?.start.line ?? 1
}

/**
 * Visits a node and its descendants in source order. Returning false skips a node's children.
 * unist-util-visit-parents makes a closure and a list for each node, which took a tenth of a migration.
 */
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

/** How many lines a text's front matter has, with its two fences. */
export function countFrontMatterLines(text: string): number {
  // A rule with a blank line and a heading or prose below it only looks like front matter.
  const hasKeys = /^\s*(?:#.*\n\s*)*(?:[\w"'[][^\n]*[:=\]]|---|\+\+\+)/.test(text.slice(4, 2000))
  return (hasKeys && /^(---|\+\+\+)[ \t]*\n(?:.*\n)*?\1[ \t]*(?=\n|$)/.exec(text)?.[0].split('\n').length) || 0
}

function parseFrontMatterBlock(lines: Line[], text: string): RootContent | undefined {
  const at = countFrontMatterLines(text) - 1
  const last = lines[at]
  if (!last) return undefined
  const end = {line: at + 1, column: last.text.length + 1, offset: last.start + last.text.length}
  return {
    type: 'yaml',
    value: text.slice(lines[1]?.start, last.start - 1),
    position: {start: {line: 1, column: 1, offset: 0}, end}
  }
}

function parseText(text: string): Root {
  const lines = splitLines(text)
  const frontMatter = parseFrontMatterBlock(lines, text)
  const firstLine = frontMatter?.position?.end.line ?? 0
  // The parser's own rule for front matter would take a ruled-off paragraph for it, so it is shown blank lines.
  const view = lenientView(lines)
    .map((line, at) => (at < firstLine ? ' '.repeat(line.text.length) : line.text))
    .join('\n')
  const tree = markdownToMdast(hideAddresses(view), {features: {frontmatter: false}}) as Root
  simplifyInline(tree, view)
  if (frontMatter) tree.children.unshift(frontMatter)
  restoreFromView(tree, lines, text)
  return tree
}

/** Parses text that has LF endings and no BOM. */
export function parseMarkdown(text: string, cache: Cache = new Cache()): Root {
  return cache.get(parseText, text)
}
