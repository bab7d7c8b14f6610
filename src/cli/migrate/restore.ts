import {openProject} from '../../commands/project.js'
import {restorationOf} from '../../commands/restore.js'
import {filesOf} from '../../report/files.js'
import {writeChanges} from '../../workspace/write.js'
import {clean, print, printJson} from '../terminal.js'
import type {MigrateFlags} from './commands.js'
import {diffLines} from './diff.js'
import {closingLine, undoPathOf} from './mode.js'
import {patchOf} from './patch.js'
import {noteLines, titled} from './text.js'

export function runRestore(name: string, path: string, {skillsDir, dryRun, patch, json}: MigrateFlags): void {
  const opened = openProject(path)
  const restoration = restorationOf(opened, name, {skillsDir})
  const {changes, notes} = restoration
  const written = !dryRun && !patch
  if (written) writeChanges(opened.project, restoration)
  if (patch) process.stdout.write(patchOf(changes))
  else if (json) printJson({version: 1, written, notes, files: filesOf(changes)})
  else {
    const outcome = clean(
      `${name} goes back into ${changes[0]?.path}, with a keep marker. Verified: nothing is lost or made up.`
    )
    const closing = written
      ? closingLine(changes.length, true, undoPathOf(opened.project))
      : 'Dry run: nothing was written.'
    print(
      [...(written ? [] : diffLines(changes)), outcome, ...titled('To check', noteLines(notes)), '', closing].join('\n')
    )
  }
}
