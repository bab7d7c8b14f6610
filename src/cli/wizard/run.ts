import type {RunOptions} from '../../commands/migrate.js'
import {resolveOptions} from '../../commands/options.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {print} from '../terminal.js'
import {describeFound, listCandidates, pickTarget, type Candidate} from './files.js'
import {pickJudge} from './judge.js'
import {wrap} from './lines.js'
import {editList, type ListState} from './list.js'
import {drawReport, nothingWritten, type Context} from './review.js'
import {Interruption, measureScreen, onFullScreen} from './screen.js'
import {describeRefusal, startSession, type Session} from './session.js'

const explainEmpty = ({rows, migration}: Session): string | undefined =>
  rows.length === 0 ? migration.report.reason : undefined

async function openList(offline: Session, {flags}: Context): Promise<ListState | undefined> {
  const session = explainEmpty(offline) ? offline : await pickJudge(offline, flags)
  return session && {session, found: describeFound(session.judged), cursor: 0, notice: explainEmpty(session)}
}

/** With one file there is no screen to go back to, so Esc on the list does nothing. */
async function editOnlyFile(first: Session, context: Context): Promise<string[]> {
  const list = await openList(first, context)
  let ending = list ? undefined : [nothingWritten]
  while (!ending) ending = await editList(list as ListState, context)
  return ending
}

async function chooseAndEdit(first: Session, candidates: Candidate[], context: Context): Promise<string[]> {
  const {judged, options} = first
  const start = (target: string): Session =>
    target === judged.target ? first : startSession(judged.afterUpkeep, target, options)
  // Going back to the files and returning loses no edit.
  const lists = new Map<string, ListState | undefined>()
  for (let notice: string | undefined; ;) {
    const target = await pickTarget(judged, candidates, notice)
    if (target === undefined) return [nothingWritten]
    try {
      const list = lists.get(target) ?? (await openList(start(target), context))
      lists.set(target, list)
      const ending = list && (await editList(list, context))
      if (ending) return ending
      notice = undefined
    } catch (error) {
      notice = describeRefusal(error)
    }
  }
}

const printWrapped = (text: string[]): void => print(wrap(text, measureScreen().width).join('\n'))

export async function runWizard(snapshot: Snapshot, given: RunOptions, context: Context): Promise<void> {
  const {target} = context.project
  const first = startSession(snapshot, target, resolveOptions(snapshot, target, {...given, hidesHooks: false}))
  const candidates = listCandidates(first.judged)
  if (candidates.length === 1 && explainEmpty(first)) return printWrapped(drawReport(first, 'Nothing to change.'))
  try {
    printWrapped(
      await onFullScreen(() =>
        candidates.length > 1 ? chooseAndEdit(first, candidates, context) : editOnlyFile(first, context)
      )
    )
  } catch (error) {
    if (!(error instanceof Interruption)) throw error
    print(nothingWritten)
    process.exitCode = 130
  }
}
