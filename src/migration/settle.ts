import type {Ruling, Verdict} from '../classify/classify.js'
import {sizes} from '../classify/weights.js'
import {familyOf, type Section} from '../document/sections.js'
import {decide, type Decision, type Rulings} from '../plan/decide.js'
import type {Options} from '../plan/plan.js'
import {proposePlan} from '../plan/propose.js'
import {withChanges} from '../workspace/snapshot.js'
import {draftOf, type Draft} from './draft.js'
import {surveyOf, type Site} from './survey.js'
import {largestBill} from './tokens.js'

const mostRounds = 12
/** What a skill's index line and listing entry usually cost, in tokens. */
const overhead = 60

/** The most movable of the sections that stay, enough of them to save `excess` tokens. */
function mostMovable(decisions: Decision[], excess: number): Verdict[] {
  const candidates = decisions
    .flatMap(({verdicts}) => verdicts)
    .filter(
      ({moves, isRuled, saving, tokens}) => !moves && !isRuled && saving >= sizes.paysAlone && saving > tokens / 2
    )
  const chosen: Verdict[] = []
  let left = excess
  for (const verdict of candidates.sort((a, b) => b.score - a.score)) {
    if (left <= 0) break
    chosen.push(verdict)
    left -= verdict.saving - overhead
  }
  return chosen
}

/** For each section of the migrated sources, the section of today's that it was. */
export function originsOf(site: Site, {moves}: Draft, next: Site): Map<Section, Section> {
  const moved = new Set(moves.flatMap(({parts}) => parts.map(({section}) => section)))
  const isLeft = (section: Section): boolean =>
    familyOf(section).some(
      (member) =>
        (!moved.has(member) && (member.children.length === 0 || member.blocks.length > 1)) ||
        member.blocks.some(({pin}) => pin === 'import' || pin === 'region')
    )
  const origins = new Map<Section, Section>()
  for (const {path, document} of next.sources) {
    const left = site.sources.find((source) => source.path === path)?.document.sections.filter(isLeft) ?? []
    let from = 0
    for (const section of document.sections) {
      let at = from
      while (at < left.length && left[at]?.title !== section.title) at++
      if (left[at]) origins.set(section, left[at] as Section)
      if (left[at]) from = at + 1
    }
  }
  return origins
}

/** Makes today's section do what a second run would do with it, or what the budget asks. */
function rulingFor({moves, reasons, confidence, members}: Verdict, origin: Section, budget?: number): Ruling {
  const ownTextOnly = members.length === 1 && origin.children.length > 0
  return moves
    ? {decision: 'move', reason: reasons.join(', '), confidence, ownTextOnly}
    : {decision: 'move', reason: `is the next to go under a budget of ${budget}`, ownTextOnly}
}

/**
 * The proposal for a package. What a second run would move is moved at once, so that a second run changes nothing;
 * so is what it takes to meet the budget.
 */
export function settle(site: Site, options: Options, given: Rulings = new Map()): Draft {
  const rulings = new Map(given)
  for (let round = 1; ; round++) {
    const draft = draftOf(site, proposePlan(site, decide(site, options, rulings), options))
    if (round === mostRounds || (draft.changes.length === 0 && options.budget === undefined)) return draft
    const after = withChanges(site.snapshot, draft.changes)
    const next = surveyOf(after, site.target, options.bridge)
    const decisions = decide(next, options, new Map())
    const again = decisions.flatMap(({groups}) => groups.flat())
    const excess =
      options.budget === undefined || again.length > 0 ? 0 : largestBill(site, after, options.agents) - options.budget
    const origins = originsOf(site, draft, next)
    let hasChanged = false
    for (const verdict of [...again, ...mostMovable(decisions, excess)]) {
      const origin = origins.get(verdict.section)
      if (!origin) continue
      const ruling = rulingFor(verdict, origin, options.budget)
      const earlier = rulings.get(origin)
      // A section whose own text has gone may be followed by what is left below it.
      if (earlier && !(earlier.decision === 'move' && earlier.ownTextOnly && !ruling.ownTextOnly)) continue
      rulings.set(origin, ruling)
      hasChanged = true
    }
    if (!hasChanged) return draft
  }
}
