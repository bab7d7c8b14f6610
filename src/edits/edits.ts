// What an operation gives. It writes no text itself: it says which of the author's lines go where, and what it adds.
import type {Fragment} from '../document/fragments.js'
import type {Span} from '../document/markdown.js'
import type {Reference} from '../document/references.js'
import type {FileEntry} from '../workspace/snapshot.js'
import type {ParsedFile} from './parsed-file.js'

/** Another spelling for a span, such as an escape or a link's new target. */
export interface Rewrite extends Span {
  text: string
}

/** Lines of the author's. They `move` to their one real place, and any other place gets a `copy`. */
export interface Slice {
  kind: 'move' | 'copy'
  file: ParsedFile
  fragment: Fragment
  /** A heading's new depth. */
  depth?: number
  /** Words that become links to the sections that they name. */
  links?: Reference[]
  rewrites?: Rewrite[]
  /** It gets no escapes in a SKILL.md. */
  isVerbatim?: boolean
  /** Its rewrites change its words, so it counts as an insert, and the lines that it had must be dropped. */
  countsAs?: Insert['reason']
  /** It carries on the list or table above it, although that comes from elsewhere. */
  joinsList?: boolean
  /** The blank lines and separators that once stood above it. */
  gapAbove?: string
}

/** Text that skillshift adds. Only a `title` may have the author's text below it. */
export interface Insert {
  kind: 'insert'
  reason: 'title' | 'front-matter' | 'index' | 'pointer' | 'marker' | 'bridge' | 'script' | 'tidy' | 'description'
  text: string
  /** The words of the heading in it, which take an anchor. */
  heading?: string
  joinsList?: boolean
}

/** Why lines may go. The verifier checks each reason, in verify/drops.ts. */
export type DropReason =
  /** The same text stands elsewhere, under the same headings and lead-in and in the same order. */
  | 'repeat'
  /** One side of a merge has changed or deleted what the common base had. */
  | 'branch'
  /** It is part of an index, or a pointer, that skillshift wrote. */
  | 'generated'
  /** It only leads to another file: an import, or a link that was checked out as text. */
  | 'link'
  /** It is the front matter or the title of a file whose text now stands in another. */
  | 'file-head'
  /** It is written anew, with all its words. */
  | 'respelled'
  /** It is a program, and now a script. */
  | 'script'
  /** The user has accepted an agent's proposal to delete or replace it. */
  | 'tidy'

export interface Drop {
  reason: DropReason
  file: ParsedFile
  fragment: Fragment
  /** The same text elsewhere, to which its anchors now lead. */
  twin?: Fragment
}

export type Piece = Slice | Insert

/** All that one file is to hold. */
export interface Page {
  path: string
  pieces: Piece[]
  /** The file whose line endings and mode it takes, where it is new or is deleted first. */
  like?: Pick<FileEntry, 'text' | 'mode'>
}

export interface Edits {
  pages: Page[]
  drops?: Drop[]
  /** Files that go, since all their text has moved or is dropped. */
  deleted?: string[]
}

export function isSlice(piece: Piece): piece is Slice {
  return piece.kind !== 'insert'
}

export function move(file: ParsedFile, fragments: readonly Fragment[] = file.document.fragments): Slice[] {
  return fragments.map((fragment) => ({kind: 'move', file, fragment}))
}

export function drop(reason: DropReason, file: ParsedFile, fragments: readonly Fragment[]): Drop[] {
  return fragments.map((fragment) => ({reason, file, fragment}))
}

export function insert(reason: Insert['reason'], text: string, more: Partial<Insert> = {}): Insert {
  return {kind: 'insert', reason, text, ...more}
}
