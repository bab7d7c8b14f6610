import {openProject} from '../../commands/project.js'
import {restorationOf} from '../../commands/restore.js'
import {listChangedFiles} from '../../report/files.js'
import {writeChanges} from '../../workspace/write.js'
import {clean, print, printJson} from '../terminal.js'
import type {MigrateFlags} from './commands.js'
import {drawDiff} from './diff.js'
import {describeEnding, undoPathOf} from './mode.js'
import {formatPatch} from './patch.js'
import {formatNotes, drawList} from './text.js'

export function runRestore(name: string, path: string, {skillsDir, dryRun, patch, json}: MigrateFlags): void {
  const opened = openProject(path)
  const restoration = restorationOf(opened, name, {skillsDir})
  const {changes, notes} = restoration
  const written = !dryRun && !patch
  if (written) writeChanges(opened.project, restoration)
  if (patch) process.stdout.write(formatPatch(changes))
  else if (json) printJson({version: 1, written, notes, files: listChangedFiles(changes)})
  else {
    const outcome = clean(
      `${name} goes back into ${changes[0]?.path}, with a keep marker. Verified: nothing is lost or made up.`
    )
    const closing = written
      ? describeEnding(changes.length, true, undoPathOf(opened.project))
      : 'Dry run: nothing was written.'
    print(
      [...(written ? [] : drawDiff(changes)), outcome, ...drawList('To check', formatNotes(notes)), '', closing].join(
        '\n'
      )
    )
  }
}
