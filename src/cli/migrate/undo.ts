import {findProject} from '../../workspace/project.js'
import {undoLastRun} from '../../workspace/undo.js'
import {clean, counted, print, printJson} from '../terminal.js'

const mostNamed = 5

export function runUndo(path: string, {force = false, json}: {force?: boolean; json?: boolean}): void {
  const result = undoLastRun(findProject(path), force)
  if (json) printJson({version: 1, restored: [], removed: [], ...result})
  else if (!result) print('Nothing to undo: no migration is recorded here.')
  else {
    const {restored, removed} = result
    const isFew = restored.length > 0 && restored.length <= mostNamed
    const what = isFew ? restored.join(', ') : counted(restored.length, 'file')
    print(clean(`Restored ${what} and removed ${counted(removed.length, 'file')}.`))
  }
}
