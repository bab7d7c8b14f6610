import {isatty} from 'node:tty'
import type {Assumptions} from '../../audit/cost.js'
import {readConfig} from '../../config/config.js'
import type {Migration, Planner} from '../../commands/migrate.js'
import {
  migrationByPlan,
  migrationFor,
  openProject,
  planByAnswer,
  planFor,
  type OpenProject
} from '../../commands/project.js'
import type {Options} from '../../plan/plan.js'
import {mistyped} from '../../nearest.js'
import {Refusal} from '../../refusal.js'
import {readNamedFile} from '../../workspace/disk.js'
import type {Project} from '../../workspace/project.js'
import {writeChanges} from '../../workspace/write.js'
import {assumptionsFrom} from '../audit/payoff.js'
import {print, printJson} from '../terminal.js'
import type {MigrateFlags} from './commands.js'
import {diffLines} from './diff.js'
import {closingLine, formatOf, optionsOf, shouldWrite, undoPathOf} from './mode.js'
import {patchOf} from './patch.js'
import {detailLines, payoffFor, summaryLines} from './text.js'

/** zod is slow to load, so only a run with an answer or a plan does. */
async function plannerFor({answer}: MigrateFlags): Promise<Planner | undefined> {
  if (answer === undefined) return undefined
  const {readAnswer} = await import('../../plan/answer-schema.js')
  return planByAnswer(readAnswer(readNamedFile(answer), answer), 'answer', answer)
}

export async function runPlan(path: string, flags: MigrateFlags): Promise<void> {
  printJson(planFor(openProject(path), optionsOf(flags), await plannerFor(flags)))
}

async function followPlanFile(opened: OpenProject, options: Options, file: string): Promise<Migration> {
  const {readPlan} = await import('../../plan/schema.js')
  return migrationByPlan(opened, options, readPlan(readNamedFile(file), file), file)
}

async function show(
  {report, changes}: Migration,
  flags: MigrateFlags,
  assumptions: Assumptions,
  project: Project
): Promise<void> {
  const written = shouldWrite(flags)
  const format = formatOf(flags)
  if (format === 'patch') process.stdout.write(patchOf(changes))
  else if (format === 'json')
    printJson({version: 1, written: written && changes.length > 0, ...report, payoff: payoffFor(report, assumptions)})
  else if (format === 'markdown') {
    const {pullRequestText} = await import('./markdown.js')
    print(pullRequestText({packages: [report], failures: [], aliases: [], repeats: [], notes: []}))
  } else {
    const closing = closingLine(changes.length, written, written ? undoPathOf(project) : '')
    const diff = written ? [] : diffLines(changes)
    print([...diff, ...detailLines(report), ...summaryLines(report, assumptions), closing].join('\n'))
  }
}

function isInteractive({yes, dryRun, patch, plan, answer, json, format}: MigrateFlags): boolean {
  const hasTerminal = isatty(0) && isatty(1) && process.env.TERM !== 'dumb'
  return hasTerminal && [yes, dryRun, patch, plan, answer, json, format].every((flag) => flag === undefined)
}

/** `migrate` is the default command, so a mistyped command arrives as a path. */
function openOrSuggest(path: string): OpenProject {
  try {
    return openProject(path)
  } catch (error) {
    const meant = mistyped(path, ['migrate', 'plan', 'undo', 'audit', 'check', 'evals', 'help'])
    if (!meant || !(error instanceof Refusal) || error.subject !== path || !/^[a-z]+$/.test(path)) throw error
    throw new Refusal(path, 'there is no such command, file or folder', `Did you mean \`skillshift ${meant}\`?`)
  }
}

export async function runMigrate(path: string, flags: MigrateFlags): Promise<void> {
  if (flags.patch && shouldWrite(flags))
    throw new Refusal('--patch', 'it only prints a patch', 'Use it with --dry-run, not --yes.')
  if (!flags.recursive && (flags.include ?? flags.exclude))
    throw new Refusal(flags.include ? '--include' : '--exclude', 'it chooses among packages', 'Add --recursive.')
  const opened = openOrSuggest(path)
  if (flags.recursive) return (await import('./run-batch.js')).runBatch(opened, flags)
  const options = optionsOf(flags)
  const assumptions = assumptionsFrom(flags, readConfig(opened.snapshot, opened.project.target).cost)
  if (isInteractive(flags))
    return (await import('../wizard/run.js')).runWizard(opened.snapshot, options, {
      project: opened.project,
      path,
      assumptions
    })
  const migration = flags.plan
    ? await followPlanFile(opened, options, flags.plan)
    : migrationFor(opened, options, await plannerFor(flags))
  if (shouldWrite(flags)) writeChanges(opened.project, migration.changes)
  await show(migration, flags, assumptions, opened.project)
}
