import {isatty} from 'node:tty'
import {setFlagsFromString} from 'node:v8'
import type {Inquiry, Spent} from '../../assist/ask.js'
import {computePayoff, type Assumptions} from '../../audit/cost.js'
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
import {makeRunReport} from '../../report/run.js'
import {mistyped} from '../../nearest.js'
import {Refusal} from '../../refusal.js'
import {readNamedFile} from '../../workspace/disk.js'
import type {Project} from '../../workspace/project.js'
import {writeChanges} from '../../workspace/write.js'
import {isAssisted, refuseIdleFlags} from '../assist/flags.js'
import {resolveAssumptions} from '../audit/payoff.js'
import {print, printJson} from '../terminal.js'
import type {MigrateFlags} from './commands.js'
import {drawDiff} from './diff.js'
import {describeEnding, chooseFormat, nextLines, readRunOptions, shouldWrite, undoPathOf} from './mode.js'
import {formatPatch} from './patch.js'
import {reportLines, rooms} from './text.js'

/** Who judges, if the offline judge does not. */
interface Judge {
  planner?: Planner
  inquiry?: Inquiry
}

/** zod is slow to load, so only a run with an answer or a plan does. */
async function judgeFor({snapshot, project}: OpenProject, flags: MigrateFlags): Promise<Judge> {
  const {answer} = flags
  if (isAssisted(flags)) {
    const {consultOn, openInquiry} = await import('../assist/consult.js')
    const inquiry = openInquiry(flags)
    const given = await consultOn(inquiry, snapshot, project.target, readRunOptions(flags))
    return {planner: planByAnswer(given, inquiry.agent.label), inquiry}
  }
  refuseIdleFlags(flags)
  if (answer === undefined) return {}
  const {readAnswer} = await import('../../plan/answer-schema.js')
  return {planner: planByAnswer(readAnswer(readNamedFile(answer), answer), 'answer', answer)}
}

export async function runPlan(path: string, flags: MigrateFlags): Promise<void> {
  const opened = openProject(path)
  printJson(planFor(opened, readRunOptions(flags), (await judgeFor(opened, flags)).planner))
}

async function followPlanFile(opened: OpenProject, options: Options, file: string): Promise<Migration> {
  const {readPlan} = await import('../../plan/schema.js')
  return migrationByPlan(opened, options, readPlan(readNamedFile(file), file), file)
}

async function show(
  {report, changes}: Migration,
  flags: MigrateFlags,
  assumptions: Assumptions,
  project: Project,
  assist?: Spent
): Promise<void> {
  const written = shouldWrite(flags)
  const format = chooseFormat(flags)
  if (format === 'patch') process.stdout.write(formatPatch(changes))
  else if (format === 'json')
    printJson({
      version: 1,
      written: written && changes.length > 0,
      ...report,
      payoff: computePayoff({...report.tokens, skillTokens: report.skills.map(({tokens}) => tokens)}, assumptions),
      assist
    })
  else if (format === 'markdown') print((await import('./markdown.js')).describeRun(project, makeRunReport(report)))
  else {
    const closing = describeEnding(changes.length, written, written ? undoPathOf(project) : '')
    const diff = format === 'summary' || written ? [] : drawDiff(changes)
    const next = format === 'summary' && !written && changes.length > 0 ? nextLines(flags) : []
    print(
      [...diff, ...reportLines(report, format === 'summary' ? rooms.summary : rooms.screen), closing, ...next].join(
        '\n'
      )
    )
  }
}

function isInteractive({yes, dryRun, patch, summary, plan, answer, json, format}: MigrateFlags): boolean {
  const hasTerminal = isatty(0) && isatty(1) && process.env.TERM !== 'dumb'
  return hasTerminal && [yes, dryRun, patch, summary, plan, answer, json, format].every((flag) => flag === undefined)
}

/** `migrate` is the default command, so a mistyped command arrives as a path. */
function openOrSuggest(path: string): OpenProject {
  try {
    return openProject(path)
  } catch (error) {
    const meant = mistyped(path, [
      'migrate',
      'plan',
      'brief',
      'restore',
      'undo',
      'audit',
      'check',
      'evals',
      'usage',
      'help'
    ])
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
  // For a very large file, the heap would otherwise grow to several times what it holds before it is swept.
  setFlagsFromString('--heap-growing-percent=25')
  const options = readRunOptions(flags)
  const assumptions = resolveAssumptions(flags, readConfig(opened.snapshot, opened.project.target).cost)
  if (isInteractive(flags)) {
    const {runWizard} = await import('../wizard/run.js')
    return runWizard(opened.snapshot, options, {project: opened.project, path, flags})
  }
  const {planner, inquiry} = await judgeFor(opened, flags)
  const migration = flags.plan
    ? await followPlanFile(opened, options, flags.plan)
    : migrationFor(opened, options, planner)
  if (shouldWrite(flags)) writeChanges(opened.project, migration, makeRunReport(migration.report))
  if (shouldWrite(flags) && inquiry && migration.changes.length > 0)
    (await import('../assist/consult.js')).markAllJudged(inquiry, opened.project, [opened.project.target], options)
  await show(migration, flags, assumptions, opened.project, inquiry?.spent)
}
