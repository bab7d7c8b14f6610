import type {Inquiry} from '../../assist/ask.js'
import {carryOut, planPackage, type Migration, type PlannedPackage} from '../../commands/migrate.js'
import {checkPlan} from '../../plan/check.js'
import {type JudgedPackage} from '../../plan/judged.js'
import {isAgentPlan, type Options, type Plan} from '../../plan/plan.js'
import type {ResolvedPlan} from '../../plan/resolved.js'
import {Refusal} from '../../refusal.js'
import {listRows, type Row} from './rows.js'

/** The user's choices so far, verified. An edit makes a new session or throws a refusal. */
export interface Session extends PlannedPackage {
  plan: Plan
  resolved: ResolvedPlan
  migration: Migration
  rows: Row[]
  /** The exchange with the agent that made the proposal, if one did. */
  inquiry?: Inquiry
  /** The session before the last edit. */
  previous?: Session
}

function tryPlan(start: PlannedPackage, plan: Plan): Session {
  const {judged, options, proposal} = start
  const isChosen = proposal.isChosen ?? plan.sections !== proposal.plan.sections
  const {resolved, migration} = carryOut(judged, {...proposal, plan, isChosen}, options)
  return {...start, plan, resolved, migration, rows: listRows(judged, resolved)}
}

export function startSession(...request: Parameters<typeof planPackage>): Session {
  const planned = planPackage(...request)
  return tryPlan(planned, planned.proposal.plan)
}

export function revisePlan(session: Session, edit: Partial<Plan>): Session {
  const plan = {...session.plan, ...edit}
  checkPlan(session.judged, plan)
  return {...tryPlan(session, plan), previous: session}
}

function outlineSections({sources}: JudgedPackage): string {
  return JSON.stringify(sources.flatMap(({name, document}) => document.sections.map(({path}) => [name, ...path])))
}

/** Another bridge can merge two files or part them, and the edits are then about sections that are gone. */
export function changeOptions(state: EditState, changed: Options): undefined {
  const {session: previous} = state
  const {judged, plan, proposal, inquiry} = previous
  const fresh = startSession(judged.afterUpkeep, judged.target, {...previous.options, ...changed})
  const hasEdits = plan !== proposal.plan || isAgentPlan(plan)
  const keepsEdits = hasEdits && outlineSections(fresh.judged) === outlineSections(judged)
  const {options, sources} = fresh.plan
  state.session = {
    ...(keepsEdits ? revisePlan({...fresh, proposal, inquiry}, {...plan, options, sources}) : fresh),
    previous
  }
  if (hasEdits && !keepsEdits)
    state.notice = 'This bridge changes which sections there are, so the proposal is new. Undo brings your edits back.'
}

/** What the screens share and change. */
export interface EditState {
  session: Session
  /** Why the last edit was not made. */
  notice?: string
}

/** The edited session, why there is none, or undefined when the user went back. */
export type EditResult = Session | string | undefined

/** Words a refusal for the screen. A plan's field means nothing to a user who has not seen the plan. */
export function describeRefusal(error: unknown): string {
  if (!(error instanceof Refusal)) throw error
  return /^(?:sections|imports|rules)\[/.test(error.subject) ? `Not changed: ${error.reason}.` : error.message
}

/** Takes the result of an edit into the state. A refusal becomes its notice. */
export function tryEdit(state: EditState, edit: () => EditResult): void {
  state.notice = undefined
  try {
    const result = edit()
    if (typeof result === 'string') state.notice = result
    else if (result) state.session = result
  } catch (error) {
    state.notice = describeRefusal(error)
  }
}
