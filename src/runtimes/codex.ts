import {listFoldersDownTo, folderOf, join, nameOf} from '../workspace/paths.js'
import {filesBelow, kindOf, resolve, type Snapshot} from '../workspace/snapshot.js'
import {collectSkills, joinAlongChain, readFirstFile, readHomeFiles, readProjectAndHome} from './files.js'
import {cutEnd} from './limits.js'
import type {Offer, Place, Runtime} from './runtime.js'
import {getValue, pickSetting, readSettings, readSettingsFile, toStrings} from './settings.js'
import {keepDeclared, type Skill} from './skills.js'

const codexConfig = '.codex/config.toml'
export const codexBytes = 32_768
const names = ['AGENTS.override.md', 'AGENTS.md']
/** With the first subagent of a project, Codex also describes its own. */
const builtInRoleTokens = 432

/** Without the user's own config, the project is taken to be trusted. */
function readTrust(place: Place): unknown {
  if (!place.machine) return 'trusted'
  return pickSetting(readSettings(place, 'toml', [], codexConfig), 'projects', place.snapshot.root, 'trust_level')
}

function getSetting(place: Place, ...keys: string[]): unknown {
  const configs = readTrust(place) === 'trusted' ? joinAlongChain(place.folder, [codexConfig]).reverse() : []
  return pickSetting(readSettings(place, 'toml', configs, codexConfig), ...keys)
}

function isListed(snapshot: Snapshot, {path, foundAt}: Skill): boolean {
  const isLink = kindOf(snapshot, join(resolve(snapshot, folderOf(foundAt)) ?? '', 'SKILL.md')) === 'link'
  const settings = readSettingsFile(snapshot, 'yaml', join(folderOf(path), 'agents/openai.yaml'))
  return !isLink && getValue(settings, 'policy', 'allow_implicit_invocation') !== false
}

function readSubagents(snapshot: Snapshot, folder: string): Offer[] {
  return filesBelow(snapshot, folder).flatMap((path) => {
    const role = path.endsWith('.toml') ? readSettingsFile(snapshot, 'toml', path) : undefined
    const [name, description] = ['name', 'description'].map((key) => toStrings(getValue(role, key))[0])
    return name && description ? {path, category: 'subagent', text: `${name}: {\n${description}\n}\n`} : []
  })
}

export const codex: Runtime = {
  id: 'codex',
  name: 'Codex',
  source: 'codex-rs/core/src/agents_md.rs in openai/codex, and the prompts of version 0.177.3',
  checked: '2026-12',
  unconfirmed: ['the prices of its default model, so those of gpt-6-astra are used'],
  prices: {price: 10, cacheWrite: 1, cacheRead: 0.1},
  signs: ['.codex', 'AGENTS.override.md'],
  skillFolders: ['.agents/skills', '.codex/skills'],
  load(place) {
    const candidates = [...names, ...toStrings(getSetting(place, 'project_doc_fallback_filenames'))]
    const folders = readTrust(place) === 'untrusted' ? [] : listFoldersDownTo(place.folder)
    const files = folders.flatMap((folder) => readFirstFile(place.snapshot, folder, candidates))
    const own = readHomeFiles(place, ['.codex/AGENTS.override.md', '.codex/AGENTS.md']).slice(0, 1)
    const bytes = getSetting(place, 'project_doc_max_bytes')
    return [...own, ...cutEnd(files, Number.isInteger(bytes) ? Math.max(0, Number(bytes)) : codexBytes, 'bytes')]
  },
  listSkills: (place) =>
    keepDeclared(collectSkills(place, joinAlongChain(place.folder, codex.skillFolders), codex.skillFolders, 6)).filter(
      (skill) => skill.personal || isListed(place.snapshot, skill)
    ),
  writeEntry({name, description, path}, place) {
    const shown = getSetting(place, 'features', 'omit_skill_descriptions') === false ? `${description} ` : ''
    return `- ${name}: ${shown}(file: r1/${nameOf(folderOf(path))}/SKILL.md)\n`
  },
  listOffers(place) {
    const folders = readTrust(place) === 'trusted' ? joinAlongChain(place.folder, ['.codex/agents']) : []
    return readProjectAndHome(place, folders, ['.codex/agents'], readSubagents).map((offer, at) =>
      at === 0 ? {...offer, ownTokens: builtInRoleTokens} : offer
    )
  },
  wrapping: {once: 36, each: 0}
}
