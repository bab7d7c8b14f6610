import {Cache} from '../cache.js'
import {groupBy, unique} from '../collections.js'
import {listFoldersDownTo, folderOf, join, leavesProject, nameOf} from './paths.js'

/** Why a file's text is not a faithful copy of its bytes. */
export type Fault = 'binary' | 'utf-16' | 'encoding' | 'too-large' | 'unreadable'

export interface FileEntry {
  type: 'file'
  /** With its BOM and line endings. Under a fault, the best reading there is. */
  text: string
  mode: number
  fault?: Fault
}

export interface LinkEntry {
  type: 'link'
  target: string
}

export type Entry = FileEntry | LinkEntry
export type PathKind = Entry['type'] | 'folder'

/** What keeps git from storing a file as it stores others. */
export interface Storage {
  /** Such as `git-crypt` or `lfs`. */
  filter?: string
  /** The other repository that it would be in. */
  submodule?: string
  /** A sparse checkout leaves it out. */
  isSparse?: boolean
  /** It is tracked, and git has been told to overlook changes to it. */
  isHidden?: boolean
  /** A merge has stopped at a conflict in it. */
  isUnmerged?: boolean
}

/** What git knows of the past. */
export interface History {
  /** The commits that changed a path, newest first. */
  commitsOf(path: string): string[]
  entryAt(commit: string, path: string): Entry | undefined
  /** For the last few merges that changed a path, one under way included: their parents, and where those parted. */
  mergesOf(path: string): {commit?: string; parents: string[]; base: string}[]
}

/** A project's files as they were first seen: asking twice gives the same answer. Only `resolve` follows links. */
export interface Snapshot {
  /** The project's absolute path, by which a link with an absolute target is placed. */
  root: string
  /** The snapshot that changes were laid over. */
  base?: Snapshot
  cache: Cache
  /** A real folder's children; empty if there is no such folder. */
  list(folder: string): ReadonlyMap<string, PathKind>
  entry(path: string): Entry | undefined
  /** Every file and link that git does not ignore, outside node_modules and nested repositories, sorted. */
  files(): readonly string[]
  /** Those of the paths that git ignores, whether or not they exist. */
  ignored(paths: readonly string[]): ReadonlySet<string>
  /** For the user's own Claude Code folder, the path by which any project reaches it. */
  personalPath?: string
  /** Whether links can be made here. On Windows that takes Developer Mode. */
  canLink(): boolean
  /** The texts that a path has had, in the undo records and then in git. The newest of each comes first. */
  listEarlierTexts?(path: string): Iterable<string>
  /** These three need git, and speak of the disk. */
  history?: History
  storage?(paths: readonly string[]): ReadonlyMap<string, Storage>
  filesWith?(words: string[]): string[]
}

/** One path's new content, or none if it is deleted. A list of changes is in the order in which it is safe to write. */
export interface Change {
  path: string
  before?: Entry
  after?: Entry
}

const mostLinkHops = 40

export function sameContent(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.type === 'file' && b?.type === 'file') return a.text === b.text && !a.fault && !b.fault
  if (a?.type === 'link' && b?.type === 'link') return a.target.replaceAll('\\', '/') === b.target.replaceAll('\\', '/')
  return a === b
}

export function kindOf(snapshot: Snapshot, path: string): PathKind | undefined {
  return path === '' ? 'folder' : snapshot.list(folderOf(path)).get(nameOf(path))
}

/** Whether no link is on the way to a path, as for nearly all that are asked about. What a real folder lists is real. */
function isDirect(snapshot: Snapshot, path: string): boolean {
  const kind = kindOf(snapshot, path)
  return kind ? kind !== 'link' : isDirect(snapshot, folderOf(path))
}

