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
import {typoNotes} from '../report/typos.js'
import {followSkills} from '../upkeep/index-lines.js'
import {verifyOrThrow} from '../verify/verify.js'
import {fileAt, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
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
  const read = readPackage(snapshot, target, options)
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
  const {original, upkeep, snapshot, layout} = judged
  const resolved = resolvePlan(judged, plan, options, guardrailsCut(judged, plan, options))
  const {changes: moves, anchors} = applyPlan(judged, resolved)
  const moved = withChanges(snapshot, moves)
  const {hooks, installed} = hooksOf(judged, resolved, moved)
  const shown = showToClients(judged, resolved, moved)
  const split = combineChanges(snapshot, [...moves, ...shown.changes, ...installed])
  refuseBlockedPaths(snapshot, split)
  verifyOrThrow(judged, resolved, split)
  const index = followSkills(withChanges(snapshot, split), layout, upkeep.clients.length > 0)
  const changes = safelyOrdered(judged, [...upkeep.changes, ...split, ...index.changes])
  const outcome = {changes, after: withChanges(original, changes), anchors, hooks, inBatch}
  const report = reportOf(judged, resolved, outcome, options.budget)
  const flows = moves.length + upkeep.changes.length > 0 ? flowsOf(judged, resolved.moves, moves) : []
  const allNotes = [...upkeep.notes, ...notes, ...report.notes, ...shown.notes, ...index.notes, ...typoNotes(judged)]
  return {resolved, migration: {report: {...report, notes: allNotes}, changes, flows}}
}

/** Files that only receive text come first and deletions last, so that at each moment all text is in some file. */
function safelyOrdered({original, upkeep, sources, inputs}: Package, changes: Change[]): Change[] {
  const giving = new Set([...sources, ...inputs].map(({path}) => path))
  const rankOf = ({path, before, after}: Change): number => (!after ? 2 : before && giving.has(path) ? 1 : 0)
  const combined = combineChanges(original, changes)
  return upkeep.changes.length === 0 ? combined : combined.toSorted((a, b) => rankOf(a) - rankOf(b))
}

function showToClients(
  read: Package,
  {plan, moves}: ResolvedPlan,
  moved: Snapshot
): {changes: Change[]; notes: Note[]} {
  const {folder, store, roots} = read.layout
  const [{agents}, [root]] = [plan.options, roots]
  const isWanted = root !== undefined && (moves.length > 0 || read.upkeep.clients.length > 0 || agents)
  const all = isWanted ? exposeSkills(moved, {folder, store, root}, clientsFor(read, agents)) : []
  const refused = all.filter(({after}) => after?.type === 'link' && !moved.canLink())
  const message =
    'This link for another client was left out, since this machine allows none. The index still gives each path. On Windows, turn on Developer Mode, then run the command again with --agents.'
  const extended = all.filter(({path, before}) => before?.type === 'file' && fileAt(read.original, path))
  const loads = 'This now loads the root too, so that its client finds the skills. Its requests grow by the root.'
  return {
    changes: all.filter((change) => !refused.includes(change)),
    notes: [
      ...refused.map(({path}) => ({file: path, message})),
      ...extended.map(({path}) => ({file: path, message: loads}))
    ]
  }
}
