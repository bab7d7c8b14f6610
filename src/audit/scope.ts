import type {Cache} from '../cache.js'
import {readDocument, type Document} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {limitPassed} from '../document/limits.js'
import {readClaudeSkills} from '../runtimes/claude-listing.js'
import {claudeCode} from '../runtimes/claude.js'
import {readContextFiles, uniqueByPath} from '../runtimes/files.js'
import type {ContextFile, Runtime} from '../runtimes/runtime.js'
import type {Skill} from '../runtimes/skills.js'
import {fileAt, type Entry, type Snapshot} from '../workspace/snapshot.js'

export interface ParsedPage {
  path: string
  document: Document
}

/** What the rules look at: one package, as the clients in use see it. Personal files are no part of it. */
export interface Scope {
  snapshot: Snapshot
  folder: string
  clients: Runtime[]
  /** These are the files that any of the clients loads. */
  files: ContextFile[]
  /** These are the Markdown files among them. */
  pages: ParsedPage[]
  skills: Skill[]
  /** These include the skills that Claude Code hides. There are none unless it is in use. */
  claudeSkills: Skill[]
  /** Measures the tokens that migrating a folder or file would save. */
  measureSaving(target: string, budget?: number): number
}

/** Lists the files that a client loads, if it is in use. */
export function listLoaded({snapshot, folder, clients}: Scope, client: Runtime): ContextFile[] {
  return clients.includes(client) ? client.load({snapshot, folder}) : []
}

function parseEntry(entry: Entry, cache: Cache): Document {
  const isText = entry.type === 'file' && entry.fault !== 'binary' && !limitPassed(entry.text)
  return readDocument(isText ? normalize(entry.text) : '', cache)
}

export function readPage(snapshot: Snapshot, path: string): ParsedPage[] {
  const file = fileAt(snapshot, path)
  const entry = file && snapshot.entry(file.path)
  return file && entry ? [{path: file.path, document: snapshot.cache.get(parseEntry, entry)}] : []
}

export function readScope(
  snapshot: Snapshot,
  folder: string,
  clients: Runtime[],
  extraFiles: string[],
  measureSaving: Scope['measureSaving'] = () => 0
): Scope {
  const place = {snapshot, folder}
  const files = uniqueByPath([
    ...clients.flatMap((client) => client.load(place)),
    ...readContextFiles(snapshot, extraFiles)
  ])
  const prose = files.filter(({path, category}) => category !== 'import' || /\.(?:md[cx]?|txt)$/i.test(path))
  const skills = uniqueByPath(clients.flatMap((client) => client.listSkills(place)))
  const pages = prose.flatMap(({path}) => readPage(snapshot, path))
  const claudeSkills = clients.includes(claudeCode) ? readClaudeSkills(place) : []
  return {snapshot, folder, clients, files, pages, skills, claudeSkills, measureSaving}
}
