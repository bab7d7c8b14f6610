import {describeTool, readServedText, readToolIndex} from '../served.js'
import {folderOf, isWithin, join} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {readContextFiles} from './files.js'
import type {Runtime} from './runtime.js'
import {readFileText} from './settings.js'
import {readSkillsBelow} from './skills.js'

/** Models the bot that sends this prompt through `skillshift/runtime`, if the prompt has an index for a tool. */
export function findBot(snapshot: Snapshot, path: string): Runtime | undefined {
  const index = readToolIndex(readFileText(snapshot, path) ?? '')
  if (!index) return undefined
  const store = join(folderOf(path), index.folder)
  return {
    id: 'api',
    name: 'The bot',
    source: "skillshift's own runtime",
    checked: '2026-12',
    unconfirmed: ['what the application adds to the prompt'],
    signs: [],
    skillFolders: [store],
    load: (place) => readContextFiles(place.snapshot, [path]),
    listSkills: (place) => readSkillsBelow(place.snapshot, store).filter(({name}) => index.names.includes(name)),
    writeEntry: ({name}) => `"${name}",`,
    listOffers: () => [{path, category: 'tool', text: JSON.stringify(describeTool([]))}],
    stripUnsent: (text) => readServedText(text)
  }
}

/** Lists the files in or below these folders that may be a bot's prompt, going by a skills folder beside them. */
export function findPrompts(snapshot: Snapshot, folders: string[]): string[] {
  const stores = new Set(snapshot.files().flatMap((path) => /^(.+)\/[^/]+\/SKILL\.md$/.exec(path)?.[1] ?? []))
  // An earlier release kept a bot's skills in `.claude/skills`.
  const hasStore = (path: string): boolean =>
    stores.has(path.replace(/\.\w+$/, '.skills')) ||
    (/\.(?:md|txt)$/.test(path) && stores.has(join(folderOf(path), '.claude/skills')))
  const isPrompt = (path: string): boolean => hasStore(path) && !/(?:^|\/)fixtures\//.test(path)
  return snapshot.files().filter((path) => isPrompt(path) && folders.some((folder) => isWithin(folder, path)))
}
