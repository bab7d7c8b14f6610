import {readDocument, type Document} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {limitPassed} from '../document/limits.js'
import type {Note} from '../note.js'
import {claudeImports, withImports} from '../runtimes/imports.js'
import {folderOf, join, nameOf, relative} from '../workspace/paths.js'
import {fileAt, type Change, type Snapshot} from '../workspace/snapshot.js'
import {readInstructions, servesOthers, type RealFile} from './files.js'
import type {Layout} from './layout.js'

/** A file's text, with the path that its links are relative to. */
export interface ParsedFile extends RealFile {
  document: Document
}

/** An always-on file, as it stands once the bridge does. */
export interface Source extends ParsedFile {
  /** The path that the user knows it by: CLAUDE.md, while its text is on the way to AGENTS.md. */
  name: string
  /** The path of the source that gets its index lines. */
  home: string
  /** Imported, but written for other readers too: it is never cut up. */
  shared: boolean
  /** Where one of its lines stands today. */
  locate(line: number): {file: string; line: number}
  /** A line's number in plans and answers: as it stands today or, where two files are merged, in the merged text. */
  numberOf(line: number): number
}

/** From this line on, a file that the bridge writes has the text of `file` from `fileLine` on. */
export interface Origin {
  line: number
  file: string
  fileLine: number
}

export interface BuiltBridge {
  changes: Change[]
  notes: Note[]
  /** By the path of each file that it writes, in order. */
  origins: Map<string, Origin[]>
}

/** What is put in order before anything is split: an old branch's edits, other clients' files. It has been verified. */
export interface Upkeep {
  /** Files that receive text come first. */
  changes: Change[]
  notes: Note[]
  /** The ids of the clients that have given up a file of their own. */
  clients: string[]
}

/** One package as read: all that a plan is made from. */
export interface Package {
  original: Snapshot
  upkeep: Upkeep
  /** The project after that upkeep. */
  snapshot: Snapshot
  target: string
  layout: Layout
  bridge: BuiltBridge
  /** The project with that bridge in place. */
  bridged: Snapshot
  sources: Source[]
  /** The files that the sources' text is in today. */
  inputs: RealFile[]
}

export function parseFile(snapshot: Snapshot, file: RealFile): ParsedFile {
  const exists = (target: string): boolean => fileAt(snapshot, join(folderOf(file.path), target)) !== undefined
  return {...file, document: readDocument(normalize(file.text), snapshot.cache, exists)}
}

function locator(path: string, origins: Origin[]): Source['locate'] {
  return (line) => {
    let [low, high] = [0, origins.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((origins[middle] as Origin).line <= line) low = middle + 1
      else high = middle
    }
    const origin = origins[low - 1]
    return origin ? {file: origin.file, line: origin.fileLine + line - origin.line} : {file: path, line}
  }
}

/** The always-on files that can be migrated. One that git ignores is private, unless the root is too. */
function alwaysOnFiles(bridged: Snapshot, {kind, roots, companions, bridge}: Layout): ReturnType<typeof withImports> {
  if (kind === 'skill') return withImports(bridged, roots, {...claudeImports, hops: 0})
  const loadsRoot = withImports(bridged, companions).some(({path}) => path === roots[0])
  const files = withImports(bridged, [...roots, ...(loadsRoot ? companions : [])]).filter(
    ({path, fault, text}) => !fault && !limitPassed(text) && !/\.local\.md$/i.test(path)
  )
  // Asking git takes time, and most packages have these files alone.
  const usual = [...roots, companions[0], bridge?.claudePath]
  if (files.every(({path}) => usual.includes(path))) return files
  const ignored = bridged.ignored(files.map(({path}) => path))
  return files.filter(({path}) => roots.includes(path) || !ignored.has(path) || ignored.has(roots[0] ?? ''))
}

/** A plan finds a section by its file's name and its headings, so two sources with one name must not share any. */
function withDistinctNames(sources: Source[]): Source[] {
  const headingsOf = ({document}: Source): string[] => document.sections.map(({path}) => path.join('\n'))
  return sources.map((source) => {
    const namesake = sources.find((other) => other !== source && other.path === source.name)
    const taken = new Set(namesake ? headingsOf(namesake) : [])
    return taken.size > 0 && headingsOf(source).some((path) => taken.has(path))
      ? {...source, name: source.path}
      : source
  })
}

/** `bridged` is the project with the layout's bridge in place. */
export function readSources(bridged: Snapshot, layout: Layout, origins: BuiltBridge['origins']): Source[] {
  const {roots, folder, bridge} = layout
  const {claude, agents} = bridge ?? {}
  const isMerge = claude && !claude.stays && agents && claude.text !== agents.text
  for (const root of roots) readInstructions(bridged, root)
  const homes = new Map<string, string>()
  const sources = alwaysOnFiles(bridged, layout).map((file): Source => {
    const {path, importedBy} = file
    const isRoot = roots.includes(path)
    const isOwnHome = isRoot || (/^claude\.md$/i.test(nameOf(path)) && !importedBy)
    const home = isOwnHome ? path : (homes.get(importedBy ?? '') ?? roots[0] ?? '')
    homes.set(path, home)
    const name = isRoot && claude && !agents ? claude.path : path
    const locate = locator(name, origins.get(path) ?? [])
    return {
      ...parseFile(bridged, file),
      name,
      home,
      shared: !isOwnHome && servesOthers(relative(folder, path)),
      locate,
      numberOf: (line) => (isRoot && isMerge ? line : locate(line).line)
    }
  })
  return withDistinctNames(sources)
}
