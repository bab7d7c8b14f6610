import {isUtf8} from 'node:buffer'
import fs from 'node:fs'
import nodePath from 'node:path'
import {getBOMEncoding} from '@exodus/bytes/encoding-lite.js'
import ignore, {type Ignore} from 'ignore'
import {Cache} from '../cache.js'
import {Refusal} from '../refusal.js'
import {tryLink} from './atomic.js'
import {askAboutStorage} from './destinations.js'
import {readErrorCode, describeFailure} from './failures.js'
import {gitFields} from './git.js'
import {openHistory} from './history.js'
import {listRecordedTexts} from './journal.js'
import {listFoldersDownTo, folderOf, join, relative} from './paths.js'
import {stateFolderName, toSlashes, type Project} from './project.js'
import {kindOf, type Entry, type FileEntry, type PathKind, type Snapshot, type Storage} from './snapshot.js'

/** Claude Code itself skips a larger file. */
export const mostFileBytes = 4 * 1024 * 1024

export function decodeFile(bytes: Buffer, mode: number): FileEntry {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8'
  const text = new TextDecoder(encoding, {ignoreBOM: true}).decode(bytes)
  const fault = encoding !== 'utf-8' ? 'utf-16' : bytes.includes(0) ? 'binary' : isUtf8(bytes) ? undefined : 'encoding'
  return {type: 'file', mode, text, ...(fault && {fault})}
}

/** What is at an absolute path right now; undefined for nothing or a folder. */
export function readEntry(absolute: string): Entry | undefined {
  try {
    const stats = fs.lstatSync(absolute)
    const mode = stats.mode & 0o7777
    if (stats.isDirectory()) return undefined
    if (stats.isSymbolicLink()) return {type: 'link', target: toSlashes(fs.readlinkSync(absolute))}
    if (!stats.isFile()) return {type: 'file', text: '', mode, fault: 'binary'}
    if (stats.size > mostFileBytes) return {type: 'file', text: '', mode, fault: 'too-large'}
    return decodeFile(fs.readFileSync(absolute), mode)
  } catch {
    return fs.existsSync(absolute) ? {type: 'file', text: '', mode: 0, fault: 'unreadable'} : undefined
  }
}

/** Importing `node:process` makes a piped stdin non-blocking, so a read fails until the writer has caught up. */
function readStandardInput(): Buffer {
  const chunks: Buffer[] = []
  for (;;) {
    try {
      const chunk = Buffer.alloc(1 << 16)
      const size = fs.readSync(0, chunk)
      if (size === 0) return Buffer.concat(chunks)
      chunks.push(chunk.subarray(0, size))
    } catch (error) {
      if (readErrorCode(error) !== 'EAGAIN') throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
    }
  }
}

/** A file that the user named on the command line, such as a plan; it may lie anywhere, and PowerShell saves it as UTF-16. */
export function readNamedFile(path: string): string {
  try {
    return decodeFile(path === '-' ? readStandardInput() : fs.readFileSync(path), 0).text
  } catch (error) {
    throw new Refusal(path, describeFailure(error), 'Name a file that you can read.')
  }
}

function readFolder(absolute: string): Map<string, PathKind> {
  try {
    const children = fs.readdirSync(absolute, {withFileTypes: true})
    return new Map(children.map((it) => [it.name, it.isDirectory() ? 'folder' : it.isSymbolicLink() ? 'link' : 'file']))
  } catch {
    return new Map()
  }
}

/** What the .gitignore files say of a path's own name. `rules` remembers each folder's. */
function isListed(
  snapshot: Snapshot,
  rules: Map<string, Ignore | undefined>,
  path: string,
  isFolder: boolean
): boolean {
  const verdicts = listFoldersDownTo(folderOf(path)).map((base) => {
    const own = rules.has(base) ? undefined : snapshot.entry(join(base, '.gitignore'))
    if (!rules.has(base)) rules.set(base, own?.type === 'file' ? ignore().add(own.text) : undefined)
    return rules.get(base)?.test(relative(base, path) + (isFolder ? '/' : ''))
  })
  return verdicts.findLast((verdict) => verdict?.ignored || verdict?.unignored)?.ignored ?? false
}

