import {chainOf, folderOf, join} from '../workspace/paths.js'
import {enabledPlugins} from './claude-settings.js'
import {homeImports} from './imports.js'
import {cutAtLines} from './limits.js'
import type {ListedSkill, Place, ContextFile} from './runtime.js'
import {skillsIn} from './skills.js'
import {andImports, distinct, personal, sourcesAt} from './sources.js'

const memoryLimit = {lines: 200, bytes: 25_000}

/** The managed file, the user's own, those in folders above the project, and the project's memory. */
export function personalSources(
  place: Place,
  project: ContextFile[],
  rulesOf: (snapshot: Place['snapshot'], folder: string) => ContextFile[]
): ContextFile[] {
  return personal(place, ({snapshot, home, managed, project: root}) => {
    const above = root === '' ? [] : chainOf(folderOf(root))
    const names = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']
    const own = [
      ...sourcesAt(snapshot, [join(managed, 'CLAUDE.md'), join(home, '.claude/CLAUDE.md')]),
      ...rulesOf(snapshot, home),
      ...above.flatMap((folder) => names.flatMap((name) => sourcesAt(snapshot, [join(folder, name)])))
    ]
    const fromHome = [...own, ...project].flatMap(({text}) => homeImports(text)).map((path) => join(home, path))
    const key = place.snapshot.root.replace(/[^a-z\d]/gi, '-')
    const memory = sourcesAt(snapshot, [join(home, '.claude/projects', key, 'memory/MEMORY.md')], 'memory')
    return distinct([
      ...andImports(snapshot, [...own, ...sourcesAt(snapshot, fromHome, 'import')]),
      ...memory.map((source) => cutAtLines(source, memoryLimit.lines, memoryLimit.bytes))
    ])
  })
}

export function pluginSkills(place: Place): ListedSkill[] {
  return personal(place, (machine) =>
    enabledPlugins(place, machine).flatMap(({name, folder}) =>
      skillsIn(machine.snapshot, join(folder, 'skills')).map((skill) => ({...skill, name: `${name}:${skill.name}`}))
    )
  )
}
