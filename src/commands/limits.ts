// Two choices depend on the size of the result. Each is made from one trial, and only where its limit is in reach.
import {applyPlan} from '../../transforms/apply.js'
import {cutsOf} from '../audit/bill.js'
import {sum} from '../collections.js'
import {normalize} from '../document/endings.js'
import type {Passage} from '../document/passages.js'
import {clientsFor} from '../layout/clients.js'
import {moveMore} from '../plan/budget.js'
import {ownSources, type JudgedPackage} from '../plan/judged.js'
import type {Options, Plan} from '../plan/plan.js'
import {resolvePlan} from '../plan/resolve.js'
import {largestBill} from '../report/bills.js'
import {skillLimits} from '../runtimes/skill-spec.js'
import {countTokens} from '../tokens/count.js'
import {followSkills} from '../upkeep/index-lines.js'
import {fileAt, withChanges, type Snapshot} from '../workspace/snapshot.js'

function tryOut(judged: JudgedPackage, plan: Plan, options: Options): Snapshot {
  const moved = withChanges(judged.snapshot, applyPlan(judged, resolvePlan(judged, plan, options)).changes)
  return withChanges(moved, followSkills(moved, judged.layout).changes)
}

/** The tokens at which a SKILL.md is safely within both of its limits. */
function skillBudget({layout, sources: [root]}: JudgedPackage): number | undefined {
  if (layout.kind !== 'skill' || !root) return undefined
  const perLine = countTokens(root.text) / root.text.split('\n').length
  return Math.floor(0.85 * Math.min(skillLimits.tokens, skillLimits.lines * perLine))
}

/** The plan with as much more moved as the budget asks. */
export function fitBudget(judged: JudgedPackage, plan: Plan, options: Options): Plan {
  const budget = options.budget ?? skillBudget(judged)
  if (budget === undefined) return plan
  const excess = largestBill(judged, tryOut(judged, plan, options), options.agents) - budget
  return excess > 0 ? moveMore(judged, plan, {...options, budget}, excess) : plan
}

/** The guardrails that a client in use would still cut from the root, and those that repeating them would push out. */
export function guardrailsCut(judged: JudgedPackage, plan: Plan, options: Options): Set<Passage> {
  const {bridged, layout} = judged
  const clients = clientsFor(judged, plan.options.agents).filter(
    (client) => cutsOf(bridged, client, layout.folder).length > 0
  )
  if (clients.length === 0 || plan.sections.every(({destination}) => destination === 'root')) return new Set()
  const after = tryOut(judged, plan, options)
  const cuts = clients.flatMap((client) => cutsOf(after, client, layout.folder))
  const passages = ownSources(judged).flatMap(({path, document, judgement}) => {
    const line = Math.min(...cuts.filter((cut) => cut.path === path).map((cut) => cut.line))
    const guardrails = judgement.statements.filter(({isHazard, chances}) => isHazard || chances.guardrail >= 0.3)
    const all = guardrails.flatMap(({fragment}) => document.passagesAt.get(fragment) ?? [])
    const text = normalize(fileAt(after, path)?.text ?? '')
    const start = text.split('\n', Math.min(line, text.length) - 1).join('\n').length
    const placeOf = ({fragments}: Passage): number =>
      text.lastIndexOf(
        fragments
          .at(-1)
          ?.text.replace(/^\s*\d+[.)] +/, '')
          .split(/\n|\]\(/)[0] ?? ''
      )
    const room = 2 * sum(all.flatMap(({fragments}) => fragments).map((fragment) => fragment.text.length))
    return all.some((passage) => placeOf(passage) >= start)
      ? all.filter((passage) => placeOf(passage) >= Math.max(0, start - room))
      : []
  })
  return new Set(passages)
}
