// The two commands that take something back: `restore` one skill, and `undo` a whole run.
import {openProject} from '../../commands/project.js'
import {prepareRestoration} from '../../commands/restore.js'
import {nameSome} from '../../note.js'
import {listChangedFiles} from '../../report/files.js'
import {findProjectToChange} from '../../workspace/project.js'
import {undoLastRun, type UndoOptions} from '../../workspace/undo.js'
import {writeChanges} from '../../workspace/write.js'
import {drawParts} from '../parts.js'
import {clean, counted, print, printJson} from '../terminal.js'
import type {MigrateFlags} from './commands.js'
import {drawDiff, formatPatch} from './diff.js'
import {describeWrite, formatNote} from './report.js'

export function runRestore(name: string, path: string, {skillsDir, dryRun, patch, json}: MigrateFlags): void {
  const opened = openProject(path)
  const restoration = prepareRestoration(opened, name, {skillsDir})
  const {changes, notes} = restoration
  if (patch) return void process.stdout.write(formatPatch(changes))
  if (!dryRun) writeChanges(opened.project, restoration)
  if (json) return printJson({version: 1, written: !dryRun, notes, files: listChangedFiles(changes)})
  if (dryRun) print(drawDiff(changes).join('\n'))
  const parts = [
    {lines: [`${name} goes back into ${changes[0]?.path}, with a keep marker. Verified: nothing is lost or made up.`]},
    {title: 'To check', items: notes.map(formatNote)},
    {lines: [dryRun ? 'Dry run: nothing was written.' : describeWrite(changes.length, opened.project)]}
  ]
  print(drawParts(parts))
}

const mostNamed = 5

export function runUndo(path: string, {json, ...options}: UndoOptions & {json?: boolean}): void {
  const result = undoLastRun(findProjectToChange(path), options)
  if (json) return printJson({version: 1, restored: [], removed: [], ...result})
  if (!result) return print('Nothing to undo: no migration is recorded here.')
  const {restored, removed} = result
  const listed = [...restored.map((file) => `restore ${file}`), ...removed.map((file) => `remove ${file}`)]
  if (options.dryRun) return print(clean([...listed, 'Dry run: nothing was changed.'].join('\n')))
  print(clean(`Restored ${nameSome(restored, mostNamed) || 'no file'} and removed ${counted(removed.length, 'file')}.`))
}
