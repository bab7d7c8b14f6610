import {findProject} from '../../workspace/project.js'
import {undoLastRun} from '../../workspace/undo.js'
import {clean, counted, print, printJson} from '../terminal.js'

export function runUndo(path: string, {force = false, json}: {force?: boolean; json?: boolean}): void {
  const result = undoLastRun(findProject(path), force)
  if (json) printJson({version: 1, restored: [], removed: [], ...result})
  else if (!result) print('Nothing to undo: no migration is recorded here.')
  else
    print(
      clean(
        `Restored ${result.restored.length > 5 || result.restored.length === 0 ? counted(result.restored.length, 'file') : result.restored.join(', ')} and removed ${counted(result.removed.length, 'file')}.`
      )
    )
}
