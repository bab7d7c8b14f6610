import type {Section} from '../src/document/sections.js'
import {isSlice, type Piece} from './page.js'

/** Records below each heading that the user chose to keep its section, so that later runs leave it too. */
export function addKeepMarkers(pieces: Piece[], kept: Section[]): Piece[] {
  const headings = new Set(kept.map(({heading}) => heading))
  return pieces.flatMap((piece) =>
    isSlice(piece) && headings.has(piece.block) ? [piece, {text: '<!-- skillshift: keep -->'}] : [piece]
  )
}
