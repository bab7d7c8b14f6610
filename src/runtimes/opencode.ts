import {chainOf, join} from '../workspace/paths.js'
import {matching} from './globs.js'
import type {Offer, Place, Runtime, ContextFile} from './runtime.js'
import {parseSettings, settingsTexts, stringsOf, valueAt} from './settings.js'
import {asDeclared, listingEntry} from './skills.js'
import {
  alongChain,
  definitionsIn,
  distinct,
  inHome,
  inProjectAndHome,
  skillsAt,
  sourcesAt,
  taggedEntry
} from './sources.js'

const configs = ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc']

function listSetting(place: Place, ...keys: string[]): string[] {
  return settingsTexts(place, alongChain(place.folder, configs), ['.config/opencode/opencode.json']).flatMap((text) =>
    stringsOf(valueAt(parseSettings(text), ...keys))
  )
}

/** The files that `instructions` names, each pattern tried in every folder up to the root. */
function configured(place: Place): ContextFile[] {
  const paths = listSetting(place, 'instructions')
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
    const byName = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'].map((name) =>
      sourcesAt(place.snapshot, alongChain(place.folder, [name]))
    )
    return distinct([
      ...inHome(place, ['.config/opencode/AGENTS.md', '.claude/CLAUDE.md']).slice(0, 1),
      ...(byName.find((files) => files.length > 0) ?? []),
      ...configured(place)
    ])
  },
  skills(place) {
    const own = ['.config/opencode/skills', '.claude/skills', '.agents/skills']
    const named = listSetting(place, 'skills', 'paths').map((path) => join(place.folder, path))
    const folders = [...alongChain(place.folder, [...opencode.skillFolders, '.opencode/skill']), ...named]
    return asDeclared(skillsAt(place, folders, own, 6))
  },
  entry: taggedEntry,
  offers(place) {
    const folders = alongChain(place.folder, ['.opencode/agents', '.opencode/agent'])
    return asDeclared(inProjectAndHome(place, folders, ['.config/opencode/agents'], definitionsIn))
      .filter(({frontMatter}) => frontMatter.mode !== 'primary' && frontMatter.disable !== true)
      .map((agent): Offer => ({...agent, category: 'subagent', text: listingEntry(agent)}))
  },
  wrapping: {once: 0, each: 17}
}
