import {isatty} from 'node:tty'
import {setFlagsFromString} from 'node:v8'
import type {Inquiry} from '../../assist/ask.js'
import {computePayoff} from '../../audit/cost.js'
import type {Planner} from '../../commands/migrate.js'
import {
  migrationByPlan,
  openProject,
  planByAnswer,
  prepareMigration,
  proposeProjectPlan,
  type OpenProject
} from '../../commands/project.js'
import {readConfig} from '../../config/config.js'
import {mistyped} from '../../nearest.js'
import {Refusal} from '../../refusal.js'
import {makeRunReport, type RunReport} from '../../report/report.js'
import {readNamedFile} from '../../workspace/disk.js'
import {join} from '../../workspace/paths.js'
import type {Project} from '../../workspace/project.js'
import {lastReport} from '../../workspace/undo.js'
import type {Verified} from '../../workspace/verified.js'
import {writeChanges} from '../../workspace/write.js'
import {isAssisted, refuseIdleFlags} from '../assist/flags.js'
import {pickAssumptions} from '../flags.js'
import {drawParts} from '../parts.js'
import {clean, counted, print, printJson} from '../terminal.js'
import type {MigrateFlags} from './commands.js'
import {drawDiff, formatPatch} from './diff.js'
import {chooseFormat, readRunOptions, shouldWrite} from './mode.js'
import {writePullRequest} from './pull-request.js'
import {describeRun, describeWrite} from './report.js'

/** Who judges, if the offline judge does not. */
interface Judge {
  planner?: Planner
  inquiry?: Inquiry
}

/** zod is slow to load, so only a run with an answer or a plan loads it. */
async function chooseJudge({snapshot, project}: OpenProject, flags: MigrateFlags): Promise<Judge> {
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
  printJson(proposeProjectPlan(opened, readRunOptions(flags), (await chooseJudge(opened, flags)).planner))
}

/** A run that has been worked out and verified, for one package or for many. Nothing has been written. */
export interface PreparedRun {
  verified: Verified
  report: RunReport
  /** The fields of the JSON document that differ between one package and many. */
  json: object
  inquiry?: Inquiry
}

async function prepareOne(opened: OpenProject, flags: MigrateFlags): Promise<PreparedRun> {
  const {project, snapshot} = opened
  const assumptions = pickAssumptions(flags, readConfig(snapshot, project.target).cost)
  const {planner, inquiry} = await chooseJudge(opened, flags)
  const [file, options] = [flags.plan, readRunOptions(flags)]
  const plan = file && (await import('../../plan/schema.js')).readPlan(readNamedFile(file), file)
  const migration = plan ? migrationByPlan(opened, options, plan, file) : prepareMigration(opened, options, planner)
  const {report} = migration
  const skillTokens = report.skills.map(({tokens}) => tokens)
  const payoff = computePayoff(report.tokens, skillTokens, assumptions)
  return {verified: migration, report: makeRunReport(report), json: {...report, payoff}, inquiry}
}

function describeEnding({verified: {changes}, report}: PreparedRun, project: Project, flags: MigrateFlags): string[] {
  if (changes.length === 0) return [report.failures.length > 0 ? 'Nothing was written.' : 'Nothing to change.']
  if (shouldWrite(flags)) return [describeWrite(changes.length, project)]
  const dry = `Dry run: nothing was written. To write ${counted(changes.length, 'file')}, use --yes in place of --dry-run.`
  if (chooseFormat(flags) !== 'summary') return [dry]
  const next = `Dry run: nothing was written. \`skillshift migrate --dry-run\` shows the diff, and \`skillshift migrate --yes\` writes it.`
  const advice =
    'An agent chooses better. Add --assist or, if you are one, answer `skillshift brief` and add --answer FILE.'
  const isJudged = isAssisted(flags) || flags.answer || flags.plan
  return [`${next} Keep your path and flags.`, ...(isJudged ? [] : [advice])]
}

