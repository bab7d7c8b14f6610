import {uniqueBy} from '../collections.js'
import {isWithin, join, listFoldersDownTo, relative} from '../workspace/paths.js'
import {fileAt, filesBelow, type Snapshot} from '../workspace/snapshot.js'
import {followImports, type ImportSyntax} from './imports.js'
import type {Category, ContextFile, Machine, Place} from './runtime.js'
import {readSkillFile, readSkillsBelow, writeListingEntry, type Skill} from './skills.js'

/** Reads the files that exist among these paths. */
export function readContextFiles(
  snapshot: Snapshot,
  paths: string[],
  category: Category = 'instructions'
): ContextFile[] {
  return paths.flatMap((path) => {
    const file = fileAt(snapshot, path)
    return file ? [{path: file.path, category, text: file.text, fault: file.fault}] : []
  })
}

/** Reads the first of these names that a folder has. */
export function readFirstFile(snapshot: Snapshot, folder: string, names: string[]): ContextFile[] {
  const paths = names.map((name) => join(folder, name))
  return readContextFiles(snapshot, paths).slice(0, 1)
}

/** Joins these names to each folder from the project's root down to the working directory. */
export function joinAlongChain(folder: string, names: string[]): string[] {
  return listFoldersDownTo(folder).flatMap((parent) => names.map((name) => join(parent, name)))
}

/** Reads the files of these names in each folder from the project's root down to the working directory. */
export function readAlongChain({snapshot, folder}: Place, names: string[]): ContextFile[] {
  return readContextFiles(snapshot, joinAlongChain(folder, names))
}

export function readRuleFiles(
  snapshot: Snapshot,
  folder: string,
  isAlwaysOn: (rule: ContextFile) => boolean
): ContextFile[] {
  return readContextFiles(snapshot, filesBelow(snapshot, folder), 'rule').filter(isAlwaysOn)
}

/** Gives the files, followed by what they import. */
export function addImports(snapshot: Snapshot, files: ContextFile[], syntax?: ImportSyntax): ContextFile[] {
  const paths = files.map(({path}) => path)
  const imported = followImports(snapshot, paths, syntax).filter(({importedBy}) => importedBy !== undefined)
  return uniqueByPath([...files, ...imported.map((file): ContextFile => ({...file, category: 'import'}))])
}

export function uniqueByPath<T extends {path: string}>(items: T[]): T[] {
  return uniqueBy(items, ({path}) => path)
}

/** Gives what `read` finds on the user's machine, under the paths that the user knows. It needs `--user`. */
export function readFromMachine<T extends {path: string}>({machine}: Place, read: (machine: Machine) => T[]): T[] {
  if (!machine) return []
  const showPath = (path: string): string =>
    isWithin(machine.home, path) ? `~/${relative(machine.home, path)}` : `${machine.snapshot.root}/${path}`
  return read(machine).map((item) => ({...item, path: showPath(item.path), personal: true}))
}

export function readHomeFiles(place: Place, paths: string[]): ContextFile[] {
  return readFromMachine(place, ({snapshot, home}) =>
    paths.flatMap((path) => readContextFiles(snapshot, [join(home, path)]))
  )
}

/** Reads the skills in these folders of the project and the home folder. A link or a copy adds nothing. */
export function collectSkills(place: Place, folders: string[], homeFolders: string[], depth?: number): Skill[] {
  const skills = readProjectAndHome(place, folders, homeFolders, (snapshot, folder) =>
    readSkillsBelow(snapshot, folder, depth)
  )
  return uniqueBy(skills, writeListingEntry)
}

/** Gives what `read` finds in these folders of the home folder and of the project, with each real file once. */
export function readProjectAndHome<T extends {path: string}>(
  place: Place,
  folders: string[],
  homeFolders: string[],
  read: (snapshot: Snapshot, folder: string) => T[]
): (T & {personal?: boolean})[] {
  return uniqueByPath([
    ...readFromMachine(place, ({snapshot, home}) =>
      homeFolders.flatMap((folder) => read(snapshot, join(home, folder)))
    ),
    ...folders.flatMap((folder) => read(place.snapshot, folder))
  ])
}

/** Reads the commands or subagents at any depth in a folder. Each is named by its path there. */
export function readDefinitions(snapshot: Snapshot, folder: string): Skill[] {
  return filesBelow(snapshot, folder)
    .filter((path) => path.endsWith('.md'))
    .flatMap((path) => readSkillFile(snapshot, path, relative(folder, path).slice(0, -3).replaceAll('/', ':')))
}

/** Stands in for the project's place on disk, so that a bill is the same on every machine. */
const usualRoot = '/home/user/code/project'

/** Writes the listing entry that the Agent Skills specification suggests. */
export function writeTaggedEntry({name, description, path}: Skill, {snapshot, machine}: Place): string {
  const root = machine ? snapshot.root : usualRoot
  const location = /^[~/]/.test(path) ? path : `${root}/${path}`
  const fields = Object.entries({name, description, location})
  return `  <skill>\n${fields.map(([tag, value]) => `    <${tag}>${value}</${tag}>\n`).join('')}  </skill>\n`
}
