import {nearest} from '../nearest.js'
import {Refusal} from '../refusal.js'
import {codex} from '../runtimes/codex.js'
import {claudeImports, followImports} from '../runtimes/imports.js'
import type {Runtime} from '../runtimes/runtime.js'
import {runtimes} from '../runtimes/runtimes.js'
import {listFoldersDownTo, join} from '../workspace/paths.js'
import {fileAt, kindOf, listFolder, type Snapshot} from '../workspace/snapshot.js'
import {listClaudeFiles} from './files.js'
import {hasClaudeFile} from './hidden.js'
import type {Package} from './sources.js'
import {usualSkillsDir} from './store.js'

export function findRuntime(id: string, flag = '--agents'): Runtime {
  const runtime = runtimes.find((other) => other.id === id.trim().toLowerCase())
  if (runtime) return runtime
  const ids = runtimes.map((other) => other.id)
  throw new Refusal(
    flag,
    `"${id}" is no known client`,
    `Did you mean "${nearest(id, ids)}"? The ids are ${ids.join(', ')}.`
  )
}

/** Whether a path holds more than the bridge that skillshift would have written there. */
function isSign(snapshot: Snapshot, path: string): boolean {
  const text = fileAt(snapshot, path)?.text
  if (text === undefined) return kindOf(snapshot, path) !== undefined
  return !/^(?:@\S+|read: \[\S+\])$/.test(text.trim())
}

/** Whether a folder has an AGENTS.md that stands by itself, or skills of its own where Codex looks. */
function hasOwnAgentFiles(snapshot: Snapshot, folder: string): boolean {
  const skills = join(folder, '.agents/skills')
  const isReal = (path: string): boolean => kindOf(snapshot, path) === 'folder'
  if (isReal(skills) && listFolder(snapshot, skills).some((name) => isReal(join(skills, name)))) return true
  const agents = fileAt(snapshot, join(folder, 'AGENTS.md'))
  // An index, a canary or a list of what stays shows that the file may be our own bridge.
  if (!agents || /<!-- skillshift:\w/.test(agents.text)) return false
  const loaded = followImports(snapshot, listClaudeFiles(snapshot, folder), {...claudeImports, hops: 1})
  return kindOf(snapshot, join(folder, 'AGENTS.md')) === 'link' || !loaded.some(({path}) => path === agents.path)
}

/** Gives the wanted clients or, by default, those that the repository shows signs of in this folder or above. */
export function findClients(snapshot: Snapshot, folder: string, wanted?: readonly string[]): Runtime[] {
  if (wanted) {
    const named = wanted.filter((id) => id.trim()).map((id) => findRuntime(id))
    return runtimes.filter((runtime) => named.includes(runtime))
  }
  return runtimes.filter((runtime) =>
    listFoldersDownTo(folder).some(
      (parent) =>
        runtime.signs.some((sign) => isSign(snapshot, join(parent, sign))) ||
        (runtime === codex && hasOwnAgentFiles(snapshot, parent))
    )
  )
}

/** Gives the clients that are to see a package's skills. A file that is no project's has none unless some are named. */
export function chooseClients({beforeRun, layout, upkeep}: Package, agents: string[] | undefined): Runtime[] {
  if (layout.kind !== 'project' && (layout.kind !== 'prompt' || !agents)) return []
  const found = findClients(beforeRun, layout.folder, agents).map(({id}) => id)
  // A bridge is there for Claude Code, which then needs a link to skills that are kept elsewhere.
  const needsLink = (layout.bridge ?? hasClaudeFile(beforeRun, layout.folder)) && layout.skillsDir !== usualSkillsDir
  const ids = [...found, ...upkeep.clients, ...(needsLink && !agents ? ['claude'] : [])]
  return runtimes.filter(({id}) => ids.includes(id))
}
