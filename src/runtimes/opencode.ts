import {listFoldersDownTo, join} from '../workspace/paths.js'
import {
  collectSkills,
  joinAlongChain,
  readAlongChain,
  readContextFiles,
  readDefinitions,
  readHomeFiles,
  readProjectAndHome,
  uniqueByPath,
  writeTaggedEntry
} from './files.js'
import {makeMatcher} from './globs.js'
import type {ContextFile, Offer, Place, Runtime} from './runtime.js'
import {getValue, readSettings, toStrings} from './settings.js'
import {keepDeclared, writeListingEntry} from './skills.js'

const configs = ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc']

function listSetting(place: Place, ...keys: string[]): string[] {
  const files = readSettings(place, 'json', joinAlongChain(place.folder, configs), '.config/opencode/opencode.json')
  return files.flatMap((file) => toStrings(getValue(file, ...keys)))
}

/** Reads the files that `instructions` names. Each pattern is tried in every folder up to the root. */
function readConfiguredFiles(place: Place): ContextFile[] {
  const paths = listSetting(place, 'instructions')
    .flatMap((pattern) => listFoldersDownTo(place.folder).map((folder) => join(folder, pattern)))
    .flatMap((glob) => (/[*?{[]/.test(glob) ? place.snapshot.files().filter(makeMatcher([glob])) : glob))
  return readContextFiles(place.snapshot, paths, 'rule')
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
    const byName = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'].map((name) => readAlongChain(place, [name]))
    return uniqueByPath([
      ...readHomeFiles(place, ['.config/opencode/AGENTS.md', '.claude/CLAUDE.md']).slice(0, 1),
      ...(byName.find((files) => files.length > 0) ?? []),
      ...readConfiguredFiles(place)
    ])
  },
  listSkills(place) {
    const own = ['.config/opencode/skills', '.claude/skills', '.agents/skills']
    const named = listSetting(place, 'skills', 'paths').map((path) => join(place.folder, path))
    const folders = [...joinAlongChain(place.folder, [...opencode.skillFolders, '.opencode/skill']), ...named]
    return keepDeclared(collectSkills(place, folders, own, 6))
  },
  writeEntry: writeTaggedEntry,
  listOffers(place) {
    const folders = joinAlongChain(place.folder, ['.opencode/agents', '.opencode/agent'])
    return keepDeclared(readProjectAndHome(place, folders, ['.config/opencode/agents'], readDefinitions))
      .filter(({frontMatter}) => frontMatter.mode !== 'primary' && frontMatter.disable !== true)
      .map((agent): Offer => ({...agent, category: 'subagent', text: writeListingEntry(agent)}))
  },
  wrapping: {once: 0, each: 17}
}
