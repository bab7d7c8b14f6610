import {stripComments} from 'jsonc-parser'
import {isWithin, join} from '../workspace/paths.js'
import {resolve} from '../workspace/snapshot.js'
import {cutAtCharacters} from './limits.js'
import type {Place, Runtime} from './runtime.js'
import {findNumber, parseYamlSettings, settingsTexts, getValue} from './settings.js'
import {collectSkills, readContextFiles, writeTaggedEntry} from './sources.js'

const names = [
  'AGENTS.md',
  'SOUL.md',
  'TOOLS.md',
  'IDENTITY.md',
  'USER.md',
  'HEARTBEAT.md',
  'BOOTSTRAP.md',
  'MEMORY.md'
]
const defaultCharacters = 20_000
const defaultTotal = 60_000

/** The file is JSON5, which without its comments is YAML. */
function readSettings(place: Place): unknown {
  const [text = ''] = settingsTexts(place, [], ['.openclaw/openclaw.json'])
  return parseYamlSettings(stripComments(text).replace(/(?<=\w):(?=\S)/g, ': '))
}

/** The working directory is taken to be its workspace. */
export const openclaw: Runtime = {
  id: 'openclaw',
  name: 'OpenClaw',
  source: 'docs/concepts/system-prompt.md, docs/tools/skills.md and the bootstrap code of openclaw/openclaw',
  checked: '2026-12',
  unconfirmed: [
    'the digest of headings and rules that stands in for the cut part of AGENTS.md',
    'a link to a whole folder of skills'
  ],
  signs: ['.openclaw', 'SOUL.md'],
  skillFolders: ['.agents/skills', 'skills'],
  refusesSkillLinks: true,
  load(place) {
    const settings = readSettings(place)
    const each = findNumber(settings, 'bootstrapMaxChars') ?? defaultCharacters
    let left = findNumber(settings, 'bootstrapTotalMaxChars') ?? defaultTotal
    return names.flatMap((name) =>
      readContextFiles(place.snapshot, [join(place.folder, name)]).map((source) => {
        const characters = Math.min(each, left)
        left -= Math.min(characters, source.text.length)
        const shares = name === 'AGENTS.md' ? {head: 0.45, tail: 0.15} : {head: 0.75, tail: 0.25}
        return cutAtCharacters(source, {characters, ...shares, counts: 'utf-16'})
      })
    )
  },
  skills(place) {
    const folders = openclaw.skillFolders.map((folder) => join(place.folder, folder))
    const allowsLinks = getValue(readSettings(place), 'skills', 'load', 'allowSymlinkTargets')
    const isInside = (path: string): boolean => folders.some((it) => isWithin(resolve(place.snapshot, it) ?? it, path))
    return collectSkills(place, folders, ['.agents/skills', '.openclaw/skills'], 6).filter(
      ({path, personal}) => personal || allowsLinks || isInside(path)
    )
  },
  entry: writeTaggedEntry
}
