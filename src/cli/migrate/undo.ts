import {findProjectToChange} from '../../workspace/project.js'
import {undoLastRun, type UndoOptions} from '../../workspace/undo.js'
import {clean, counted, print, printJson} from '../terminal.js'

const mostNamed = 5

export function runUndo(path: string, {json, ...options}: UndoOptions & {json?: boolean}): void {
  const result = undoLastRun(findProjectToChange(path), options)
  if (json) printJson({version: 1, restored: [], removed: [], ...result})
  else if (!result) print('Nothing to undo: no migration is recorded here.')
  else if (options.dryRun) {
    const lines = [
      ...result.restored.map((file) => `restore ${file}`),
      ...result.removed.map((file) => `remove ${file}`)
    ]
    print(clean([...lines, 'Dry run: nothing was changed.'].join('\n')))
  } else {
    const {restored, removed} = result
    const isFew = restored.length > 0 && restored.length <= mostNamed
    const what = isFew ? restored.join(', ') : counted(restored.length, 'file')
    print(clean(`Restored ${what} and removed ${counted(removed.length, 'file')}.`))
  }
}
