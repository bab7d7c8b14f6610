import type {Nodes, Root, RootContent} from 'mdast'
import {Cache} from '../cache.js'
import {unique} from '../collections.js'
import {cutIntoChunks, type Chunk} from './chunks.js'
import {maskDense, unmask} from './dense.js'
import {lenientView, restoreFromView} from './lenient.js'
import {splitLines, type Line} from './lines.js'
import {parseChunk, shiftNode} from './parser.js'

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

function labelKey(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toUpperCase().toLowerCase()
}

function listDefinedLabels(chunks: Chunk[], cache: Cache): Set<string> {
  const labels = new Set<string>()
  for (const node of chunks.flatMap(({text}) => (text.includes(']:') ? cache.get(parseChunk, text) : []))) {
    walk(node, (inner) => {
      if (inner.type === 'definition') labels.add(labelKey(inner.identifier))
      if (inner.type === 'footnoteDefinition') labels.add(labelKey(`^${inner.identifier}`))
    })
  }
  return labels
}

/** `[label]` is a reference only if it is defined, so a chunk is parsed below stand-ins for the definitions it uses. */
function parseInPlace({text, first}: Chunk, start: number, defined: Set<string>, cache: Cache): RootContent[] {
  const bracketed = defined.size > 0 ? (text.match(/(?<=\[)(?:[^[\]\\]|\\.){1,999}(?=\])/g) ?? []) : []
  const used = unique(bracketed.map(labelKey)).filter((label) => defined.has(label))
  const prefix = used.map((label) => `[${label}]: x\n\n`).join('') + (used.length > 0 ? '***\n' : '')
  const prefixLines = prefix.split('\n').length - 1
  return cache
    .get(parseChunk, prefix + text)
    .filter((node) => getSpan(node).start >= prefix.length)
    .map((node) => shiftNode(node, start - prefix.length, first - prefixLines))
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

/** The cache remembers each chunk, so a file that an edit has changed is parsed again only where it differs. */
function parseInChunks(text: string, cache: Cache): Root {
  const lines = splitLines(text)
  const frontMatter = parseFrontMatterBlock(lines, text)
  const lenient = lenientView(lines)
  const view = maskDense(lenient)
  const chunks = cutIntoChunks(view, frontMatter?.position?.end.line ?? 0, cache)
  const defined = listDefinedLabels(chunks, cache)
  const children = chunks.flatMap((chunk) => parseInPlace(chunk, lines[chunk.first]?.start ?? 0, defined, cache))
  const tree: Root = {type: 'root', children: frontMatter ? [frontMatter, ...children] : children}
  if (view.some((line, at) => line !== lenient[at])) walk(tree, unmask)
  restoreFromView(tree, lines, text)
  return tree
}

/** Parses text that has LF endings and no BOM. */
export function parseMarkdown(text: string, cache: Cache = new Cache()): Root {
  return cache.get(parseInChunks, text)
}
