import {normalize} from '../../document/endings.js'
import {parseMarkdown} from '../../document/markdown.js'
import {hookScriptPath, readHookScript, type Guard} from '../../logic/hook/script.js'
import {readParagraphs} from '../../logic/hook/sentences.js'
import {findHookRules, nameTarget, type Check} from '../../logic/hooks.js'
import {Refusal} from '../../refusal.js'
import {runtimes} from '../../runtimes/runtimes.js'
import {join} from '../../workspace/paths.js'
import {fileAt, type Snapshot} from '../../workspace/snapshot.js'
import {locateText, type Problem} from '../finding.js'
import {readScope, type Scope} from '../scope.js'

export interface StaleGuard {
  guard: Guard
  /** The instructions now call for this guard. Without it, they call for none. */
  renewed?: Guard
}

function readGuards(script: string | undefined): Guard[] {
  try {
    return script === undefined ? [] : readHookScript(script).guards
  } catch (error) {
    // A script that someone else wrote or has reworked is theirs to keep up.
    if (error instanceof Refusal) return []
    throw error
  }
}

const listCommands = (check: Check): string[] => ('commands' in check ? check.commands : [])

/** Lists the installed guards that the instructions no longer bear out. */
export function reviewGuards(snapshot: Snapshot, folder: string): StaleGuard[] {
  const guards = readGuards(fileAt(snapshot, join(folder, hookScriptPath))?.text)
  if (guards.length === 0) return []
  const {pages, skills} = readScope(snapshot, folder, [...runtimes], [])
  const files = [...pages, ...skills].map(({path}) => ({
    path,
    tree: parseMarkdown(normalize(fileAt(snapshot, path)?.text ?? ''), snapshot.cache)
  }))
  const trees = files.map(({tree}) => tree)
  const current = findHookRules(files, trees)
  const sentences = new Set(trees.flatMap(readParagraphs).flatMap((paragraph) => paragraph.sentences))

  return guards.flatMap((guard) => {
    const isAboutSame = ({check}: {check: Check}): boolean => nameTarget(check) === nameTarget(guard)
    const alone = parseMarkdown(guard.rule.replace(/^Never: /, 'Never '))
    const original = findHookRules([{path: '', tree: alone}], []).find(isAboutSame)
    // Its own sentence does not give this guard, so a person wrote it.
    if (!original) return []
    const now = current.find(isAboutSame)
    if (!now) return {guard}
    const isNowAllowed = (command: string): boolean =>
      listCommands(original.check).includes(command) && !listCommands(now.check).includes(command)
    const hasChanged =
      !sentences.has(guard.rule.replace(/^Never: /, '')) ||
      (guard.action === 'block' && now.check.action === 'ask') ||
      listCommands(guard).some(isNowAllowed)
    return hasChanged ? {guard, renewed: {rule: now.rule, ...now.check}} : []
  })
}

export function findStaleGuards({snapshot, folder}: Scope): Problem[] {
  const file = join(folder, hookScriptPath)

  return reviewGuards(snapshot, folder).map(({guard, renewed}) => ({
    id: 'stale-hook',
    ...locateText(snapshot, file, JSON.stringify(guard.rule)),
    message: `The hook enforces a rule that ${renewed ? 'has changed' : 'the instructions no longer give'}: ${guard.rule}`,
    fix: renewed ? 'Give the hook the new rule.' : 'Delete this line.'
  }))
}
