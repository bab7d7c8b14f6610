import {restoreEndings} from '../src/document/endings.js'
import type {Change, FileEntry, Snapshot} from '../src/workspace/snapshot.js'

/** A file with this LF text. It takes its endings, BOM and mode from `like`. */
export function fileChange(
  snapshot: Snapshot,
  path: string,
  text: string,
  like?: Pick<FileEntry, 'text' | 'mode'>
): Change {
  const after: FileEntry = {type: 'file', text: restoreEndings(text, like?.text ?? ''), mode: like?.mode ?? 0o644}
  return {path, before: snapshot.entry(path), after}
}

export function linkChange(snapshot: Snapshot, path: string, target: string): Change {
  return {path, before: snapshot.entry(path), after: {type: 'link', target}}
}
