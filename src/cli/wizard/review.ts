// The last screen, from which the result is applied or saved.
import {makeRunReport} from '../../report/report.js'
import type {Project} from '../../workspace/project.js'
import {writeChanges, writeNamedFile} from '../../workspace/write.js'
import {describeSpending, markAllJudged} from '../assist/consult.js'
import type {AssistFlags} from '../assist/flags.js'
import {drawDiff} from '../migrate/diff.js'
import {writePullRequest} from '../migrate/pull-request.js'
import {describeResult, describeRun, describeWrite} from '../migrate/report.js'
import {drawParts} from '../parts.js'
import {clean, counted} from '../terminal.js'
import {makeOffers} from './offers.js'
import {askForText, choose, type Choice, type Question} from './questions.js'
import {describeRefusal, type Session} from './session.js'
import {showPager} from './view.js'

/** What every screen of one run shares. */
export interface Context {
  project: Project
  /** As the user typed it. */
  path: string
  flags: AssistFlags
}

/** It gives the lines with which the wizard ends, a notice for this screen, or nothing. */
type Step = (session: Session, context: Context) => Promise<string[] | string | undefined>

export const nothingWritten = 'Nothing was written.'

export function showDiff({migration: {changes}}: Session): Promise<undefined> {
  return showPager(
    `Diff of ${counted(changes.length, 'file')}`,
    changes.length > 0 ? drawDiff(changes) : ['Nothing changes.']
  )
}

export function drawReport({migration}: Session, ...ending: string[]): string[] {
  return [drawParts([...describeRun(makeRunReport(migration.report)), {lines: ending}])]
}

async function apply(chosen: Session, {project}: Context): Promise<string[] | undefined> {
  const session = await makeOffers(chosen)
  if (!session) return undefined
  const {changes, report} = session.migration
  writeChanges(project, session.migration, makeRunReport(report))
  const {inquiry, judged, options} = session
  if (inquiry && changes.length > 0) markAllJudged(inquiry, project, [judged.target], options)
  const spent = inquiry ? [describeSpending(inquiry)] : []
  return drawReport(session, ...spent, describeWrite(changes.length, project))
}

function quoteForShell(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}

/** Asks for a name, and writes the text under it. It gives that name, or undefined when the user goes back. */
async function saveAs(question: Question, name: string, text: string): Promise<string | undefined> {
  const file = await askForText(question, name, (typed) => (typed ? undefined : 'the name is missing'))
  if (file) writeNamedFile(file, `${text}\n`)
  return file
}

async function savePlan({plan}: Session, {path}: Context): Promise<string[] | undefined> {
  const question = {above: ['The plan holds your choices. No other file is written.'], message: 'Save the plan as'}
  const file = await saveAs(question, 'skillshift-plan.json', JSON.stringify(plan, undefined, 2))
  if (!file) return undefined
  const command = ['skillshift', 'migrate', ...(path === '.' ? [] : [path]), '--plan', file].map(quoteForShell)
  return [clean(`Saved the plan. To apply it:\n  ${command.join(' ')}`)]
}

async function saveDescription({migration: {report}}: Session): Promise<string | undefined> {
  const question = {
    above: ['Markdown, with a chart and where each range of lines goes.'],
    message: 'Save the description as'
  }
  const file = await saveAs(question, 'skillshift-pull-request.md', writePullRequest(makeRunReport(report)))
  return file && `Saved ${file}.`
}

/** Gives the lines to leave on the terminal, or undefined when the user goes back. */
export async function reviewResult(session: Session, context: Context): Promise<string[] | undefined> {
  const {changes, report} = session.migration
  const notes = report.notes.length > 0 ? ` (${counted(report.notes.length, 'note')} to check)` : ''
  const choices: Choice<Step | undefined>[] = [
    {
      value: apply,
      name: 'Apply',
      description: `Writes ${counted(changes.length, 'file')}, which \`skillshift undo\` reverts.`
    },
    {value: showDiff, name: 'See the diff'},
    {value: () => showPager('Report', drawReport(session)), name: `See the report${notes}`},
    {value: savePlan, name: 'Save the plan', description: 'As JSON, to edit or to apply later with `migrate --plan`.'},
    {value: saveDescription, name: "Save a pull request's description"},
    {value: undefined, name: 'Back to the sections', description: 'Your choices are kept.'},
    {value: async () => [nothingWritten], name: 'Quit', description: 'Writes nothing.'}
  ]
  const above = [drawParts([describeResult(report)])]
  let [step, notice]: [Step | undefined, string | undefined] = [apply, undefined]
  while ((step = await choose({above, message: 'What now?', notice}, choices, step))) {
    const result: Awaited<ReturnType<Step>> = await step(session, context).catch(describeRefusal)
    if (Array.isArray(result)) return result
    notice = result
  }
  return undefined
}
