import type {Nodes} from 'mdast'
import {Cache} from '../src/cache.js'
import {groupBy} from '../src/collections.js'
import {canaryMarker} from '../src/document/blocks.js'
import {spanOf, walk} from '../src/document/markdown.js'
import type {ParsedFile} from '../src/layout/sources.js'
import {unlinkedText, extentOf, isSlice, type Page, type Piece, type Slice} from './page.js'

function labelOf(node: Nodes): string {
  return 'identifier' in node ? `${node.type.startsWith('footnote') ? '^' : ''}${node.identifier}` : ''
}

function labelsIn(piece: Piece, type: RegExp): string[] {
  if (!isSlice(piece) || !piece.block.text.includes('[')) return []
  const {start, end} = extentOf(piece)
  const labels: string[] = []
  walk(piece.block.node, (node) => {
    if (type.test(node.type) && spanOf(node).start >= start && spanOf(node).start < end) labels.push(labelOf(node))
  })
  return labels
}

const [definition, reference] = [/definition/i, /Reference/]

function definitionsOf(file: ParsedFile): Map<string, Slice> {
  const found = new Map<string, Slice>()
  for (const block of file.document.blocks.filter(({text}) => text.includes(']:'))) {
    walk(block.node, (node) => {
      if (!definition.test(node.type) || found.has(labelOf(node))) return
      found.set(labelOf(node), {file, block, span: node === block.node ? undefined : spanOf(node)})
    })
  }
  return found
}

/** The definitions that the slices use, through footnotes too. */
export function neededBy(slices: Slice[], cache: Cache): Map<string, Slice> {
  const needed = new Map<string, Slice>()
  const queue = [...slices]
  for (const slice of queue) {
    for (const label of labelsIn(slice, reference)) {
      const found = cache.get(definitionsOf, slice.file).get(label)
      if (!found || needed.has(label)) continue
      needed.set(label, found)
      queue.push(found)
    }
  }
  return needed
}

/** Above a later definition of the same label, since the first wins; otherwise last, but for the canary. */
function withDefinitions(pieces: Piece[], needed: Map<string, Slice>): Piece[] {
  const defining = groupBy(
    pieces.filter(isSlice).flatMap((slice) => labelsIn(slice, definition).map((label) => ({label, slice}))),
    ({label}) => label
  )
  const missing = [...needed]
    .map(([label, slice]) => ({slice, rival: defining.get(label)?.[0]?.slice as Piece | undefined}))
    .filter(({slice, rival}) => !(rival && isSlice(rival) && rival.block === slice.block))
    .sort((a, b) => a.slice.block.index - b.slice.block.index)
  if (missing.length === 0) return pieces
  const canary = pieces.slice(-1).find((piece) => unlinkedText(piece).endsWith(canaryMarker))
  const above = groupBy(missing, ({rival}) => rival ?? canary)
  const slicesAbove = (piece?: Piece): Slice[] => above.get(piece)?.map(({slice}) => slice) ?? []
  return [...pieces.flatMap((piece) => [...slicesAbove(piece), piece]), ...slicesAbove()]
}

/** Gives each page the link definitions and footnotes that it uses, and takes them from a page that no longer does. */
export function carryDefinitions(pages: Page[]): Page[] {
  const cache = new Cache()
  const prose = pages
    .flatMap(({pieces}) => pieces.filter(isSlice))
    .filter(({block}) => !definition.test(block.node.type))
  const used = new Set(
    [...groupBy(prose, ({file}) => file).values()]
      .flatMap((slices) => [...neededBy(slices, cache).values()])
      .flatMap(({block, span}) => (span || block.pin ? [] : [block]))
  )
  // A definition that nothing uses stays with its section.
  const staysPut = (piece: Piece): boolean => !isSlice(piece) || !used.has(piece.block)
  return pages.map(({path, pieces}) => {
    const needed = neededBy(pieces.filter(staysPut).filter(isSlice), cache)
    const isNeeded = (piece: Piece): boolean => isSlice(piece) && needed.has(labelOf(piece.block.node))
    const staying = pieces.filter((piece) => staysPut(piece) || isNeeded(piece))
    return {path, pieces: withDefinitions(staying, needed)}
  })
}

/** The first label that two files define differently, which one file cannot hold. */
export function clashOf(file: ParsedFile, other: ParsedFile): {label: string; line: number} | undefined {
  const meaningOf = (slice: Slice): string =>
    unlinkedText(slice)
      .replace(/^.*?\]:/s, '')
      .trim()
  const theirs = definitionsOf(other)
  const [label, slice] =
    [...definitionsOf(file)].find(([label, own]) => meaningOf(own) !== meaningOf(theirs.get(label) ?? own)) ?? []
  return label && slice ? {label, line: slice.block.line} : undefined
}
