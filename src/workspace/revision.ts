import {Cache} from '../cache.js'
import {Refusal} from '../refusal.js'
import {decodeFile, mostFileBytes} from './disk.js'
import {git, gitFields} from './git.js'
import {folderOf, nameOf} from './paths.js'
import {toSlashes, type Project} from './project.js'
import {emptySnapshot, type Entry, type PathKind, type Snapshot} from './snapshot.js'

interface Blob {
  mode: number
  id: string
}

const linkMode = 0o120000

function readBlob(root: string, {mode, id}: Blob): Entry {
  const bytes = git(root, ['cat-file', 'blob', id])
  if (!bytes) return {type: 'file', text: '', mode: 0, fault: 'unreadable'}
  if (mode === linkMode) return {type: 'link', target: bytes.toString()}
  if (bytes.length > mostFileBytes) return {type: 'file', text: '', mode: mode & 0o777, fault: 'too-large'}
  return decodeFile(bytes, mode & 0o777)
}

/** The project as it is in a commit. The work tree and the index are not touched. */
export function readCommitSnapshot({root, hasGit}: Project, ref: string): Snapshot {
  if (!hasGit) throw new Refusal('--base', 'this is not a git repository', 'Run the command without it.')
  const found = ref.startsWith('-') ? undefined : git(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`])
  if (!found) throw new Refusal('--base', `git knows no commit "${ref}"`, 'In a shallow clone, fetch it first.')
  const lists = new Map<string, Map<string, PathKind>>()
  const blobs = new Map<string, Blob>()
  for (const record of gitFields(root, ['ls-tree', '-r', '-t', '-z', found.toString().trim()])) {
    const [, octal = '', type, id = '', path = ''] = /^(\d+) (\w+) (\w+)\t(.*)/s.exec(record) ?? []
    const mode = parseInt(octal, 8)
    const siblings = lists.get(folderOf(path)) ?? new Map<string, PathKind>()
    siblings.set(nameOf(path), type !== 'blob' ? 'folder' : mode === linkMode ? 'link' : 'file')
    lists.set(folderOf(path), siblings)
    if (type === 'blob') blobs.set(path, {mode, id})
  }
  const cache = new Cache()
  const read = (blob: Blob | undefined): Entry | undefined => blob && readBlob(root, blob)
  return {
    ...emptySnapshot(),
    root: toSlashes(root),
    list: (folder) => lists.get(folder) ?? new Map(),
    entry: (path) => cache.get(read, blobs.get(path)),
    files: () => [...blobs.keys()].sort()
  }
}
