import {normalize} from '../src/document/endings.js'
import {readFrontMatter} from '../src/document/front-matter.js'
import {makeFileChange, makeLinkChange} from '../src/edits/change.js'
import {isCopy} from '../src/layout/files.js'
import {aider, aiderConfig} from '../src/runtimes/aider.js'
import {findGeminiImports, gemini} from '../src/runtimes/gemini.js'
import type {Runtime} from '../src/runtimes/runtime.js'
import {readSkillsBelow, type Skill} from '../src/runtimes/skills.js'
import {folderOf, isWithin, join, relative} from '../src/workspace/paths.js'
import {fileAt, kindAt, kindOf, resolve, withChanges, type Change, type Snapshot} from '../src/workspace/snapshot.js'

export interface Exposure {
  folder: string
  /** The real folder of the skills. */
  store: string
  /** The real path of the file that holds the index. */
  root: string
}

/** Makes one link to the whole store or, where the client's folder exists, one to each skill that it lacks. */
function linkSkills(snapshot: Snapshot, {folder, store}: Exposure, client: Runtime): Change[] {
  const folders = client.skillFolders.map((name) => join(folder, name))
  const isSeen = (path: string, skill: Skill): boolean =>
    !client.refusesSkillLinks || isWithin(resolve(snapshot, path) ?? path, skill.path)
  const seen = folders.flatMap((path) => readSkillsBelow(snapshot, path).filter((skill) => isSeen(path, skill)))
  const all = readSkillsBelow(snapshot, store)
  // Claude Code takes a skill without a name, which another client would reject.
  const valid = all.filter(
    ({path}) => client.id === 'claude' || 'name' in readFrontMatter(fileAt(snapshot, path)?.text ?? '').data
  )
  const missing = valid.filter(({name}) => !seen.some((skill) => skill.name === name))
  const home = folders.find((path) => !client.refusesSkillLinks || !kindOf(snapshot, path))
  const real = home === undefined ? undefined : resolve(snapshot, home)
  if (real === undefined || missing.length === 0 || kindAt(snapshot, folderOf(real)) === 'file') return []
  const kind = kindOf(snapshot, real)
  if (!kind && valid.length === all.length) return [makeLinkChange(snapshot, real, relative(folderOf(real), store))]
  if (kind && kind !== 'folder') return []
  return missing
    .filter(({name}) => !kindOf(snapshot, join(real, name)))
    .map(({name}) => makeLinkChange(snapshot, join(real, name), relative(real, join(store, name))))
}

function bridgeGemini(snapshot: Snapshot, {folder, root}: Exposure): Change[] {
  const path = join(folder, 'GEMINI.md')
  const own = fileAt(snapshot, path)
  const line = `@./${relative(folder, root)}\n`
  if (!kindOf(snapshot, path)) return [makeFileChange(snapshot, path, line)]
  // A link shares its text with another client, and a copy of the root would be loaded twice.
  if (own?.path !== path || own.fault || isCopy(own.text, fileAt(snapshot, root)?.text ?? '')) return []
  // It has instructions of its own, and would get an error in place of each `@word` in the root.
  const imports = findGeminiImports(fileAt(snapshot, root)?.text ?? '')
  if (imports.some(({target}) => !fileAt(snapshot, join(folderOf(root), target)))) return []
  return [makeFileChange(snapshot, path, `${normalize(own.text).replace(/\n?$/, '\n')}\n${line}`, own)]
}

/** A `read` that the user wrote is theirs to change. */
function bridgeAider(snapshot: Snapshot, {folder, root}: Exposure): Change[] {
  const path = join(folder, aiderConfig)
  const own = fileAt(snapshot, path)
  const line = `read: [${JSON.stringify(relative(folder, root))}]\n`
  // A package's own config would override the `read` of the repository's.
  if (!kindOf(snapshot, path))
    return aider.load({snapshot, folder}).length > 0 ? [] : [makeFileChange(snapshot, path, line)]
  if (own?.path !== path || own.fault || /^(?:["']?read["']?\s*:|\{|\.\.\.)/m.test(own.text)) return []
  return [makeFileChange(snapshot, path, normalize(own.text).replace(/(?<=[^\n])$/, '\n') + line, own)]
}

/** The other clients read AGENTS.md, so a root of another name gets a link of that name. */
function bridgeAgents(snapshot: Snapshot, {folder, root}: Exposure): Change[] {
  const path = join(folder, 'AGENTS.md')
  return kindOf(snapshot, path) ? [] : [makeLinkChange(snapshot, path, relative(folder, root))]
}

function bridgeRoot(snapshot: Snapshot, exposure: Exposure, client: Runtime): Change[] {
  const {folder, root} = exposure
  if (!fileAt(snapshot, root) || client.load({snapshot, folder}).some(({path}) => path === root)) return []
  if (client === gemini) return bridgeGemini(snapshot, exposure)
  if (client === aider) return bridgeAider(snapshot, exposure)
  // Claude Code's bridge is the migration's own choice.
  return client.id === 'claude' || !/(?:^|\/)claude\.md$/i.test(root) ? [] : bridgeAgents(snapshot, exposure)
}

/** Makes the skills and the root visible to each client, with one copy of the text. */
export function exposeSkills(snapshot: Snapshot, exposure: Exposure, clients: readonly Runtime[]): Change[] {
  const changes: Change[] = []
  for (const client of clients) {
    for (const step of [linkSkills, bridgeRoot]) changes.push(...step(withChanges(snapshot, changes), exposure, client))
  }
  return changes
}
