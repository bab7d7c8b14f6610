import {limitPassed} from '../document/limits.js'
import {traceLine, traceSources, type Draft} from '../edits/draft.js'
import {parseFile, type ParsedFile} from '../edits/parsed-file.js'
import type {Note} from '../note.js'
import {claudeImports, followImports, type LoadedFile} from '../runtimes/imports.js'
import type {Repository} from '../triggers/repository.js'
import {nameOf, relative} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {findPrivatePaths, readInstructions, servesOthers, type RealFile} from './files.js'
import type {Layout} from './layout.js'

/** An always-on file, as it stands once the bridge does. */
export interface Source extends ParsedFile {
  /** The path that the user knows it by: CLAUDE.md, while its text is on the way to AGENTS.md. */
  name: string
  /** The path of the source that gets its index lines. */
  home: string
  /** It is imported, but written for other readers too, and so is never cut up. */
  shared: boolean
  /** Where one of its lines stands today. */
  locate(line: number): {file: string; line: number}
  /** A line's number in plans and answers: as it stands today or, where two files are merged, in the merged text. */
  numberOf(line: number): number
}

/** What one operation gives: the draft with its edits, and what the user should know of them. */
export interface Step {
  draft: Draft
  notes: Note[]
}

/** One package as read: all that a plan is made from. */
export interface Package {
  /** The project before the run. */
  beforeRun: Snapshot
  /** What is put in order before anything is split: an old branch's edits, and other clients' files. */
  upkeep: Step & {
    /** The ids of the clients that have given up a file of their own. */
    clients: string[]
  }
  /** The project after that upkeep, without the bridge. */
  afterUpkeep: Snapshot
  target: string
  layout: Layout
  /** The upkeep with the bridge on top. The bridge is only written if something moves, or if it was asked for. */
  bridge: Step
  /** The project with that bridge in place. */
  afterBridge: Snapshot
  sources: Source[]
  /** The files that the sources' text is in today. */
  inputs: RealFile[]
  /** The tree and the history, which are read when they are first needed. */
  viewRepository(): Repository
}

/** Lists the always-on files that can be migrated. One that git ignores is private, unless the root is too. */
function listAlwaysOnFiles(snapshot: Snapshot, {kind, roots, companions, bridge}: Layout): LoadedFile[] {
  if (kind === 'skill') return followImports(snapshot, roots, {...claudeImports, hops: 0})
  const loadsRoot = followImports(snapshot, companions).some(({path}) => path === roots[0])
  const files = followImports(snapshot, [...roots, ...(loadsRoot ? companions : [])]).filter(
    ({path, fault, text}) => !fault && !limitPassed(text) && !/\.local\.md$/i.test(path)
  )
  // Asking git takes time, and most packages have these files alone.
  const usual = [...roots, companions[0], bridge?.claudePath]
  const others = files.map(({path}) => path).filter((path) => !usual.includes(path))
  const hidden = findPrivatePaths(snapshot, roots[0] ?? '', others.length > 0 ? files.map(({path}) => path) : [])
  return files.filter(({path}) => roots.includes(path) || !hidden.has(path))
}

/** A plan finds a section by its file's name and its headings, so two sources with one name must not share any. */
function makeNamesDistinct(sources: Source[]): Source[] {
  const listHeadings = ({document}: Source): string[] => document.sections.map(({path}) => path.join('\n'))
  return sources.map((source) => {
    const namesake = sources.find((other) => other !== source && other.path === source.name)
    const taken = new Set(namesake ? listHeadings(namesake) : [])
    return taken.size > 0 && listHeadings(source).some((path) => taken.has(path))
      ? {...source, name: source.path}
      : source
  })
}

/** Reads the always-on files from a draft that has the layout's bridge in place. */
export function readSources(draft: Draft, layout: Layout): Source[] {
  const {roots, folder, bridge} = layout
  const {claude, agents} = bridge ?? {}
  for (const root of roots) readInstructions(draft.after, root)
  const homes = new Map<string, string>()
  const sources = listAlwaysOnFiles(draft.after, layout).map((file): Source => {
    const {path, importedBy} = file
    const isRoot = roots.includes(path)
    const isOwnHome = isRoot || (/^claude\.md$/i.test(nameOf(path)) && !importedBy)
    const home = isOwnHome ? path : (homes.get(importedBy ?? '') ?? roots[0] ?? '')
    homes.set(path, home)
    const name = isRoot && claude && !agents ? claude.path : path
    const locate: Source['locate'] = (line) => {
      const claim = traceLine(draft, file, line)
      return claim && claim.kind !== 'insert' ? {file: claim.path, line: claim.line} : {file: name, line}
    }
    const isMerged = traceSources(draft, path).length > 1 || draft.mergeInputs.length > 0
    return {
      ...parseFile(draft.after, file),
      name,
      home,
      shared: !isOwnHome && servesOthers(relative(folder, path)),
      locate,
      numberOf: (line) => (isMerged ? line : locate(line).line)
    }
  })
  return makeNamesDistinct(sources)
}
