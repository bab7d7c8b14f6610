import {spanOf} from '../src/document/markdown.js'
import type {Script} from '../src/plan/resolved.js'
import {extentOf, isSlice, type Piece, type Slice} from './page.js'
import {replaceFence} from './replace-fence.js'

/** Puts a command in place of each program in a slice, and one below a set of decision rules. */
export function callScripts(slice: Slice, scripts: Script[]): Piece[] {
  const {start, end} = extentOf(slice)
  let [piece, below]: [Piece, Piece[]] = [slice, []]
  for (const {logic, sentence: text} of scripts.filter((script) => script.logic.block === slice.block)) {
    if ('decision' in logic) below = [{text}]
    else if (isSlice(piece) && spanOf(logic.node).start >= start && spanOf(logic.node).start < end)
      piece = replaceFence(piece, logic.node, text)
  }
  return [piece, ...below]
}
