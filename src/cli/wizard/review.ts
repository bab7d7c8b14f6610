import {makeRunReport} from '../../report/run.js'
import type {Project} from '../../workspace/project.js'
import {writeChanges, writeNamedFile} from '../../workspace/write.js'
import {markAllJudged, describeSpending} from '../assist/consult.js'
import type {AssistFlags} from '../assist/flags.js'
import {drawDiff} from '../migrate/diff.js'
import {pullRequestText} from '../migrate/markdown.js'
import {describeEnding} from '../migrate/mode.js'
import {reportLines, resultLines} from '../migrate/text.js'
import {clean, counted} from '../terminal.js'
import {noticeOf} from './list.js'
import {makeOffers} from './offers.js'
import {page} from './pager.js'
import {choose, enter, type Choice} from './questions.js'
import type {Session} from './session.js'

/** What every screen of one run shares. */
export interface Context {
  project: Project
  /** As the user typed it. */
  path: string
  flags: AssistFlags
}

type Step = 'apply' | 'diff' | 'report' | 'describe' | 'save' | 'back' | 'quit'

export const nothingWritten = 'Nothing was written.'

export async function showDiff({migration: {changes}}: Session): Promise<undefined> {
  const lines = changes.length > 0 ? drawDiff(changes) : ['Nothing changes.']
  await page(`Diff of ${counted(changes.length, 'file')}`, lines)
}

function stepsOf({migration: {changes, report}}: Session): Choice<Step>[] {
  const apply =
    changes.length > 0
      ? {name: 'Apply', description: `Writes ${counted(changes.length, 'file')}. \`skillshift undo\` reverts them.`}
      : {name: 'Finish', description: 'There is nothing to write.'}
  const notes = report.notes.length > 0 ? ` (${counted(report.notes.length, 'note')} to check)` : ''
  return [
    {value: 'apply', ...apply},
    {value: 'diff', name: 'See the diff', description: 'Every file as it would be written.'},
    {
      value: 'report',
      name: `See the report${notes}`,
      description: 'The skills, the rules that stay, and what needs a person.'
    },
    {value: 'save', name: 'Save the plan', description: 'As JSON, to edit or to apply later with `migrate --plan`.'},
    {
      value: 'describe',
      name: "Save a pull request's description",
      description: 'After applying, `skillshift --format markdown` prints it too.'
    },
    {value: 'back', name: 'Back to the sections', description: 'Your choices are kept.'},
    {value: 'quit', name: 'Quit', description: 'Writes nothing.'}
  ]
}

function apply(session: Session, {project}: Context): string[] {
  const {changes, report} = session.migration
  writeChanges(project, session.migration, makeRunReport(report))
  const {inquiry, judged, options} = session
  if (inquiry && changes.length > 0) markAllJudged(inquiry, project, [judged.target], options)
  const spent = inquiry ? [clean(describeSpending(inquiry))] : []
  return [...reportLines(report), ...spent, describeEnding(changes.length, true)]
}

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}

async function save({plan}: Session, {path}: Context): Promise<string[] | undefined> {
  const question = {above: ['The plan holds your choices. No other file is written.'], message: 'Save the plan as'}
  const file = await enter(question, 'skillshift-plan.json', (text) => (text ? undefined : 'the name is missing'))
  if (file === undefined) return undefined
  writeNamedFile(file, `${JSON.stringify(plan, undefined, 2)}\n`)
  const command = ['skillshift', 'migrate', ...(path === '.' ? [] : [path]), '--plan', file].map(quoted).join(' ')
  return [clean(`Saved the plan. To apply it:\n  ${command}`)]
}

async function saveDescription({migration}: Session): Promise<string | undefined> {
  const question = {
    above: ['Markdown, with a chart and where each range of lines goes.'],
    message: 'Save the description as'
  }
  const file = await enter(question, 'skillshift-pull-request.md', (text) => (text ? undefined : 'the name is missing'))
  if (file !== undefined) writeNamedFile(file, `${pullRequestText(makeRunReport(migration.report))}\n`)
  return file && `Saved ${file}.`
}

/** The lines to leave on the terminal, or undefined when the user goes back. */
export async function review(state: {session: Session}, context: Context): Promise<string[] | undefined> {
  let step: Step | undefined
  let notice: string | undefined
  for (;;) {
    const {session} = state
    const above = resultLines(session.migration.report)
    step = await choose({above, message: 'What now?', notice}, stepsOf(session), step)
    notice = undefined
    if (!step || step === 'back') return undefined
    if (step === 'quit') return [nothingWritten]
    if (step === 'diff') await showDiff(session)
    if (step === 'report') await page('Report', reportLines(session.migration.report))
    try {
      if (step === 'describe') notice = await saveDescription(session)
      const accepted = step === 'apply' && (await makeOffers(session))
      if (accepted) return apply(accepted, context)
      const saved = step === 'save' && (await save(session, context))
      if (saved) return saved
    } catch (error) {
      notice = noticeOf(error)
    }
  }
}
