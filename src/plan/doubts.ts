import type {Fragment} from '../document/fragments.js'
import type {Passage} from '../document/passages.js'
import type {JudgedSource} from './judged.js'
import type {Doubt} from './resolved.js'

/** More than this many would not be read. */
const mostDoubts = 8
const leastChance = 0.01

/**
 * The passages that leave and are likeliest to be rules, in source order. `isDecided` is true of text that stays or is
 * waived. After an agent, they are only what it let go and the offline judge takes for a rule.
 */
export function doubtsIn(
  sources: JudgedSource[],
  isDecided: (fragment: Fragment) => boolean,
  isOffline: boolean
): Doubt[] {
  const suspects = sources.flatMap((source) =>
    source.judgement.statements
      .filter(({fragment}) => !isDecided(fragment))
      .map((statement) => ({source, statement, chance: statement.chances.guardrail + statement.chances.convention / 4}))
      .filter(({chance}) => chance >= leastChance)
  )
  const doubts = new Map<Passage, Doubt>()
  for (const {source, statement} of suspects.sort((a, b) => b.chance - a.chance)) {
    if (!statement.isRule && (!isOffline || doubts.size >= mostDoubts)) continue
    const passage = source.document.passagesAt
      .get(statement.fragment)
      ?.find(({fragments}) => !fragments.every(isDecided))
    if (passage && !doubts.has(passage)) doubts.set(passage, {source, passage, text: statement.text})
  }
  return [...doubts.values()].sort(
    (a, b) => sources.indexOf(a.source) - sources.indexOf(b.source) || a.passage.line - b.passage.line
  )
}
