import {readDocument, type Document} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, type FileEntry, type Snapshot} from '../workspace/snapshot.js'

/** A file's text, with the real path that its links are relative to. */
export interface ParsedFile extends FileEntry {
  path: string
  document: Document
  /** For a text that was read from git and not from the disk, its side in the merge of an old branch. */
  mergeSide?: 'ours' | 'base'
}

export function parseFile(
  snapshot: Snapshot,
  file: Omit<ParsedFile, 'document'>,
  isSkill: boolean = false
): ParsedFile {
  const exists = (target: string): boolean => fileAt(snapshot, join(folderOf(file.path), target)) !== undefined
  return {...file, document: readDocument(normalize(file.text), snapshot.cache, exists, isSkill)}
}
