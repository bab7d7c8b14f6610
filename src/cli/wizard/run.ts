import type {RunOptions} from '../../commands/migrate.js'
import {resolveOptions} from '../../commands/options.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {print} from '../terminal.js'
import {pickTarget} from './files.js'
import {pickJudge} from './judge.js'
import {wrap} from './lines.js'
import {editList} from './list.js'
import {drawReport, nothingWritten, type Context} from './review.js'
import {Interruption, measureScreen, onFullScreen} from './screen.js'
import {startSession, type Session} from './session.js'

/** Asks for the file and the judge, and then for the edits. It gives the lines to leave on the terminal. */
async function runScreens(first: Session, context: Context): Promise<string[]> {
  const {judged, options} = first
  const target = await pickTarget(judged)
  if (target === undefined) return [nothingWritten]
  const offline = target === judged.target ? first : startSession(judged.afterUpkeep, target, options)
  if (offline.rows.length === 0 && offline.migration.report.reason) return drawReport(offline, 'Nothing to change.')
  const session = await pickJudge(offline, context.flags)
  return session ? editList(session, context) : [nothingWritten]
}

export async function runWizard(snapshot: Snapshot, given: RunOptions, context: Context): Promise<void> {
  const {target} = context.project
  const first = startSession(snapshot, target, resolveOptions(snapshot, target, {...given, hidesHooks: false}))
  try {
    print(wrap(await onFullScreen(() => runScreens(first, context)), measureScreen().width).join('\n'))
  } catch (error) {
    if (!(error instanceof Interruption)) throw error
    print(nothingWritten)
    process.exitCode = 130
  }
}
