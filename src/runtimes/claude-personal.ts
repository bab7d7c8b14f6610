import {folderOf, join, listFoldersDownTo} from '../workspace/paths.js'
import {listEnabledPlugins} from './claude-settings.js'
import {addImports, readContextFiles, readFromMachine, uniqueByPath} from './files.js'
import {listHomeImports} from './imports.js'
import {cutEnd} from './limits.js'
import type {ContextFile, Place} from './runtime.js'
import {readSkillsBelow, type Skill} from './skills.js'

const memoryLimit = {lines: 200, bytes: 25_000}

/** Reads the managed file, the user's own, those in folders above the project, and the project's memory. */
export function readPersonalFiles(
  place: Place,
  project: ContextFile[],
  readRules: (snapshot: Place['snapshot'], folder: string) => ContextFile[]
): ContextFile[] {
  return readFromMachine(place, ({snapshot, home, managed, project: root}) => {
    const above = root === '' ? [] : listFoldersDownTo(folderOf(root))
    const names = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']
    const own = [
      ...readContextFiles(snapshot, [join(managed, 'CLAUDE.md'), join(home, '.claude/CLAUDE.md')]),
      ...readRules(snapshot, home),
      ...above.flatMap((folder) => names.flatMap((name) => readContextFiles(snapshot, [join(folder, name)])))
    ]
    const fromHome = [...own, ...project].flatMap(({text}) => listHomeImports(text)).map((path) => join(home, path))
    const key = place.snapshot.root.replace(/[^a-z\d]/gi, '-')
    const memory = readContextFiles(snapshot, [join(home, '.claude/projects', key, 'memory/MEMORY.md')], 'memory')
    return uniqueByPath([
      ...addImports(snapshot, [...own, ...readContextFiles(snapshot, fromHome, 'import')]),
      ...cutEnd(cutEnd(memory, memoryLimit.lines, 'lines'), memoryLimit.bytes, 'bytes')
    ])
  })
}

export function readPluginSkills(place: Place): Skill[] {
  return readFromMachine(place, (machine) =>
    listEnabledPlugins(place, machine).flatMap(({name, folder}) =>
      readSkillsBelow(machine.snapshot, join(folder, 'skills')).map((skill) => ({
        ...skill,
        name: `${name}:${skill.name}`
      }))
    )
  )
}
