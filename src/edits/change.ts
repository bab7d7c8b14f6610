import {restoreEndings} from '../document/endings.js'
import {sameContent, type Change, type FileEntry, type Snapshot} from '../workspace/snapshot.js'

/** A file with this LF text. It takes its endings, BOM and mode from `like`. */
export function makeFileChange(
  snapshot: Snapshot,
  path: string,
  text: string,
  like?: Pick<FileEntry, 'text' | 'mode'>
): Change {
  const after: FileEntry = {type: 'file', text: restoreEndings(text, like?.text ?? ''), mode: like?.mode ?? 0o644}
  return {path, before: snapshot.entry(path), after}
}

export function makeLinkChange(snapshot: Snapshot, path: string, target: string): Change {
  return {path, before: snapshot.entry(path), after: {type: 'link', target}}
}

/** One change for each path, at the place of its first, and none that changes nothing. */
export function combineChanges(snapshot: Snapshot, changes: Change[]): Change[] {
  const last = new Map(changes.map(({path, after}) => [path, after]))
  return [...last]
    .map(([path, after]) => ({path, before: snapshot.entry(path), after}))
    .filter(({before, after}) => !sameContent(before, after))
}
