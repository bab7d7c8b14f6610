import {applyPlan} from '../../transforms/apply.js'
import {combineChanges} from '../../transforms/change.js'
import {exposeSkills} from '../../transforms/expose-skills.js'
import {clientsFor} from '../layout/clients.js'
import type {Package} from '../layout/sources.js'
import type {Note} from '../note.js'
import {judgePackage, type JudgedPackage} from '../plan/judged.js'
import type {Options, Plan} from '../plan/plan.js'
import {proposePlan} from '../plan/propose.js'
import {resolvePlan} from '../plan/resolve.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {reportOf, type Report} from '../report/report.js'
import {verifyOrThrow} from '../verify/verify.js'
import {withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {flowsOf, refuseBlockedPaths, type Flow} from './guards.js'
import {hooksOf} from './hooks.js'
import {fitBudget, guardrailsCut} from './limits.js'
import {readPackage} from './read.js'

/** A verified migration of one package. Nothing has been written. */
export interface Migration {
  report: Report
  changes: Change[]
  /** Still to be checked against .gitignore, which a batch does for all its packages at once. */
  flows: Flow[]
}

/** A plan, with what the user should know of how it was made. */
export interface Proposal {
  plan: Plan
  notes: Note[]
}

/** Who chooses what moves: the offline judge, an agent's answer or an edited plan. The wizard is a fourth. */
export type Planner = (judged: JudgedPackage, options: Options) => Proposal

export const planOffline: Planner = (judged, options) => ({
  plan: fitBudget(judged, proposePlan(judged, options), options),
  notes: []
})

/** The whole way, for one folder or file. Each step runs once. */
export function migratePackage(
  snapshot: Snapshot,
  target: string,
  options: Options,
  planner: Planner = planOffline
): Migration {
  const read = readPackage(snapshot, target, options.bridge)
  const judged = judgePackage(read)
  const proposal = planner(judged, options)
  return carryOut(judged, proposal, options).migration
}

/** The steps from a plan on, which the wizard takes again after each edit. */
export function carryOut(
  judged: JudgedPackage,
  {plan, notes}: Proposal,
  options: Options,
  inBatch: boolean = false
): {resolved: ResolvedPlan; migration: Migration} {
  const {snapshot} = judged
  const resolved = resolvePlan(judged, plan, options, guardrailsCut(judged, plan, options))
  const {changes: moves, anchors} = applyPlan(judged, resolved)
  const moved = withChanges(snapshot, moves)
  const {hooks, installed} = hooksOf(judged, resolved, moved)
  const changes = combineChanges(snapshot, [...moves, ...showToClients(judged, resolved, moved), ...installed])
  refuseBlockedPaths(snapshot, changes)
  verifyOrThrow(judged, resolved, changes)
  const report = reportOf(
    judged,
    resolved,
    {changes, after: withChanges(snapshot, changes), anchors, hooks, inBatch},
    options.budget
  )
  const flows = moves.length > 0 ? flowsOf(judged, resolved.moves) : []
  return {resolved, migration: {report: {...report, notes: [...notes, ...report.notes]}, changes, flows}}
}

function showToClients(read: Package, {plan, moves}: ResolvedPlan, moved: Snapshot): Change[] {
  const {
    folder,
    store,
    roots: [root]
  } = read.layout
  const {agents} = plan.options
  return root !== undefined && (moves.length > 0 || agents)
    ? exposeSkills(moved, {folder, store, root}, clientsFor(read, agents))
    : []
}
