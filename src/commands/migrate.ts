import {exposeSkills} from '../../transforms/expose-skills.js'
import {copyLicence} from '../../transforms/licence.js'
import {splitSources} from '../../transforms/split.js'
import {noScriptsMarker} from '../document/index-lines.js'
import {addFiles, type Draft} from '../edits/draft.js'
import {chooseClients} from '../layout/clients.js'
import type {Package, Step} from '../layout/sources.js'
import {judgePackage, type JudgedPackage} from '../plan/judged.js'
import type {Options, Plan} from '../plan/plan.js'
import {proposePlan, type Proposal} from '../plan/propose.js'
import {resolvePlan} from '../plan/resolve.js'
import type {ResolvedPlan} from '../plan/resolved.js'
import {makeReport} from '../report/make-report.js'
import type {Report} from '../report/report.js'
import {describeTypos} from '../report/typos.js'
import {syncIndex} from '../upkeep/sync-index.js'
import {verify} from '../verify/verify.js'
import {fileAt, sameContent, type Snapshot} from '../workspace/snapshot.js'
import type {Verified} from '../workspace/verified.js'
import {fitBudget} from './budget.js'
import {addHooks, findGuards} from './hooks.js'
import {readPackage} from './read.js'

/** A verified migration of one package. Nothing has been written. */
export interface Migration extends Verified {
  report: Report
}

export interface RunOptions extends Options {
  /** The report will not show the hooks that `--hooks` would install, so they need not be worked out. */
  hidesHooks?: boolean
  /** The packages around it are being migrated too. */
  inBatch?: boolean
}

/** Who chooses what moves: the offline judge, an agent's answer or an edited plan. The wizard is a fourth. */
export type Planner = (judged: JudgedPackage, options: Options) => Proposal

export const planOffline: Planner = (judged, options) => fitBudget(judged, proposePlan(judged, options), options)

/** A package that has been read and judged, with a plan for it. */
export interface PlannedPackage {
  judged: JudgedPackage
  proposal: Proposal
  options: RunOptions
}

/** The first steps, for one folder or file: read, judge and plan. An earlier run's `--no-scripts` still holds. */
export function planPackage(
  snapshot: Snapshot,
  target: string,
  given: RunOptions,
  planner: Planner = planOffline
): PlannedPackage {
  const judged = judgePackage(readPackage(snapshot, target, given))
  const isWithoutScripts = judged.sources.some(({text}) => text.includes(noScriptsMarker))
  const options = isWithoutScripts ? {...given, scripts: given.scripts ?? false} : given
  return {judged, proposal: planner(judged, options), options}
}

/** The whole way: plan, and carry the plan out. */
export function migratePackage(...request: Parameters<typeof planPackage>): Migration {
  const {judged, proposal, options} = planPackage(...request)
  return carryOut(judged, proposal, options).migration
}

/** The steps from a plan on, which the wizard takes again after each edit. Each adds to one draft, which is verified once. */
export function carryOut(
  judged: JudgedPackage,
  proposal: Proposal,
  options: RunOptions
): {resolved: ResolvedPlan; migration: Migration} {
  const {plan, isChosen = false, reason} = proposal
  const {upkeep, layout} = judged
  const resolved = resolvePlan(judged, plan, options, isChosen)
  const split = splitSources(judged, resolved)
  const shown = showToClients(judged, resolved, isWorthWriting(judged, plan, split) ? split : upkeep.draft)
  const index = syncIndex(shown.draft, layout, upkeep.clients.length > 0)
  const hooks = plan.options.hooks || !options.hidesHooks ? findGuards(judged, index.draft) : []
  const draft = copyLicence(addHooks(judged, index.draft, plan.options.hooks ? hooks : [], plan.options), judged)
  const verified = verify(draft, 'Put <!-- skillshift: keep --> below the heading of that section', {
    roots: [...layout.roots, ...layout.companions],
    rules: resolved.kept.map(({source, rule}) => source.locate(rule.line)).map(({file, line}) => ({path: file, line}))
  })
  const outcome = {
    changes: verified.changes,
    after: draft.after,
    anchors: split.anchors,
    hooks,
    reason,
    inBatch: options.inBatch ?? false
  }
  const report = makeReport(judged, resolved, outcome, options.budget)
  const notes = [
    ...upkeep.notes,
    ...proposal.notes,
    ...report.notes,
    ...shown.notes,
    ...index.notes,
    ...describeTypos(judged)
  ]
  return {resolved, migration: {...verified, report: {...report, notes}}}
}

/** A file that has nothing to move is left as it is, and so gets no bridge unless one was asked for. */
function isWorthWriting(
  {afterBridge, upkeep}: Package,
  {options: {bridge = 'none', agents = []}}: Plan,
  split: Draft
): boolean {
  const hasMoved = split.changes.some(({path, after}) => !sameContent(afterBridge.entry(path), after))
  return hasMoved || upkeep.draft.changes.length > 0 || bridge !== 'none' || agents.some((id) => id !== 'claude')
}

/** Links the skills and the root to where the other clients look. */
function showToClients(read: Package, {plan, moves}: ResolvedPlan, draft: Draft): Step {
  const {folder, store, roots} = read.layout
  const [{agents}, root] = [plan.options, roots.at(read.layout.secondRoot ? -1 : 0)]
  const isWanted = root !== undefined && (moves.length > 0 || read.upkeep.clients.length > 0 || agents)
  const all = isWanted ? exposeSkills(draft.after, {folder, store, root}, chooseClients(read, agents)) : []
  const refused = all.filter(({after}) => after?.type === 'link' && !draft.after.canLink())
  const message =
    'This link for another client was left out, since this machine allows none. The index still gives each path. On Windows, turn on Developer Mode, then run the command again with --agents.'
  const extended = all.filter(({path, before}) => before?.type === 'file' && fileAt(read.beforeRun, path))
  const loads = 'This now loads the root too, so that its client finds the skills. Its requests grow by the root.'
  return {
    draft: addFiles(
      draft,
      all.filter((change) => !refused.includes(change))
    ),
    notes: [
      ...refused.map(({path}) => ({file: path, message})),
      ...extended.map(({path}) => ({file: path, message: loads}))
    ]
  }
}
