import {groupBy} from '../collections.js'
import {readDocument, type Document} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {limitPassed} from '../document/limits.js'
import {withImports} from '../runtimes/imports.js'
import {folderOf, join, nameOf, relative} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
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
  /** The path of the source that gets its index lines and guardrails. */
  home: string
  /** Imported, but written for other readers too: it is never cut up. */
  shared: boolean
  /** Where one of its lines stands today. */
  locate(line: number): {file: string; line: number}
}

/** All that a plan is made from. */
export interface Survey {
  target: string
  layout: Layout
  /** The project with the layout's bridge in place. */
  bridged: Snapshot
  sources: Source[]
  /** The files that the sources' text is in today. */
  inputs: RealFile[]
}

export function parseFile(snapshot: Snapshot, file: RealFile): ParsedFile {
  const exists = (target: string): boolean => fileAt(snapshot, join(folderOf(file.path), target)) !== undefined
  return {...file, document: readDocument(normalize(file.text), exists)}
}

/** The bridge moves whole lines, so the n-th line with some text is the n-th such line of the files it came from. */
function locator(text: string, origins: RealFile[]): Source['locate'] {
  let places: ({file: string; line: number} | undefined)[] | undefined
  return (line) => {
    if (!places) {
      const lines = origins.flatMap(({path, text}) =>
        normalize(text)
          .split('\n')
          .map((content, at) => ({content, file: path, line: at + 1}))
      )
      const waiting = groupBy(lines.reverse(), ({content}) => content)
      places = text.split('\n').map((content) => waiting.get(content)?.pop())
    }
    const place = places[line - 1]
    return {file: place?.file ?? origins[0]?.path ?? '', line: place?.line ?? line}
  }
}

/** The always-on files that can be migrated. One that git ignores is private, unless the root is too. */
function alwaysOnFiles(bridged: Snapshot, {roots, companions, bridge}: Layout): ReturnType<typeof withImports> {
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

/** The files of today whose text the bridge puts at this path. */
function originsOf(path: string, {roots, bridge}: Layout): RealFile[] {
  const {claude, agents} = bridge ?? {}
  if (path === roots[0]) return [claude?.stays ? [] : (claude ?? []), agents ?? []].flat()
  return claude && path === claude.path ? [claude] : []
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
export function readSources(bridged: Snapshot, layout: Layout): Source[] {
  const {roots, folder, bridge} = layout
  for (const root of roots) readInstructions(bridged, root)
  const homes = new Map<string, string>()
  const sources = alwaysOnFiles(bridged, layout).map((file): Source => {
    const {path, importedBy} = file
    const isRoot = roots.includes(path)
    const isOwnHome = isRoot || (/^claude\.md$/i.test(nameOf(path)) && !importedBy)
    const home = isOwnHome ? path : (homes.get(importedBy ?? '') ?? roots[0] ?? '')
    homes.set(path, home)
    const origins = originsOf(path, layout)
    const parsed = parseFile(bridged, file)
    return {
      ...parsed,
      name: isRoot && !bridge?.agents ? (origins[0]?.path ?? path) : path,
      home,
      shared: !isOwnHome && servesOthers(relative(folder, path)),
      locate: origins.length > 0 ? locator(parsed.document.text, origins) : (line) => ({file: path, line})
    }
  })
  return withDistinctNames(sources)
}
