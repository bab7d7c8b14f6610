import {join} from '../workspace/paths.js'
import {cutAtCharacters} from './limits.js'
import type {Runtime} from './runtime.js'
import {numberSetting, settingsTexts} from './settings.js'
import {skillsAt, sourcesAt, taggedEntry} from './sources.js'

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

/** The working directory is taken to be its workspace. */
export const openclaw: Runtime = {
  id: 'openclaw',
  name: 'OpenClaw',
  source: 'docs/concepts/system-prompt.md in openclaw/openclaw, and its agent and skills pages',
  checked: '2026-12',
  unconfirmed: ['the shares of head and tail that a cut file keeps', 'the limit on all files together'],
  signs: ['.openclaw', 'SOUL.md'],
  skillFolders: ['.agents/skills', 'skills'],
  load(place) {
    const settings = settingsTexts(place, [], ['.openclaw/openclaw.json'])
    const characters = numberSetting(settings, 'bootstrapMaxChars') ?? defaultCharacters
    return names
      .flatMap((name) => sourcesAt(place.snapshot, [join(place.folder, name)]))
      .map((source) => cutAtCharacters(source, {characters, head: 0.7, tail: 0.2, counts: 'utf-16'}))
  },
  skills(place) {
    const folders = openclaw.skillFolders.map((folder) => join(place.folder, folder))
    return skillsAt(place, folders, ['.agents/skills', '.openclaw/skills'])
  },
  entry: taggedEntry
}
