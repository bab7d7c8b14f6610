import {restoreEndings} from '../document/endings.js'
import type {Change, FileEntry, Snapshot} from '../workspace/snapshot.js'

/** Makes the change that gives a file this LF text. The file takes its endings, BOM and mode from `like`. */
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
