import type {Origin} from '../src/layout/sources.js'
import {carryDefinitions} from './definitions.js'
import {applyEdits, extentOf, isSlice, lineAt, type Page, type Piece, type Slice} from './page.js'
import {mapAnchors, relink, type AnchorMap} from './relink.js'

/** In characters. A longer run of blank lines is cut short in a skill, whose lines are counted. */
const longestGap = 8

export function atDepth(heading: string, depth: number): string {
  const marks = '#'.repeat(Math.min(6, Math.max(1, depth)))
  if (!heading.includes('\n'))
    return heading.replace(/^ *#+[ \t\u00a0]*/, `${marks} `).replace(/(?<=\s)#+(?=\s*$)/, marks)
  const lines = heading.split('\n')
  const underline = lines.pop() as string
  if (depth > 2)
    return `${marks} ${lines
      .map((line) => line.trim())
      .join(' ')
      .replace(/#$/, '\\#')}`
  return [...lines, underline.replace(/[-=]/g, depth === 1 ? '=' : '-')].join('\n')
}

function textOf(piece: Piece, path: string, anchors: AnchorMap): string {
  if (!isSlice(piece)) return piece.text
  const text = applyEdits(piece, [...(piece.edits ?? []), ...relink(piece, path, anchors)])
  return piece.wrap ? piece.wrap(text) : piece.depth ? atDepth(text, piece.depth) : text
}

function isWhole(piece: Piece | undefined): piece is Slice {
  return piece !== undefined && isSlice(piece) && !piece.span && !piece.wrap
}

/** Neighbours in the source keep the white space between them, so that a diff shows only what moved. */
function gapBetween(above: Piece | undefined, below: Piece, path: string): string {
  if (!above)
    return isWhole(below) && below.block.index === 0 ? below.file.document.text.slice(0, below.block.start) : ''
  if (below.glue !== undefined) return below.glue
  if (!isSlice(above) || !isSlice(below) || above.wrap || below.wrap || above.file !== below.file) return '\n\n'
  const [start, end] = [extentOf(above).end, extentOf(below).start]
  const gap =
    start < end && above.block.index + 1 === below.block.index ? below.file.document.text.slice(start, end) : ''
  return gap && !gap.trim() && (gap.length <= longestGap || path === below.file.path) ? gap : '\n\n'
}

function endingOf(last: Piece | undefined): string {
  return isWhole(last) && last.block === last.file.document.blocks.at(-1) && !last.depth
    ? last.file.document.text.slice(last.block.end)
    : '\n'
}

export interface Rendered {
  /** By path, with LF endings. */
  texts: Map<string, string>
  anchors: AnchorMap
  origins: Map<string, Origin[]>
}

/** Each page's text, with every link, anchor and definition leading where it led. */
export function renderPages(unlinked: Page[]): Rendered {
  const pages = carryDefinitions(unlinked)
  const rendered: Rendered = {texts: new Map(), anchors: mapAnchors(pages), origins: new Map()}
  const breaksIn = (text: string): number => text.split('\n').length - 1
  for (const {path, pieces} of pages) {
    const origins: Origin[] = []
    let [body, line] = ['', 1]
    for (const [at, piece] of pieces.entries()) {
      const [gap, text] = [gapBetween(pieces[at - 1], piece, path), textOf(piece, path, rendered.anchors)]
      line += breaksIn(gap)
      const from = isSlice(piece) ? (piece.twin ?? piece) : undefined
      if (from) origins.push({line, file: from.file.path, fileLine: lineAt(from, extentOf(from).start)})
      line += breaksIn(text)
      body += gap + text
    }
    rendered.texts.set(path, body + endingOf(pieces.at(-1)))
    rendered.origins.set(path, origins)
  }
  return rendered
}
