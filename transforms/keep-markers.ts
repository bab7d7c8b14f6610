import {isMarker} from '../src/document/blocks.js'
import type {Section} from '../src/document/sections.js'
import {isSlice, type Piece} from './page.js'

/** Records below each heading that the user chose to keep its section, in place of any move marker that it had. */
export function addKeepMarkers(pieces: Piece[], kept: Section[]): Piece[] {
  const headings = new Set(kept.map(({heading}) => heading))
  const overruled = new Set(kept.flatMap(({blocks}) => blocks.filter(isMarker)))
  return pieces.flatMap((piece) => {
    if (!isSlice(piece)) return [piece]
    if (overruled.has(piece.block)) return []
    return headings.has(piece.block) ? [piece, {text: '<!-- skillshift: keep -->'}] : [piece]
  })
}
