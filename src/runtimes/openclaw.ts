import {isWithin, join} from '../workspace/paths.js'
import {resolve} from '../workspace/snapshot.js'
import {collectSkills, readContextFiles, writeTaggedEntry} from './files.js'
import {cutMiddle} from './limits.js'
import type {Runtime} from './runtime.js'
import {findNumber, pickSetting, readSettings} from './settings.js'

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
const openclawConfig = '.openclaw/openclaw.json'
const defaultCharacters = 20_000
const defaultTotal = 60_000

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
    const settings = readSettings(place, 'json5', [], openclawConfig)
    const each = findNumber(settings, 'bootstrapMaxChars') ?? defaultCharacters
    let left = findNumber(settings, 'bootstrapTotalMaxChars') ?? defaultTotal
    return names.flatMap((name) =>
      readContextFiles(place.snapshot, [join(place.folder, name)]).map((file) => {
        const characters = Math.min(each, left)
        left -= Math.min(characters, file.text.length)
        const shares = name === 'AGENTS.md' ? {head: 0.45, tail: 0.15} : {head: 0.75, tail: 0.25}
        return cutMiddle(file, {characters, ...shares, counts: 'utf-16'})
      })
    )
  },
  listSkills(place) {
    const folders = openclaw.skillFolders.map((folder) => join(place.folder, folder))
    const settings = readSettings(place, 'json5', [], openclawConfig)
    const allowsLinks = pickSetting(settings, 'skills', 'load', 'allowSymlinkTargets')
    const isInside = (path: string): boolean => folders.some((it) => isWithin(resolve(place.snapshot, it) ?? it, path))
    return collectSkills(place, folders, ['.agents/skills', '.openclaw/skills'], 6).filter(
      ({path, personal}) => personal || allowsLinks || isInside(path)
    )
  },
  writeEntry: writeTaggedEntry
}
