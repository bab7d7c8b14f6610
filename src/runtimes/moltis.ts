import {join} from '../workspace/paths.js'
import {listFolder} from '../workspace/snapshot.js'
import {collectSkills, readAlongChain, readContextFiles, readHomeFiles, uniqueByPath} from './files.js'
import {cutEnd} from './limits.js'
import type {Runtime} from './runtime.js'
import {findNumber, readSettings} from './settings.js'

/** Each file of its data folder has a limit that the user can set; a project's files share a fixed one. */
const defaultCharacters = 32_000
const projectCharacters = 8000

export const moltis: Runtime = {
  id: 'moltis',
  name: 'Moltis',
  source: 'docs/src/system-prompt.md, the prompt builder and crates/skills/src/discover.rs of moltis-org/moltis',
  checked: '2026-12',
  unconfirmed: ['the headers between files, and files above the project, which both move the cut'],
  signs: ['.moltis', 'moltis.toml'],
  skillFolders: [],
  load(place) {
    const {snapshot, folder} = place
    const settings = readSettings(place, 'toml', [], '.config/moltis/moltis.toml')
    const characters = findNumber(settings, 'workspace_file_max_chars') ?? defaultCharacters
    const names = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md'].filter(
      (name) => place.machine || !name.includes('local')
    )
    const rules = join(folder, '.claude/rules')
    const topRules = listFolder(snapshot, rules).flatMap((name) => (name.endsWith('.md') ? join(rules, name) : []))
    const project = [...readAlongChain(place, names), ...readContextFiles(snapshot, topRules, 'rule')]
    const own = readHomeFiles(place, ['.moltis/SOUL.md', '.moltis/AGENTS.md', '.moltis/TOOLS.md'])
    return [
      ...own.flatMap((file) => cutEnd([file], characters, 'characters')),
      ...cutEnd(uniqueByPath(project), projectCharacters, 'characters')
    ]
  },
  listSkills: (place) => collectSkills(place, [], ['.moltis/skills']),
  writeEntry: ({name, description, path}) =>
    `<skill name="${name}" source="skill" path="${path}">\n${description}\n</skill>\n`
}
