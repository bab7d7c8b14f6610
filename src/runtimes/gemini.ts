import {unique, uniqueBy} from '../collections.js'
import {join} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {
  addImports,
  collectSkills,
  joinAlongChain,
  readContextFiles,
  readFromMachine,
  uniqueByPath,
  writeTaggedEntry
} from './files.js'
import type {ImportSyntax} from './imports.js'
import type {ContextFile, Place, Runtime} from './runtime.js'
import {pickSetting, readSettings, toStrings} from './settings.js'
import {keepDeclared} from './skills.js'

/** Gemini CLI takes all from `@` to the next space for a path, anywhere but between backticks. */
export function findGeminiImports(text: string): {target: string; start: number}[] {
  return [...text.matchAll(/(`+)[^]*?\1|(?<!\S)@([./a-z]\S*)/gi)].flatMap((match) =>
    match[2] ? {target: match[2], start: match.index} : []
  )
}

const geminiConfig = '.gemini/settings.json'
const syntax: ImportSyntax = {hops: 5, listImports: (text) => findGeminiImports(text).map(({target}) => target)}

function listFileNames(place: Place): string[] {
  const settings = readSettings(place, 'json', [join(place.folder, geminiConfig)], geminiConfig)
  return unique([...toStrings(pickSetting(settings, 'context', 'fileName')), 'GEMINI.md'])
}

/** Each file is filled in by itself, so one that is both named and imported is sent twice. */
function readWithImports(snapshot: Snapshot, paths: string[]): ContextFile[] {
  return uniqueByPath(readContextFiles(snapshot, paths)).flatMap((file) => addImports(snapshot, [file], syntax))
}

export const gemini: Runtime = {
  id: 'gemini',
  name: 'Gemini CLI',
  source: 'docs/cli/gemini-md.md and skills.md in google-gemini/gemini-cli, and the requests of version 0.72.0',
  checked: '2026-12',
  unconfirmed: [],
  // These are the prices of gemini-3.1-pro-preview.
  prices: {price: 2, cacheWrite: 1, cacheRead: 0.1},
  signs: ['.gemini', 'GEMINI.md'],
  skillFolders: ['.agents/skills', '.gemini/skills'],
  load(place) {
    const names = listFileNames(place)
    const own = readFromMachine(place, ({snapshot, home}) =>
      readWithImports(
        snapshot,
        names.map((name) => join(home, '.gemini', name))
      )
    )
    return [...own, ...readWithImports(place.snapshot, joinAlongChain(place.folder, names))]
  },
  listSkills(place) {
    const folders = gemini.skillFolders.map((folder) => join(place.folder, folder))
    const skills = keepDeclared(collectSkills(place, folders, gemini.skillFolders))
    return uniqueBy(skills, ({name}) => name)
  },
  // The tool that opens a skill names each one twice more: in its description and among its values.
  writeEntry: (skill, place) => `${writeTaggedEntry(skill, place)}'${skill.name}', ${skill.name}\n`,
  wrapping: {once: 45, each: 20}
}
