import {join} from '../workspace/paths.js'
import type {Place, Runtime} from './runtime.js'
import {parseSettings, settingsTexts, stringsOf, valueAt} from './settings.js'
import {alongChain, andImports, personal, skillsAt, sourcesAt, taggedEntry} from './sources.js'

const mostImportHops = 5

function fileNames(place: Place): string[] {
  const configured = settingsTexts(place, [join(place.folder, '.gemini/settings.json')], ['.gemini/settings.json'])
    .map(parseSettings)
    .map((settings) => stringsOf(valueAt(settings, 'context', 'fileName')))
  return configured.find((names) => names.length > 0) ?? ['GEMINI.md']
}

export const gemini: Runtime = {
  id: 'gemini',
  name: 'Gemini CLI',
  source: 'docs/cli/gemini-md.md and skills.md in google-gemini/gemini-cli, and the requests of version 0.72.0',
  checked: '2026-12',
  unconfirmed: [],
  signs: ['.gemini', 'GEMINI.md'],
  skillFolders: ['.agents/skills', '.gemini/skills'],
  load(place) {
    const names = fileNames(place)
    const own = personal(place, ({snapshot, home}) => {
      const paths = names.map((name) => join(home, '.gemini', name))
      return andImports(snapshot, sourcesAt(snapshot, paths), mostImportHops)
    })
    const files = sourcesAt(place.snapshot, alongChain(place.folder, names))
    return [...own, ...andImports(place.snapshot, files, mostImportHops)]
  },
  skills(place) {
    const folders = gemini.skillFolders.map((folder) => join(place.folder, folder))
    return skillsAt(place, folders, gemini.skillFolders)
  },
  // The tool that opens a skill names each one twice more: in its description and among its values.
  entry: (skill, root) => `${taggedEntry(skill, root)}'${skill.name}', ${skill.name}\n`
}