/** What `git ls-files` would give, for a project without git. Links are not followed, so a cycle is harmless. */
function walkFiles(snapshot: Snapshot, rules: Map<string, Ignore | undefined>, folder: string): string[] {
  const children = snapshot.list(folder)
  if (folder !== '' && children.has('.git')) return []
  return [...children].flatMap(([name, kind]) => {
    const path = join(folder, name)
    if (['.git', 'node_modules', stateFolderName].includes(name) || isListed(snapshot, rules, path, kind === 'folder'))
      return []
    return kind === 'folder' ? walkFiles(snapshot, rules, path) : [path]
  })
}

/** Reads each path when it is first asked for, so a large repository costs only what is looked at. */
export function takeSnapshot({
  root,
  hasGit,
  personalPath,
  stateFolder
}: Pick<Project, 'root' | 'hasGit'> & Partial<Project>): Snapshot {
  const lists = new Map<string, Map<string, PathKind>>()
  const entries = new Map<string, Entry | undefined>()
  const isIgnored = new Map<string, boolean>()
  const rules = new Map<string, Ignore | undefined>()
  const storage = new Map<string, Storage>()
  let files: string[] | undefined
  let linksWork: boolean | undefined
  const trackable = (): string[] =>
    [...new Set(gitFields(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']))].filter(
      (path) => !/(?:^|\/)node_modules\/|\/$/.test(path)
    )
  const snapshot: Snapshot = {
    root: toSlashes(root),
    personalPath,
    history: hasGit ? openHistory(root) : undefined,
    cache: new Cache(),
    canLink: () => (linksWork ??= tryLink()),
    list(folder) {
      let list = lists.get(folder)
      if (!list) {
        list = kindOf(snapshot, folder) === 'folder' ? readFolder(nodePath.join(root, folder)) : new Map()
        lists.set(folder, list)
      }
      return list
    },
    entry(path) {
      // Asking the listing first makes names case-sensitive on every disk.
      if (!kindOf(snapshot, path)) return undefined
      if (!entries.has(path)) entries.set(path, readEntry(nodePath.join(root, path)))
      return entries.get(path)
    },
    // Most of the user's own folder is transcripts and plugins.
    files: () =>
      (files ??= (
        personalPath
          ? ['skills', 'commands', 'agents'].flatMap((folder) => walkFiles(snapshot, rules, folder))
          : hasGit
            ? trackable()
            : walkFiles(snapshot, rules, '')
      ).sort()),
    *listEarlierTexts(path) {
      if (stateFolder) yield* listRecordedTexts({stateFolder}, path)
      for (const commit of snapshot.history?.commitsOf(path) ?? []) {
        const entry = snapshot.history?.entryAt(commit, path)
        if (entry?.type === 'file') yield entry.text
      }
    },
    filesWith:
      hasGit && !personalPath
        ? (words) =>
            gitFields(root, ['grep', '-z', '-l', '-I', '-F', '--untracked', ...words.flatMap((word) => ['-e', word])])
        : undefined,
    storage(paths) {
      const unknown = hasGit ? paths.filter((path) => !storage.has(path)) : []
      for (const [path, found] of unknown.length > 0 ? askAboutStorage(root, unknown) : []) storage.set(path, found)
      return storage
    },
    ignored(paths) {
      // A repository is committed some day, even if git cannot be run now.
      const isBelowListed = (path: string): boolean =>
        listFoldersDownTo(path)
          .slice(1)
          .some((part) => isListed(snapshot, rules, part, part !== path))
      if (!hasGit) return new Set(kindOf(snapshot, '.git') ? paths.filter(isBelowListed) : [])
      const unknown = paths.filter((path) => !isIgnored.has(path))
      for (const path of unknown) isIgnored.set(path, false)
      const ask = (some: string[], ...flags: string[]): string[] =>
        some.length > 0 ? gitFields(root, ['check-ignore', '-z', '--stdin', ...flags], some.join('\0')) : []
      // Git goes through its whole index for each path, so only those that a pattern matches are looked up there.
      const matching = ask(
        unknown.map((path) => `./${path}`),
        '--no-index'
      )
      for (const path of ask(matching)) isIgnored.set(path.slice(2), true)
      return new Set(paths.filter((path) => isIgnored.get(path)))
    }
  }
  return snapshot
}
