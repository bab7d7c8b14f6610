import type {Inquiry} from '../../assist/ask.js'
import {carryOut, planOffline, type Migration, type Planner} from '../../commands/migrate.js'
import {readPackage} from '../../commands/read.js'
import {checkPlan} from '../../plan/check.js'
import {judgePackage, type JudgedPackage} from '../../plan/judged.js'
import type {Options, Plan} from '../../plan/plan.js'
import type {Proposal} from '../../plan/propose.js'
import type {ResolvedPlan} from '../../plan/resolved.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {rowsOf, type Row} from './rows.js'

/** The user's choices so far, verified. An edit makes a new session or throws a refusal. */
export interface Session {
  judged: JudgedPackage
  options: Options
  proposal: Proposal
  plan: Plan
  resolved: ResolvedPlan
  migration: Migration
  rows: Row[]
  /** With the agent that made the proposal, if one did. */
  inquiry?: Inquiry
  /** The session before the last edit. */
  previous?: Session
}

function withPlan(start: Pick<Session, 'judged' | 'options' | 'proposal'>, plan: Plan): Session {
  const {judged, options, proposal} = start
  const isChosen = proposal.isChosen ?? plan.sections !== proposal.plan.sections
  const {resolved, migration} = carryOut(judged, {...proposal, plan, isChosen}, options)
  return {...start, plan, resolved, migration, rows: rowsOf(judged, resolved)}
}

export function startSession(
  snapshot: Snapshot,
  target: string,
  options: Options,
  planner: Planner = planOffline
): Session {
  const judged = judgePackage(readPackage(snapshot, target, options))
  const proposal = planner(judged, options)
  return withPlan({judged, options, proposal}, proposal.plan)
}

export function revise(session: Session, edit: Partial<Plan>): Session {
  const plan = {...session.plan, ...edit}
  checkPlan(session.judged, plan)
  return {...withPlan(session, plan), inquiry: session.inquiry, previous: session}
}

function outlineOf({sources}: JudgedPackage): string {
  return JSON.stringify(sources.flatMap(({name, document}) => document.sections.map(({path}) => [name, ...path])))
}

/** Another bridge can merge two files or part them, and the edits are then about sections that are gone. */
export function withOptions(session: Session, changed: Options): {session: Session; notice?: string} {
  const {judged, plan, proposal} = session
  const options = {...session.options, ...changed}
  const fresh = startSession(judged.afterUpkeep, judged.target, options)
  if (plan === proposal.plan && plan.judge === undefined) return {session: {...fresh, previous: session}}
  if (outlineOf(fresh.judged) !== outlineOf(judged)) {
    const notice = 'This bridge changes which sections there are, so the proposal is new. Undo brings your edits back.'
    return {session: {...fresh, previous: session}, notice}
  }
  const edit = {...plan, options: fresh.plan.options, sources: fresh.plan.sources}
  return {
    session: {
      ...revise({...fresh, proposal, inquiry: session.inquiry}, edit),
      previous: session
    }
  }
}
