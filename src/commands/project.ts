import {pickDefined} from '../collections.js'
import {checkAnswer, type Answer} from '../plan/answer.js'
import {checkPlan} from '../plan/check.js'
import {planFromAnswer} from '../plan/follow-answer.js'
import {planOptionKeys, type Options, type Plan} from '../plan/plan.js'
import {Refusal} from '../refusal.js'
import {takeSnapshot} from '../workspace/disk.js'
import {refuseLossyFlows} from '../workspace/flows.js'
import {findProjectToChange, type Project} from '../workspace/project.js'
import {kindAt, type Snapshot} from '../workspace/snapshot.js'
import {refuseIfInterrupted} from '../workspace/write.js'
import {fitBudget} from './budget.js'
import {migratePackage, planPackage, type Migration, type Planner, type RunOptions} from './migrate.js'
import {resolveOptions} from './options.js'

export interface OpenProject {
  project: Project
  snapshot: Snapshot
}

export function openProject(path: string): OpenProject {
  const project = findProjectToChange(path)
  refuseIfInterrupted(project)
  return {project, snapshot: takeSnapshot(project)}
}

/** `judge` is whose answer it is, for the report. `subject` is what an error calls it. */
export function planByAnswer(answer: Answer, judge: string = 'answer', subject: string = judge): Planner {
  return (judged, options) => {
    checkAnswer(answer, judged, subject)
    return fitBudget(judged, planFromAnswer(judged, answer, options, judge), options)
  }
}

export function proposeProjectPlan(
  {project: {target}, snapshot}: OpenProject,
  given: Options,
  planner?: Planner
): Plan {
  return planPackage(snapshot, target, resolveOptions(snapshot, target, given), planner).proposal.plan
}

/** A verified migration. Nothing is written. */
export function prepareMigration(
  {project: {target}, snapshot}: OpenProject,
  given: Options,
  planner?: Planner
): Migration {
  const migration = migratePackage(snapshot, target, resolveOptions(snapshot, target, given), planner)
  refuseLossyFlows(snapshot, migration.flows)
  return migration
}

/** The same, as an edited plan says. `fileName` is the plan's, if it has one. */
export function migrationByPlan(
  {snapshot}: OpenProject,
  given: RunOptions,
  written: Plan,
  fileName?: string
): Migration {
  const target = written.target.replaceAll('\\', '/').replace(/^\.(?:\/|$)|\/$/g, '')
  if (!kindAt(snapshot, target)) {
    const fix = 'Run the command in the project that the plan was made in.'
    throw new Refusal(fileName ? `${fileName}: target` : 'target', `there is no ${target} in this project`, fix)
  }
  const plan = {...written, options: {...written.options, ...pickDefined(given, planOptionKeys)}}
  const options = {
    ...resolveOptions(snapshot, target, {}),
    ...plan.options,
    bridge: plan.options.bridge,
    skillsDir: plan.options.skillsDir,
    budget: undefined,
    hidesHooks: given.hidesHooks
  }
  const migration = migratePackage(snapshot, target, options, (judged) => {
    checkPlan(judged, plan, fileName)
    return {plan, notes: [], isChosen: true}
  })
  refuseLossyFlows(snapshot, migration.flows)
  return migration
}
