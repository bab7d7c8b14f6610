import type {Cache} from '../cache.js'
import {readDocument, type Document} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {limitPassed} from '../document/limits.js'
import type {Runtime, ContextFile} from '../runtimes/runtime.js'
import type {Skill} from '../runtimes/skills.js'
import {uniqueByPath, readContextFiles} from '../runtimes/sources.js'
import {fileAt, type Entry, type Snapshot} from '../workspace/snapshot.js'

export interface ParsedPage {
  path: string
  document: Document
  cache: Cache
}

/** What the rules look at: one package, as the clients in use see it. Personal files are no part of it. */
export interface Scope {
  snapshot: Snapshot
  folder: string
  clients: Runtime[]
  /** What any of the clients loads. */
  sources: ContextFile[]
  /** Those of the sources that are Markdown, parsed. */
  pages: ParsedPage[]
  skills: Skill[]
  /** The tokens that migrating a folder or file would save. */
  savingIn(target: string, budget?: number): number
}

function parseEntry(entry: Entry, cache: Cache): Document {
  const isText = entry.type === 'file' && entry.fault !== 'binary' && !limitPassed(entry.text)
  return readDocument(isText ? normalize(entry.text) : '', cache)
}

export function readPage(snapshot: Snapshot, path: string): ParsedPage[] {
  const file = fileAt(snapshot, path)
  const entry = file && snapshot.entry(file.path)
  return file && entry
    ? [{path: file.path, document: snapshot.cache.get(parseEntry, entry), cache: snapshot.cache}]
    : []
}

export function readScope(
  snapshot: Snapshot,
  folder: string,
  clients: Runtime[],
  extraFiles: string[],
  savingIn: Scope['savingIn'] = () => 0
): Scope {
  const place = {snapshot, folder}
  const sources = uniqueByPath([
    ...clients.flatMap((client) => client.load(place)),
    ...readContextFiles(snapshot, extraFiles)
  ])
  const prose = sources.filter(({path, category}) => category !== 'import' || /\.(?:md[cx]?|txt)$/i.test(path))
  const skills = uniqueByPath(clients.flatMap((client) => client.skills(place)))
  return {
    snapshot,
    folder,
    clients,
    sources,
    pages: prose.flatMap(({path}) => readPage(snapshot, path)),
    skills,
    savingIn
  }
}
