import {normalize} from '../src/document/endings.js'
import {readInstructions} from '../src/layout/files.js'
import type {HookRule} from '../src/logic/hooks.js'
import {Refusal} from '../src/refusal.js'
import {join} from '../src/workspace/paths.js'
import {kindOf, resolve, type Change, type Snapshot} from '../src/workspace/snapshot.js'
import {hookScriptPath, partsOfHookScript, renderHookScript} from '../src/logic/hook/script.js'
import {hookSettings} from '../src/logic/hook/settings.js'
import {mergeHookSettings} from './hook-settings.js'

/** The script comes first, so that the settings never name a file that is missing. */
export function installHooks(snapshot: Snapshot, folder: string, rules: HookRule[], clientIds: string[]): Change[] {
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
  const script = update(hookScriptPath, 0o755, (text) => renderHookScript(rules, text))
  // An earlier release's script knows only Claude Code.
  const isCurrent =
    script.after?.type === 'file' && partsOfHookScript(normalize(script.after.text)).code === partsOfHookScript().code
  const clients = Object.entries(hookSettings).filter(
    ([id]) => id === 'claude' || (isCurrent && clientIds.includes(id))
  )
  return [
    script,
    ...clients.map(([, client]) => update(client.path, 0o644, (text) => mergeHookSettings(text, rules, client)))
  ]
}
