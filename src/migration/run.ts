import type {Options, Plan} from '../plan/plan.js'
import {Refusal} from '../refusal.js'
import {takeSnapshot} from '../workspace/disk.js'
import {findProject, type Project} from '../workspace/project.js'
import {kindAt, type Snapshot} from '../workspace/snapshot.js'
import {refuseIfInterrupted} from '../workspace/write.js'
import {followPlan, refuseStalePlan} from './follow-plan.js'
import {refuseIgnoredFlows} from './guards.js'
import {finish, migratePackage, type Migration} from './migrate.js'
import {optionsFor, withoutUndefined} from './options.js'
import {settle} from './settle.js'
import {surveyOf} from './survey.js'

export interface OpenProject {
  project: Project
  snapshot: Snapshot
}

export function openProject(path: string): OpenProject {
  const project = findProject(path)
  refuseIfInterrupted(project)
  return {project, snapshot: takeSnapshot(project)}
}

export function planFor({project: {target}, snapshot}: OpenProject, given: Options): Plan {
  const options = optionsFor(snapshot, target, given)
  return settle(surveyOf(snapshot, target, options.bridge), options).plan
}

function migrateByPlan(snapshot: Snapshot, written: Plan, given: Options): Migration {
  const target = written.target.replaceAll('\\', '/').replace(/^\.(?:\/|$)|\/$/g, '')
  if (!kindAt(snapshot, target))
    throw new Refusal(
      'target',
      `there is no ${target} in this project`,
      'Run the command in the project that the plan was made in.'
    )
  const {bridge, agents, scripts, hooks, canary} = given
  const plan = {
    ...written,
    options: {...written.options, ...withoutUndefined({bridge, agents, scripts, hooks, canary})}
  }
  const site = surveyOf(snapshot, target, plan.options.bridge)
  refuseStalePlan(site, plan)
  return finish(site, followPlan(site, plan, optionsFor(snapshot, target, {})))
}

/** A verified migration, as proposed or as a plan says. Nothing is written. */
export function migrationFor({project: {target}, snapshot}: OpenProject, given: Options, plan?: Plan): Migration {
  const migration = plan
    ? migrateByPlan(snapshot, plan, given)
    : migratePackage(snapshot, target, optionsFor(snapshot, target, given))
  refuseIgnoredFlows(snapshot, migration.flows)
  return migration
}
