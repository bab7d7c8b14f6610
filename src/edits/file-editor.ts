import {isSeparator, type Fragment} from '../document/fragments.js'
import type {Section} from '../document/sections.js'
import {
  isSlice,
  move,
  type Drop,
  type DropReason,
  type Edits,
  type Insert,
  type Page,
  type Piece,
  type Rewrite,
  type Slice
} from './edits.js'
import type {ParsedFile} from './parsed-file.js'

/** Gathers the edits of a file that mostly stays as it is. A place is the number of fragments above it. */
export class FileEditor {
  readonly drops: Drop[] = []
  private readonly added = new Map<number, Piece[]>()
  private readonly removed = new Set<Fragment>()
  private readonly changes = new Map<Fragment, Partial<Slice>>()
  private readonly places: Map<Fragment, number>

  constructor(readonly file: ParsedFile) {
    this.places = new Map(file.document.fragments.map((fragment, at) => [fragment, at]))
  }

  findPlace(fragment: Fragment): number {
    return this.places.get(fragment) as number
  }

  findPlaceBelow({heading}: Section): number {
    return this.file.document.fragments.findIndex(({block}) => block === heading) + 1
  }

  add(place: number, pieces: Piece[]): void {
    this.added.set(place, [...(this.added.get(place) ?? []), ...pieces])
  }

  drop(reason: DropReason, fragments: readonly Fragment[]): void {
    for (const fragment of fragments.filter((one) => !this.removed.has(one))) {
      this.removed.add(fragment)
      this.drops.push({reason, file: this.file, fragment})
    }
  }

  /** Changes some of a fragment's words. The new text counts as an insert, and the old is dropped for a reason. */
  reword(fragment: Fragment, rewrite: Rewrite, countsAs: Insert['reason'], reason: DropReason = 'respelled'): void {
    this.drop(reason, [fragment])
    this.add(this.findPlace(fragment), [{kind: 'move', file: this.file, fragment, rewrites: [rewrite], countsAs}])
  }

  /** Keeps an item or a row in one list with what is added above it. */
  joinToList(fragment: Fragment): void {
    this.changes.set(fragment, {joinsList: true})
  }

  /** Gives a fragment another spelling of the same words. */
  rewrite(fragment: Fragment, rewrites: Rewrite[]): void {
    this.changes.set(fragment, {rewrites})
  }

  isRemoved(fragment: Fragment): boolean {
    return this.removed.has(fragment)
  }

  toPage(): Page {
    const {fragments} = this.file.document
    const own = (at: number): Fragment[] =>
      fragments.slice(at, at + 1).filter((fragment) => !this.removed.has(fragment))
    const hasItemAbove = (at: number): boolean =>
      fragments[at - 1]?.block === fragments[at]?.block &&
      (own(at - 1).length > 0 || this.added.has(at - 1) || this.added.has(at) || hasItemAbove(at - 1))
    const all = Array.from({length: fragments.length + 1}, (_, at) => [
      ...(this.added.get(at) ?? []),
      ...move(this.file, own(at)).map((slice) => ({
        ...slice,
        joinsList: hasItemAbove(at),
        ...this.changes.get(slice.fragment)
      }))
    ]).flat()
    const isBreak = (piece: Piece | undefined): boolean =>
      piece !== undefined && isSlice(piece) && isSeparator(piece.fragment)
    // Where text between two separators has gone, one of them is enough.
    const isSpare = (piece: Piece, at: number): boolean =>
      this.removed.size > 0 && isBreak(piece) && isBreak(all[at - 1])
    return {path: this.file.path, pieces: all.filter((piece, at) => !isSpare(piece, at))}
  }
}

export function collectEdits(editors: FileEditor[]): Edits & {drops: Drop[]} {
  return {pages: editors.map((editor) => editor.toPage()), drops: editors.flatMap(({drops}) => drops)}
}
