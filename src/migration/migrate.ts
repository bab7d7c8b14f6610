import {exposeSkills} from '../../transforms/expose-skills.js'
import {unique} from '../collections.js'
import type {Options} from '../plan/plan.js'
import {Refusal} from '../refusal.js'
import {runtimes} from '../runtimes/runtimes.js'
import {verify} from '../verify/verify.js'
import {withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {combine, type Draft} from './draft.js'
import {refuseBlockedPaths, type Flow} from './guards.js'
import {hooksOf} from './hooks.js'
import {reportOf, type Report} from './report.js'
import {settle} from './settle.js'
import {clientsFor, surveyOf, type Site} from './survey.js'

/** A verified migration of one package. Nothing has been written. */
export interface Migration {
  report: Report
  changes: Change[]
  /** Still to be checked against .gitignore, which a batch does for all its packages at once. */
  flows: Flow[]
}

function refuseBrokenPromises({snapshot, layout}: Site, {changes, plan}: Draft): void {
  const {folder, bridge, roots, companions} = layout
  const entries = unique([...(bridge ? [bridge.claudePath] : []), ...companions, ...roots])
  const claim = {folder, entries, changed: changes.map(({path}) => path), waivers: plan.waivers}
  const [failure] = changes.length > 0 ? verify(snapshot, withChanges(snapshot, changes), claim) : []
  if (!failure) return
  const fix =
    'Nothing was written. Put <!-- skillshift: keep --> below the heading of that section, and please report this as a bug.'
  throw new Refusal(
    failure.line ? `${failure.file}:${failure.line}` : failure.file,
    `verification failed: ${failure.message}`,
    fix
  )
}

function flowsOf({layout, inputs}: Site, {moves, changes}: Draft): Flow[] {
  const {claude, agents} = layout.bridge ?? {}
  const root = layout.roots[0] ?? ''
  const isInput = (path: string): boolean => inputs.some((input) => input.path === path)
  const bridged = claude && !claude.stays && changes.length > 0 ? [{from: claude.path, to: agents?.path ?? root}] : []
  const moved = moves.flatMap(({parts, path}) =>
    unique(parts.map(({source}) => (isInput(source.path) ? source.path : source.name))).map((from) => ({
      from,
      to: path
    }))
  )
  return [...bridged, ...moved]
}

/** Verifies a draft, and adds what the clients and hooks need. */
export function finish(site: Site, draft: Draft, budget?: number): Migration {
  const {snapshot, layout} = site
  refuseBrokenPromises(site, draft)
  const moved = withChanges(snapshot, draft.changes)
  const {agents} = draft.options
  const clients = clientsFor(site, agents)
  const [root] = layout.roots
  const isExposed = root !== undefined && (draft.moves.length > 0 || agents !== undefined)
  const exposure = isExposed ? exposeSkills(moved, {folder: layout.folder, store: layout.store, root}, clients) : []
  const {hooks, installed} = hooksOf(site, draft, moved)
  const changes = combine(site, [...draft.changes, ...exposure, ...installed])
  refuseBlockedPaths(snapshot, changes)
  const limited = runtimes.filter(
    (runtime) => runtime.id === 'claude' || runtime.id === 'codex' || clients.includes(runtime)
  )
  const report = reportOf(site, draft, {
    after: withChanges(snapshot, changes),
    changes,
    hooks,
    clients: limited,
    budget
  })
  return {report, changes, flows: flowsOf(site, draft)}
}

/** The proposed migration of a folder or a file. */
export function migratePackage(snapshot: Snapshot, target: string, options: Options): Migration {
  const site = surveyOf(snapshot, target, options.bridge)
  return finish(site, settle(site, options), options.budget)
}