/** The real path, which need not exist; undefined if the way there leaves the project or goes in a circle. */
export function resolve(snapshot: Snapshot, path: string): string | undefined {
  if (leavesProject(path)) return undefined
  if (join(path) === path && isDirect(snapshot, path)) return path
  const pending = path.split('/')
  let real = ''
  let hops = 0
  for (let part = pending.shift(); part !== undefined; part = pending.shift()) {
    const next = join(real, part)
    if (leavesProject(next)) return undefined
    const entry = kindOf(snapshot, next) === 'link' ? snapshot.entry(next) : undefined
    if (entry?.type !== 'link') {
      real = next
      continue
    }
    let target = entry.target.replaceAll('\\', '/')
    if (/^(?:\/|[a-z]:)/i.test(target)) {
      if (!`${target}/`.startsWith(`${snapshot.root}/`)) return undefined
      ;[real, target] = ['', target.slice(snapshot.root.length + 1)]
    }
    if (++hops > mostLinkHops) return undefined
    pending.unshift(...target.split('/'))
  }
  return real
}

/** The file at a path, through any links, with its real path. */
export function fileAt(snapshot: Snapshot, path: string): (FileEntry & {path: string}) | undefined {
  const real = resolve(snapshot, path)
  const entry = real === undefined ? undefined : snapshot.entry(real)
  return real !== undefined && entry?.type === 'file' ? {...entry, path: real} : undefined
}

/** What a path leads to, through any links. */
export function kindAt(snapshot: Snapshot, path: string): PathKind | undefined {
  const real = resolve(snapshot, path)
  return real === undefined ? undefined : kindOf(snapshot, real)
}

/** The sorted names in a folder, through any links. */
export function listFolder(snapshot: Snapshot, folder: string): string[] {
  const real = resolve(snapshot, folder)
  return real === undefined ? [] : [...snapshot.list(real).keys()].sort()
}

/** The files at any depth below a folder, through links, each real folder once. */
export function filesBelow(snapshot: Snapshot, folder: string, seen: Set<string> = new Set()): string[] {
  const real = resolve(snapshot, folder)
  if (real === undefined || seen.has(real)) return []
  seen.add(real)
  return listFolder(snapshot, real).flatMap((name) => {
    const path = join(folder, name)
    return kindAt(snapshot, path) === 'file' ? [path] : filesBelow(snapshot, path, seen)
  })
}

/** The project as it will be once the changes are written. */
export function withChanges(base: Snapshot, changes: readonly Change[]): Snapshot {
  if (changes.length === 0) return base
  const entries = new Map(changes.map((change) => [change.path, change.after]))
  const touched = groupBy(unique(changes.flatMap((change) => listFoldersDownTo(change.path).slice(1))), folderOf)
  const lists = new Map<string, ReadonlyMap<string, PathKind>>()
  const list = (folder: string): ReadonlyMap<string, PathKind> => {
    if (!touched.has(folder)) return base.list(folder)
    const known = lists.get(folder)
    if (known) return known
    const children = new Map(base.list(folder))
    for (const path of touched.get(folder) ?? []) {
      // A folder goes with its last file.
      const kind = entries.has(path) ? entries.get(path)?.type : list(path).size > 0 ? 'folder' : undefined
      if (kind) children.set(nameOf(path), kind)
      else children.delete(nameOf(path))
    }
    lists.set(folder, children)
    return children
  }
  return {
    root: base.root,
    personalPath: base.personalPath,
    base,
    cache: base.cache,
    list,
    canLink: base.canLink,
    ignored: (paths) => base.ignored(paths),
    entry: (path) => (entries.has(path) ? entries.get(path) : base.entry(path)),
    files: () =>
      unique([...base.files(), ...entries.keys()])
        .filter((path) => !entries.has(path) || entries.get(path))
        .sort()
  }
}

/** The project without any changes, which all the packages of a batch share. */
export function onDisk(snapshot: Snapshot): Snapshot {
  return snapshot.base ? onDisk(snapshot.base) : snapshot
}

/** A project with no files, to lay changes over. */
export function emptySnapshot(): Snapshot {
  return {
    root: '/project',
    cache: new Cache(),
    list: () => new Map(),
    entry: () => undefined,
    files: () => [],
    canLink: () => true,
    ignored: () => new Set()
  }
}

/** Something about the whole project, which a batch works out once for all its packages. */
export function aboutProject<V>(snapshot: Snapshot, compute: (disk: Snapshot) => V): V {
  const disk = onDisk(snapshot)
  return disk.cache.get(compute, disk)
}
