import {reviewGuards} from '../src/audit/rules/guard-hooks.js'
import {readInstructions} from '../src/layout/files.js'
import {hookScriptPath, readHookScript, writeHookScript, type HookSetup} from '../src/logic/hook/script.js'
import {hookSettings} from '../src/logic/hook/settings.js'
import {nameTarget, type HookRule} from '../src/logic/hooks.js'
import {Refusal} from '../src/refusal.js'
import {join} from '../src/workspace/paths.js'
import {kindOf, resolve, sameContent, type Change, type Snapshot} from '../src/workspace/snapshot.js'
import {mergeHookSettings} from './hook-settings.js'

export interface HookOptions {
  /** Rules to enforce, beside those that are enforced already. */
  rules?: readonly HookRule[]
  /** Whether to start delivering skills. A hook that does so already goes on. */
  deliver?: boolean
  /** It starts at the package's folder. */
  skillsDir: string
  /** Claude Code's settings, which Copilot CLI reads too, are written in any case. */
  clientIds: readonly string[]
}

/** The script comes first, so that the settings never name a file that is missing. */
export function installHooks(snapshot: Snapshot, folder: string, options: HookOptions): Change[] {
  const {rules = [], deliver = false, skillsDir, clientIds} = options
  if (rules.length === 0 && !deliver) return []
  const script = openFile(snapshot, join(folder, hookScriptPath))
  const earlier = script.text === undefined ? {guards: []} : readHookScript(script.text, script.path)
  const guards = [...earlier.guards, ...rules.map(({rule, check}) => ({rule, ...check}))]
  const setup: HookSetup = {
    guards: [...new Map(guards.map((guard) => [nameTarget(guard), guard])).values()],
    skillsDir: deliver ? skillsDir : earlier.skillsDir
  }
  const text = writeHookScript(setup, script.text)
  // With nothing to add, another release's script stays as it is, and so do the settings that suit it.
  if (text !== script.text && text === writeHookScript(earlier, script.text)) return []
  const clients = Object.entries(hookSettings).filter(([id]) => id === 'claude' || clientIds.includes(id))
  return [
    ...script.replace(text, 0o755),
    ...clients.flatMap(([, client]) => {
      const settings = openFile(snapshot, join(folder, client.path))
      return settings.replace(mergeHookSettings(settings.text, setup, {...client, path: settings.path}), 0o644)
    })
  ]
}

/** Drops each guard whose rule has gone, and renews each whose rule has changed. It adds none. */
export function mendGuards(snapshot: Snapshot, folder: string): Change[] {
  const stale = new Map(reviewGuards(snapshot, folder).map(({guard, renewed}) => [JSON.stringify(guard), renewed]))
  if (stale.size === 0) return []
  const script = openFile(snapshot, join(folder, hookScriptPath))
  const setup = readHookScript(script.text ?? '', script.path)
  const guards = setup.guards.flatMap((guard) => {
    const key = JSON.stringify(guard)
    return stale.has(key) ? (stale.get(key) ?? []) : guard
  })
  return script.replace(writeHookScript({...setup, guards}, script.text), 0o755)
}

interface OpenFile {
  path: string
  text?: string
  /** It gives no change if the file has that text already. `mode` is for a new file. */
  replace(text: string, mode: number): Change[]
}

function openFile(snapshot: Snapshot, named: string): OpenFile {
  const path = resolve(snapshot, named)
  if (!path)
    throw new Refusal(named, 'a link on the way leads outside the project', 'Replace the link, or install no hook.')
  const file = kindOf(snapshot, path) && readInstructions(snapshot, path)
  return {
    path,
    text: file?.text,
    replace(text, mode) {
      const change: Change = {path, before: snapshot.entry(path), after: {type: 'file', text, mode: file?.mode ?? mode}}
      return sameContent(change.before, change.after) ? [] : [change]
    }
  }
}
