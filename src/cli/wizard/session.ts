import type {Draft} from '../../migration/draft.js'
import {followPlan} from '../../migration/follow-plan.js'
import {finish, type Migration} from '../../migration/migrate.js'
import {settle} from '../../migration/settle.js'
import {surveyOf, type Site} from '../../migration/survey.js'
import type {Options, Plan} from '../../plan/plan.js'
import type {Snapshot} from '../../workspace/snapshot.js'

/** The user's choices so far, verified. An edit makes a new session or throws a refusal. */
export interface Session {
  site: Site
  options: Options
  proposal: Draft
  draft: Draft
  migration: Migration
  /** The session before the last edit. */
  previous?: Session
}

export function startSession(snapshot: Snapshot, target: string, options: Options): Session {
  const site = surveyOf(snapshot, target, options.bridge)
  const proposal = settle(site, options)
  return {site, options, proposal, draft: proposal, migration: finish(site, proposal, options.budget)}
}

export function revise(session: Session, edit: Partial<Plan>): Session {
  const {site, options, proposal} = session
  const draft = followPlan(site, {...session.draft.plan, ...edit}, options, proposal)
  return {...session, draft, migration: finish(site, draft, options.budget), previous: session}
}

function outlineOf({sources}: Site): string {
  return JSON.stringify(sources.flatMap(({name, document}) => document.sections.map(({path}) => [name, ...path])))
}

/** Another bridge can merge two files or part them, and the edits are then about sections that are gone. */
export function withOptions(session: Session, changed: Options): {session: Session; notice?: string} {
  const {site, draft, proposal} = session
  const fresh = startSession(site.snapshot, site.target, {...session.options, ...changed})
  if (draft === proposal) return {session: {...fresh, previous: session}}
  if (outlineOf(fresh.site) !== outlineOf(site)) {
    const notice = 'This bridge changes which sections there are, so the proposal is new. Undo brings your edits back.'
    return {session: {...fresh, previous: session}, notice}
  }
  const {sections, imports} = draft.plan
  return {session: {...revise(fresh, {sections, imports}), previous: session}}
}
