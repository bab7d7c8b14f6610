import {languageOf} from '../src/describe/language.js'
import {fill, phrases} from '../src/describe/phrases.js'
import type {Source} from '../src/layout/sources.js'
import type {Lift} from '../src/plan/lifts.js'
import type {Move} from '../src/plan/moves.js'
import {addToList} from './generated-block.js'
import {indexLines} from './index-lines.js'
import {liftedItems} from './lift.js'
import {code} from './markdown.js'
import type {Piece} from './page.js'

/** Gives a root its lifted rules and its index lines. `folder` is the package's, from which the index's paths start. */
export function addRulesAndIndex(
  pieces: Piece[],
  {document}: Source,
  moves: Move[],
  lifts: Lift[],
  folder: string
): Piece[] {
  const words = phrases[languageOf(moves[0]?.source.document ?? document) ?? 'en']
  const lead = folder ? `${words.indexLead} ${fill(words.pathsFrom, code(`${folder}/`))}` : words.indexLead
  const withRules = addToList(pieces, document, {
    name: 'guardrails',
    title: words.rulesHeading,
    items: liftedItems(lifts, words)
  })
  return addToList(withRules, document, {name: 'index', title: words.indexHeading, lead, items: indexLines(moves)})
}
