import {unique} from '../collections.js'
import type {Note} from '../note.js'
import {Refusal} from '../refusal.js'
import {join, nameOf, packageOf} from '../workspace/paths.js'
import {fileAt, kindAt, resolve, type Snapshot} from '../workspace/snapshot.js'
import {findMainRoot, type BridgeStyle, type MainRoot} from './bridge.js'
import {findFile, isScoped, otherClientFiles, readInstructions, unscopedRules} from './files.js'

/** Where a package keeps its always-on text, and where its skills go. */
export interface Layout extends Pick<MainRoot, 'bridge' | 'link' | 'why'> {
  folder: string
  /** The real paths of the files to migrate, once the bridge stands. The first is the root. */
  roots: string[]
  /** Files that Claude Code loads beside the root, and whose index lines go into the root. */
  companions: string[]
  /** The real path of the folder that holds the skills. */
  store: string
  /** A prompt file of another name, which no known client loads by itself. */
  isPrompt: boolean
  notes: Note[]
}

function storeOf(snapshot: Snapshot, folder: string): string {
  const path = join(folder, '.claude/skills')
  const store = resolve(snapshot, path)
  if (store === undefined) {
    throw new Refusal(
      path,
      'this link leads outside the project',
      'Replace it with a folder, or link to one inside the project.'
    )
  }
  if (kindAt(snapshot, path) !== 'file') return store
  throw new Refusal(
    path,
    'it is a file, perhaps a link checked out as text',
    'Make it a folder or a real link, and run the command again.'
  )
}

function singleFile(snapshot: Snapshot, path: string, folder: string): Pick<Layout, 'roots' | 'isPrompt' | 'notes'> {
  const file = readInstructions(snapshot, path)
  if (isScoped(path, file.text)) {
    return {
      roots: [],
      isPrompt: false,
      notes: [{file: path, message: 'Its front matter already scopes it, so it stays as it is.'}]
    }
  }
  const isPrompt = ![
    ...otherClientFiles(snapshot, folder),
    ...unscopedRules(snapshot, join(folder, '.claude/rules'))
  ].includes(path)
  return {roots: [file.path], isPrompt, notes: []}
}

/** Another client's file of fewer characters than this is not worth a word. */
const worthMigrating = 2000

function leftOutNotes(snapshot: Snapshot, others: string[], root: string): Note[] {
  return others.flatMap((path) => {
    const file = fileAt(snapshot, path)
    const isOwn = file?.path === path && path !== root
    if (!isOwn || file.text.length < worthMigrating || file.text.includes('<!-- skillshift:index -->')) return []
    return [
      {
        file: path,
        message: `Another client sends this with every request. \`skillshift migrate ${path}\` splits it too.`
      }
    ]
  })
}

/** `target` is a folder or a file. */
export function findLayout(snapshot: Snapshot, target: string, style?: BridgeStyle): Layout {
  const isFolder = kindAt(snapshot, target) === 'folder'
  const folder = isFolder ? target : packageOf(target)
  if (/\.local\.md$/i.test(target) && !isFolder) {
    throw new Refusal(
      target,
      'it is private, and skills are shared files',
      'Move what the team should have into CLAUDE.md first.'
    )
  }
  const base = {folder, companions: [], store: storeOf(snapshot, folder)}
  if (!isFolder && !/^(?:claude|agents)\.md$/i.test(nameOf(target)))
    return {...base, ...singleFile(snapshot, target, folder)}
  const main = findMainRoot(snapshot, folder, isFolder ? undefined : target, style)
  const rules = unscopedRules(snapshot, join(folder, '.claude/rules')).filter(
    (path) => resolve(snapshot, path) !== undefined
  )
  const others = otherClientFiles(snapshot, folder)
  if (main) {
    const nested = findFile(snapshot, join(folder, '.claude/CLAUDE.md'))
    const companions = [findFile(snapshot, join(folder, 'CLAUDE.md')) ?? [], nested ?? [], rules].flat()
    const notes = [...main.notes, ...leftOutNotes(snapshot, others, main.root)]
    return {
      ...base,
      bridge: main.bridge,
      link: main.link,
      why: main.why,
      roots: [main.root],
      companions,
      isPrompt: false,
      notes
    }
  }
  const files = [...others, ...rules].map((path) => readInstructions(snapshot, path))
  if (files.length === 0) {
    const fix = 'Name the folder that has one, or a Markdown prompt file; `--recursive` searches subfolders.'
    throw new Refusal(target || '.', 'there is no CLAUDE.md, AGENTS.md or other instruction file here', fix)
  }
  return {...base, roots: unique(files.map(({path}) => path)), isPrompt: false, notes: []}
}
