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

/** `bridged` is the project with the layout's bridge in place. */
export function readSources(bridged: Snapshot, {roots, companions, folder, bridge}: Layout): Source[] {
  for (const root of roots) readInstructions(bridged, root)
  const loadsRoot = withImports(bridged, companions).some(({path}) => path === roots[0])
  const files = withImports(bridged, [...roots, ...(loadsRoot ? companions : [])]).filter(
    ({path, fault, text}) => !fault && !limitPassed(text) && !/\.local\.md$/i.test(path)
  )
  const ignored = files.some(({path}) => !roots.includes(path) && path !== companions[0] && path !== bridge?.claudePath)
    ? bridged.ignored(files.map(({path}) => path))
    : new Set<string>()
  const homes = new Map<string, string>()
  return files.flatMap((file) => {
    const isRoot = roots.includes(file.path)
    if (!isRoot && ignored.has(file.path) && !ignored.has(roots[0] ?? '')) return []
    const isClaudeFile = /^claude\.md$/i.test(nameOf(file.path)) && !file.importedBy
    const home = isRoot || isClaudeFile ? file.path : (homes.get(file.importedBy ?? '') ?? roots[0] ?? '')
    homes.set(file.path, home)
    const moved = bridge?.claude && !bridge.claude.stays ? [bridge.claude] : []
    const origins =
      file.path === roots[0]
        ? [...moved, ...(bridge?.agents ? [bridge.agents] : [])]
        : file.path === bridge?.claude?.path
          ? [bridge.claude]
          : []
    const parsed = parseFile(bridged, file)
    const shared = !isRoot && !isClaudeFile && servesOthers(relative(folder, file.path))
    const locate =
      origins.length > 0 ? locator(parsed.document.text, origins) : (line: number) => ({file: file.path, line})
    const name = isRoot && !bridge?.agents ? (origins[0]?.path ?? file.path) : file.path
    return [{...parsed, name, home, shared, locate}]
  })
}
