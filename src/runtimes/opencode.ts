import {chainOf, join} from '../workspace/paths.js'
import {matching} from './globs.js'
import type {Place, Runtime, ContextFile} from './runtime.js'
import {parseSettings, settingsTexts, stringsOf, valueAt} from './settings.js'
import {alongChain, distinct, inHome, skillsAt, sourcesAt, taggedEntry} from './sources.js'

/** The files that `instructions` names, each pattern tried in every folder up to the root. */
function configured(place: Place): ContextFile[] {
  const configs = alongChain(place.folder, ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json'])
  const patterns = settingsTexts(place, configs, ['.config/opencode/opencode.json']).flatMap((text) =>
    stringsOf(valueAt(parseSettings(text), 'instructions'))
  )
  const paths = patterns
    .flatMap((pattern) => chainOf(place.folder).map((folder) => join(folder, pattern)))
    .flatMap((glob) => matching(place.snapshot, glob))
  return sourcesAt(place.snapshot, paths, 'rule')
}

export const opencode: Runtime = {
  id: 'opencode',
  name: 'OpenCode',
  source: 'rules.mdx in the docs of anomalyco/opencode, and the requests of version 1.19.5',
  checked: '2026-12',
  unconfirmed: ['the size of any instructions that it fetches from a URL'],
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  skillFolders: ['.agents/skills', '.opencode/skills', '.claude/skills'],
  load(place) {
    const byName = ['AGENTS.md', 'CLAUDE.md'].map((name) => sourcesAt(place.snapshot, alongChain(place.folder, [name])))
    return distinct([
      ...inHome(place, ['.config/opencode/AGENTS.md', '.claude/CLAUDE.md']).slice(0, 1),
      ...(byName.find((files) => files.length > 0) ?? []),
      ...configured(place)
    ])
  },
  skills(place) {
    const own = ['.config/opencode/skills', '.claude/skills', '.agents/skills']
    return skillsAt(place, alongChain(place.folder, opencode.skillFolders), own)
  },
  entry: taggedEntry
}
