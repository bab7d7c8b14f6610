import {isDeepStrictEqual} from 'node:util'
import {parse} from 'jsonc-parser'
import {normalize} from '../document/endings.js'
import {wordsOf} from '../document/titles.js'
import type {Layout} from '../layout/layout.js'
import {hookScriptPath, readHookScript, writeHookScript} from '../logic/hook/script.js'
import {hookSettings} from '../logic/hook/settings.js'
import {isWithin, join, nameOf, relative} from '../workspace/paths.js'
import {resolve, type Change, type Snapshot} from '../workspace/snapshot.js'

/** Whether a JSON value has all that another has. */
function contains(whole: unknown, part: unknown): boolean {
  if (typeof part !== 'object' || part === null || typeof whole !== 'object' || whole === null)
    return isDeepStrictEqual(whole, part)
  return Object.entries(part).every(([key, value]) => contains((whole as Record<string, unknown>)[key], value))
}

function isHookScript(text: string, earlier: string | undefined, alwaysOn: string): boolean {
  const [was, is] = [earlier ? readHookScript(earlier).guards : [], readHookScript(text)]
  const said = new Set(['never', ...wordsOf(alwaysOn)])
  const isStated = (rule: string): boolean =>
    was.some((guard) => guard.rule === rule) || wordsOf(rule).every((word) => said.has(word))
  return text === writeHookScript(is) && is.guards.every(({rule}) => isStated(rule))
}

/** Whether a change that holds none of the author's text is one of the few that show clients the skills, or install a hook. */
export function isSupport(
  {path, before, after: entry}: Change,
  after: Snapshot,
  {folder, roots, store}: Layout,
  alwaysOn: string
): boolean {
  if (!entry) return false
  if (entry.type === 'link') {
    const target = resolve(after, path)
    return !before && target !== undefined && (isWithin(store, target) || target === roots[0])
  }
  const [earlier, text] = [before?.type === 'file' ? normalize(before.text) : undefined, normalize(entry.text)]
  if (path === resolve(after, join(folder, hookScriptPath))) return isHookScript(text, earlier, alwaysOn)
  if (Object.values(hookSettings).some((settings) => path === resolve(after, join(folder, settings.path))))
    return contains(parse(text), parse(earlier?.trim() || '{}')) && text.includes(hookScriptPath)
  const root = relative(folder, roots[0] ?? '')
  const line = {'GEMINI.md': `@./${root}`, '.aider.conf.yml': `read: [${JSON.stringify(root)}]`}[nameOf(path)]
  return text.startsWith(earlier ?? '') && text.slice(earlier?.length).trim() === line
}
