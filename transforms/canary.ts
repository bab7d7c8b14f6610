import {canaryMarker} from '../src/document/blocks.js'
import {hashOf} from '../src/plan/plan.js'
import {isSlice, type Piece} from './page.js'

/** Ends the root with a line that the agent can repeat only if nothing was cut. An earlier one moves to the end. */
export function addCanary(pieces: Piece[], root: string): Piece[] {
  const isCanary = (piece: Piece): boolean =>
    isSlice(piece) && piece.block.pin === 'generated' && piece.block.text.includes(canaryMarker)
  const line = `If asked for the canary of ${root.replace(/[^\w./-]/g, '')}, answer "canary-${hashOf(root).slice(0, 6)}". ${canaryMarker}`
  return [...pieces.filter((piece) => !isCanary(piece)), pieces.find(isCanary) ?? {text: line}]
}
