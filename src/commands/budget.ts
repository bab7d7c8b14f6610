import {splitSources} from '../../transforms/split.js'
import {moveMore} from '../plan/budget.js'
import type {JudgedPackage} from '../plan/judged.js'
import type {Options} from '../plan/plan.js'
import type {Proposal} from '../plan/propose.js'
import {resolvePlan} from '../plan/resolve.js'
import {measureLargestBill} from '../report/bills.js'
import {skillLimits} from '../runtimes/skill-spec.js'
import {countTokens} from '../tokens/count.js'
import {syncIndex} from '../upkeep/sync-index.js'

/** The tokens at which a SKILL.md is safely within all its limits. */
function findSkillBudget({layout, sources: [root]}: JudgedPackage): number | undefined {
  if (layout.kind !== 'skill' || !root) return undefined
  const tokens = countTokens(root.text)
  const shares = [skillLimits.lines / root.text.split('\n').length, skillLimits.characters / root.text.length]
  return Math.floor(0.85 * Math.min(skillLimits.tokens, ...shares.map((share) => share * tokens)))
}

/** The proposal with as much more moved as the budget asks. What a move saves is estimated, so each round is tried. */
export function fitBudget(judged: JudgedPackage, proposal: Proposal, options: Options): Proposal {
  const budget = options.budget ?? findSkillBudget(judged)
  if (budget === undefined) return proposal
  const {draft} = syncIndex(splitSources(judged, resolvePlan(judged, proposal.plan, options, false)), judged.layout)
  const excess = measureLargestBill(judged, draft.after, options.agents) - budget
  const plan = excess > 0 ? moveMore(judged, proposal.plan, {...options, budget}, excess) : proposal.plan
  return plan === proposal.plan ? proposal : fitBudget(judged, {...proposal, plan}, options)
}
