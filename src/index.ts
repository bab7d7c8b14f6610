import {migrationByPlan, openProject, prepareMigration, proposeProjectPlan} from './commands/project.js'
import type {Options, Plan} from './plan/plan.js'
import {readPlan} from './plan/schema.js'
import type {Report} from './report/report.js'
import {makeRunReport} from './report/report.js'
import {findProjectToChange} from './workspace/project.js'
import {undoLastRun, type UndoOptions, type UndoResult} from './workspace/undo.js'
import {writeChanges} from './workspace/write.js'

export {Refusal} from './refusal.js'
export type {Options, Plan, Report, UndoResult}

/** Proposes a plan for a folder or a Markdown file. Options override the project's config. Writes nothing. */
export function plan(path: string, options: Options = {}): Plan {
  return JSON.parse(JSON.stringify(proposeProjectPlan(openProject(path), options))) as Plan
}

/**
 * Migrates a folder or a Markdown file, as proposed or as `options.plan` says. With `dryRun` it only reports.
 * Throws a `Refusal`, having written nothing, on input that it will not act on.
 */
export function migrate(path: string, options: Options & {plan?: Plan; dryRun?: boolean} = {}): Report {
  const {plan: edited, dryRun, ...given} = options
  const opened = openProject(path)
  const migration = edited
    ? migrationByPlan(opened, given, readPlan(JSON.stringify(edited), 'plan'))
    : prepareMigration(opened, given)
  if (!dryRun) writeChanges(opened.project, migration, makeRunReport(migration.report))
  return migration.report
}

/** Reverts the last migration of the project that holds `path`; undefined if there is none. `force` discards later edits. */
export function undo(path: string, options: UndoOptions = {}): UndoResult | undefined {
  return undoLastRun(findProjectToChange(path), options)
}
