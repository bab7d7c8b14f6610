import {groupBy} from '../collections.js'
import type {Layout} from '../layout/layout.js'
import {usualSkillsDir} from '../layout/store.js'
import {joinAlongChain, uniqueByPath} from '../runtimes/files.js'
import {builtInCommands, findNameProblem, reservedWord} from '../runtimes/skill-spec.js'
import {readSkillsBelow, type Skill} from '../runtimes/skills.js'
import {readSkillWhen} from '../triggers/fires.mjs'
import {listFoldersDownTo, join} from '../workspace/paths.js'
import {aboutProject, fileAt, listFolder, type Snapshot} from '../workspace/snapshot.js'

const skillFolders = [
  '.claude/skills',
  '.claude/commands',
  '.claude/rules',
  '.agents/skills',
  '.codex/skills',
  '.cursor/skills',
  '.gemini/skills',
  '.github/skills',
  '.opencode/skills'
]

/** For each folder, the names of the skills in the packages below it. */
function skillsBelow(snapshot: Snapshot): Map<string, {name: string}[]> {
  const skills = snapshot.files().flatMap((path) => {
    const [, folder, name] = /^(.+)\/\.(?:claude|agents)\/skills\/([^/]+)/.exec(path) ?? []
    return folder && name ? listFoldersDownTo(folder).map((above) => ({above, name})) : []
  })
  return groupBy(skills, ({above}) => above)
}

/** The names of skills, commands and rules that a request in this package or below can meet, in lower case. */
export function listTakenNames(snapshot: Snapshot, {kind, folder, skillsDir, store, isForApi}: Layout): Set<string> {
  if (isForApi) return new Set(listFolder(snapshot, store).map((name) => name.toLowerCase()))
  const near =
    kind === 'skill' ? [skillsDir] : kind === 'personal' ? [skillsDir, 'commands'] : [skillsDir, ...skillFolders]
  const above = (kind === 'skill' ? [folder] : listFoldersDownTo(folder)).flatMap((parent) =>
    near.flatMap((home) => listFolder(snapshot, join(parent, home)))
  )
  const below = aboutProject(snapshot, skillsBelow).get(folder) ?? []
  return new Set([...above, ...below.map(({name}) => name)].map((name) => name.toLowerCase().replace(/\.md$/, '')))
}

/** The skills that are listed for a request in this package. */
export function listExistingSkills(snapshot: Snapshot, {kind, folder, skillsDir}: Layout): Skill[] {
  const folders = kind === 'skill' ? [] : joinAlongChain(folder, [skillsDir, usualSkillsDir])
  return uniqueByPath(folders.flatMap((path) => readSkillsBelow(snapshot, path))).filter(({listed}) => listed)
}

export function hasSkillWithTriggers(snapshot: Snapshot, layout: Layout): boolean {
  return listExistingSkills(snapshot, layout).some(
    ({path}) => Object.values(readSkillWhen(fileAt(snapshot, path)?.text ?? '')).flat().length > 0
  )
}

export function explainWhyNameIsRefused(name: string, taken: ReadonlySet<string>): string | undefined {
  if (builtInCommands.has(name)) return `"${name}" would shadow a built-in command`
  if (reservedWord.test(name) && !taken.has(name)) return 'claude.ai rejects a name with "claude" or "anthropic" in it'
  return (
    findNameProblem(name) ?? (taken.has(name) ? `a skill, command or rule named "${name}" exists already` : undefined)
  )
}
