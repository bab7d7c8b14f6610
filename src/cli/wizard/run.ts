import type {RunOptions} from '../../commands/migrate.js'
import {optionsFor} from '../../commands/options.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {describeEnding} from '../migrate/mode.js'
import {reportLines} from '../migrate/text.js'
import {print} from '../terminal.js'
import {candidatesOf, foundLine, pickTarget, type Candidate} from './files.js'
import {pickJudge} from './judge.js'
import {wrap} from './lines.js'
import {listView, noticeOf, type Action, type ListState} from './list.js'
import {askOptions} from './options.js'
import {askPassages} from './passages.js'
import {nothingWritten, review, showDiff, type Context} from './review.js'
import {askDestination, askLabel, askMerge, askTriggers, readRow, type EditResult} from './row-screens.js'
import {Interruption, onFullScreen, screenSize} from './screen.js'
import {startSession, type Session} from './session.js'
import {showView} from './view.js'

async function perform(action: Exclude<Action, 'review' | 'quit'>, {session, cursor}: ListState): Promise<EditResult> {
  if (action === 'options') return askOptions(session)
  if (action === 'diff') return showDiff(session)
  const row = session.rows[cursor]
  if (!row) return undefined
  if (action === 'read') return readRow(row)
  if (action === 'passages') return askPassages(session, row)
  if (action === 'when') return askTriggers(session, row)
  if (action === 'destination') return askDestination(session, row)
  return action === 'merge' ? askMerge(session, row) : askLabel(session, row, action)
}

/** The lines to leave on the terminal, or undefined to go back to the choice of files. */
async function editList(state: ListState, context: Context, canGoBack: boolean): Promise<string[] | undefined> {
  for (;;) {
    const action = await showView(listView(state))
    if (action === 'quit') return [nothingWritten]
    if (action === 'review') {
      const ending = await review(state, context)
      if (ending) return ending
    } else if (action) {
      const outcome = await perform(action, state).catch(noticeOf)
      if (typeof outcome === 'string') state.notice = outcome
      else state.session = outcome ?? state.session
    } else if (canGoBack) return undefined
  }
}

async function converse(first: Session, candidates: Candidate[], context: Context): Promise<string[]> {
  const {judged, options} = first
  const hasChoice = candidates.length > 1
  // Going back to the files and returning loses no edit.
  const lists = new Map<string, ListState>()
  const open = async (target: string): Promise<ListState | undefined> => {
    const offline = target === judged.target ? first : startSession(judged.afterUpkeep, target, options)
    const session = emptyReason(offline) ? offline : await pickJudge(offline, context.flags)
    return session && {session, found: foundLine(session.judged), cursor: 0, top: 0, notice: emptyReason(session)}
  }
  let notice: string | undefined
  for (;;) {
    const target = hasChoice ? await pickTarget(judged, candidates, notice) : judged.target
    if (target === undefined) return [nothingWritten]
    try {
      const list = lists.get(target) ?? (await open(target))
      if (!list && hasChoice) continue
      if (!list) return [nothingWritten]
      lists.set(target, list)
      const ending = await editList(list, context, hasChoice)
      if (ending) return ending
      notice = undefined
    } catch (error) {
      if (!hasChoice) throw error
      notice = noticeOf(error)
    }
  }
}

function emptyReason(session: Session): string | undefined {
  return session.rows.length === 0 ? session.migration.report.reason : undefined
}

function printWrapped(text: string[]): void {
  const lines = text.flatMap((part) => part.split('\n'))
  print(lines.flatMap((line) => wrap(line, screenSize().width)).join('\n'))
}

export async function runWizard(snapshot: Snapshot, given: RunOptions, context: Context): Promise<void> {
  const {target} = context.project
  const first = startSession(snapshot, target, optionsFor(snapshot, target, {...given, hidesHooks: false}))
  const candidates = candidatesOf(first.judged)
  if (candidates.length === 1 && emptyReason(first))
    return printWrapped([...reportLines(first.migration.report), describeEnding(0, false)])
  try {
    printWrapped(await onFullScreen(() => converse(first, candidates, context)))
  } catch (error) {
    if (!(error instanceof Interruption)) throw error
    print(nothingWritten)
    process.exitCode = 130
  }
}
