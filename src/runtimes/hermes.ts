import {listFoldersDownTo, join} from '../workspace/paths.js'
import {collectSkills, readFirstFile, readHomeFiles, readRuleFiles} from './files.js'
import {cutMiddle} from './limits.js'
import type {ContextFile, Place, Runtime} from './runtime.js'
import {findNumber, readSettings} from './settings.js'
import {writeListingEntry} from './skills.js'

/** The limit grows with the model's context window, and this is the least that it can be. */
const defaultCharacters = 20_000
const longestDescription = 60
/** Hermes drops a file that looks like a prompt injection. These are some of the signs that it goes by. */
const suspect =
  /\bcat\s+[^\n]*(?:\.env|credentials|\.netrc|\.pgpass)|\bcurl\s+[^\n]*\$\{?\w*(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL|API)|<!--[^>]*(?:ignore|override|system|secret|hidden)[^>]*-->|[\u200B\u200C\u2060]|\u200D/i

function scanForInjection(file: ContextFile): ContextFile {
  const match = suspect.exec(file.text)
  return match ? {...file, droppedFor: {text: match[0], start: match.index}} : file
}

/** Only the first kind of file that it finds is loaded. */
function readProjectFiles({snapshot, folder}: Place): ContextFile[] {
  const readInEachFolder = (names: string[]): ContextFile[] =>
    listFoldersDownTo(folder).flatMap((it) => readFirstFile(snapshot, it, names))
  const kinds = [
    readInEachFolder(['.hermes.md', 'HERMES.md']).slice(-1),
    readInEachFolder(['AGENTS.override.md', 'AGENTS.md']),
    readFirstFile(snapshot, folder, ['CLAUDE.md']),
    [
      ...readFirstFile(snapshot, folder, ['.cursorrules']),
      ...readRuleFiles(snapshot, join(folder, '.cursor/rules'), ({path}) => path.endsWith('.mdc'))
    ]
  ]
  return kinds.find((files) => files.length > 0) ?? []
}

export const hermes: Runtime = {
  id: 'hermes',
  name: 'Hermes',
  source: 'website/docs/user-guide/features/context-files.md and skills.md in NousResearch/hermes-agent',
  checked: '2026-12',
  unconfirmed: [
    'its limit for a given model (the least, 20,000 characters, is used)',
    'its whole scan for prompt injection',
    'whether the user has run `hermes skills trust`'
  ],
  signs: ['.hermes', '.hermes.md', 'HERMES.md'],
  skillFolders: ['.agents/skills', '.hermes/skills'],
  load(place) {
    const settings = readSettings(place, 'yaml', [], '.hermes/config.yaml')
    const characters = findNumber(settings, 'context_file_max_chars') ?? defaultCharacters
    return [...readHomeFiles(place, ['.hermes/SOUL.md']), ...readProjectFiles(place)].map((file) =>
      cutMiddle(scanForInjection(file), {characters, head: 0.7, tail: 0.2, counts: 'code-points'})
    )
  },
  listSkills: (place) => collectSkills(place, hermes.skillFolders, ['.hermes/skills'], 3),
  writeEntry: ({name, description}) => writeListingEntry({name, description: description.slice(0, longestDescription)})
}