/** Describes this run or, if it changes nothing, the one whose changes are in the work tree. */
function describeLastChange(project: Project, run: RunReport): string {
  const isIdle = run.failures.length === 0 && run.packages.every(({reason}) => reason)
  const described = isIdle ? (lastReport(project) as RunReport | undefined) : run
  return described
    ? writePullRequest(described)
    : 'There is nothing to describe: this run changes nothing, and no earlier migration is recorded here.'
}

function printRun(run: PreparedRun, project: Project, flags: MigrateFlags): void {
  const [{changes}, format, isWritten] = [run.verified, chooseFormat(flags), shouldWrite(flags)]
  if (format === 'json')
    printJson({version: 1, written: isWritten && changes.length > 0, ...run.json, assist: run.inquiry?.spent})
  else if (format === 'markdown') print(describeLastChange(project, run.report))
  else if (format === 'patch') {
    process.stdout.write(formatPatch(changes))
    for (const {folder, error} of run.report.failures)
      process.stderr.write(clean(`skillshift: ${folder} is not in the patch: ${error}\n`))
  } else {
    const diff = format === 'text' && !isWritten ? drawDiff(changes) : []
    const parts = [...describeRun(run.report), {lines: describeEnding(run, project, flags)}]
    print([...diff, drawParts(parts, format === 'summary')].join('\n'))
  }
}

function isInteractive({yes, dryRun, patch, summary, plan, answer, json, format, recursive}: MigrateFlags): boolean {
  const given = [yes, dryRun, patch, summary, plan, answer, json, format, recursive]
  return isatty(0) && isatty(1) && process.env.TERM !== 'dumb' && given.every((flag) => flag === undefined)
}

/** `migrate` is the default command, so a mistyped command arrives as a path. */
function openOrSuggest(path: string, commands: string[]): OpenProject {
  try {
    return openProject(path)
  } catch (error) {
    const meant = mistyped(path, commands)
    if (!meant || !(error instanceof Refusal) || error.subject !== path || !/^[a-z]+$/.test(path)) throw error
    throw new Refusal(path, 'there is no such command, file or folder', `Did you mean \`skillshift ${meant}\`?`)
  }
}

/** `commands` are the names of all the program's commands. */
export async function runMigrate(path: string, flags: MigrateFlags, commands: string[]): Promise<void> {
  if (flags.patch && shouldWrite(flags))
    throw new Refusal('--patch', 'it only prints a patch', 'Use it with --dry-run, not --yes.')
  if (!flags.recursive && (flags.include ?? flags.exclude))
    throw new Refusal(flags.include ? '--include' : '--exclude', 'it chooses among packages', 'Add --recursive.')
  const opened = openOrSuggest(path, commands)
  const [{project, snapshot}, options] = [opened, readRunOptions(flags)]
  // A run is too short to repay inlining, or compiling each pattern twice. Node compiles its own modules anew after a
  // flag, so this is late.
  setFlagsFromString('--no-turbo-inlining --regexp-tier-up-ticks=0')
  // For a very large file, the heap would otherwise grow to several times what it holds before it is swept.
  if (!flags.recursive) setFlagsFromString('--heap-growing-percent=25')
  if (isInteractive(flags))
    return (await import('../wizard/run.js')).runWizard(snapshot, options, {project, path, flags})
  const prepare = flags.recursive ? (await import('./run-batch.js')).prepareBatch : prepareOne
  const run = await prepare(opened, flags)
  if (shouldWrite(flags)) writeChanges(project, run.verified, run.report)
  if (shouldWrite(flags) && run.inquiry) {
    const changed = run.report.packages.filter(({reason}) => !reason)
    const targets = changed.map(({folder}) => (flags.recursive ? join(folder) : project.target))
    const {markAllJudged} = await import('../assist/consult.js')
    markAllJudged(run.inquiry, project, targets, options)
  }
  if (run.report.failures.length > 0) process.exitCode = 1
  printRun(run, project, flags)
}
