import type {Move} from '../src/plan/moves.js'
import {code, inline} from './markdown.js'
import type {Piece} from './page.js'

export function indexLines(moves: Move[]): Piece[] {
  return moves.map(({trigger, indexPath}) => ({
    text: `- ${inline(trigger.trim().replace(/[.:]$/, ''))}: ${code(indexPath)}`,
    glue: '\n'
  }))
}
