import {readInstructions} from '../src/layout/files.js'
import type {HookRule} from '../src/logic/hooks.js'
import {Refusal} from '../src/refusal.js'
import {join} from '../src/workspace/paths.js'
import {kindOf, resolve, type Change, type Snapshot} from '../src/workspace/snapshot.js'
import {hookScriptPath, renderHookScript} from '../src/logic/hook/script.js'
import {mergeHookSettings} from './hook-settings.js'

/** The script comes first, so that the settings never name a file that is missing. */
export function installHooks(snapshot: Snapshot, folder: string, rules: HookRule[]): Change[] {
  const update = (name: string, mode: number, render: (text: string | undefined) => string): Change => {
    const path = resolve(snapshot, join(folder, name))
    if (!path)
      throw new Refusal(
        join(folder, name),
        'a link on the way leads outside the project',
        'Replace the link, or leave out `--hooks`.'
      )
    const file = kindOf(snapshot, path) && readInstructions(snapshot, path)
    return {
      path,
      before: snapshot.entry(path),
      after: {type: 'file', text: render(file?.text), mode: file?.mode ?? mode}
    }
  }
  if (rules.length === 0) return []
  return [
    update(hookScriptPath, 0o755, (text) => renderHookScript(rules, text)),
    update('.claude/settings.json', 0o644, (text) => mergeHookSettings(text, rules))
  ]
}
