import type {Nodes} from 'mdast'
import {memoize} from '../src/collections.js'
import {spanOf, walk} from '../src/document/markdown.js'
import type {ParsedFile} from '../src/layout/sources.js'
import {extentOf, isSlice, type Page, type Piece, type Slice} from './page.js'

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

const definitionsOf = memoize((file: ParsedFile): Map<string, Slice> => {
  const found = new Map<string, Slice>()
  for (const block of file.document.blocks.filter(({text}) => text.includes(']:'))) {
    walk(block.node, (node) => {
      if (!definition.test(node.type) || found.has(labelOf(node))) return
      found.set(labelOf(node), {file, block, span: node === block.node ? undefined : spanOf(node)})
    })
  }
  return found
})

/** The definitions that the pieces use, through footnotes too. */
function neededBy(pieces: Piece[]): Map<string, Slice> {
  const needed = new Map<string, Slice>()
  const queue = pieces.filter(isSlice).filter(({block}) => !definition.test(block.node.type))
  for (const slice of queue) {
    for (const label of labelsIn(slice, reference)) {
      const found = definitionsOf(slice.file).get(label)
      if (found && !needed.has(label)) queue.push(found)
      if (found) needed.set(label, found)
    }
  }
  return needed
}

/** Gives each page the link definitions and footnotes that it uses, and takes them from a page that no longer does. */
export function carryDefinitions(pages: Page[]): Page[] {
  const needs = pages.map(({pieces}) => neededBy(pieces))
  const used = new Set(
    needs.flatMap((needed) => [...needed.values()].filter(({span}) => !span).map(({block}) => block))
  )
  return pages.map((page, at) => {
    const needed = needs[at] as Map<string, Slice>
    const hasLeft = (piece: Piece): boolean =>
      isSlice(piece) && !piece.block.pin && used.has(piece.block) && !needed.has(labelOf(piece.block.node))
    const pieces = page.pieces.filter((piece) => !hasLeft(piece))
    const present = new Set(pieces.flatMap((piece) => labelsIn(piece, definition)))
    const missing = [...needed].filter(([label]) => !present.has(label)).map(([, slice]) => slice)
    return {...page, pieces: [...pieces, ...missing.sort((a, b) => a.block.index - b.block.index)]}
  })
}
