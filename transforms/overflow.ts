import {groupBy, sum} from '../src/collections.js'
import {countTokens} from '../src/tokens/count.js'
import {plainTitle} from '../src/classify/headings.js'
import {shortTitle} from '../src/describe/subject.js'
import {spanOf} from '../src/document/markdown.js'
import {ancestorsOf, type Section} from '../src/document/sections.js'
import {skillLimits} from '../src/runtimes/skill-spec.js'
import {inline} from './markdown.js'
import type {Part} from './outline.js'
import {draftOf, isSlice, type Piece, type Slice} from './page.js'
import {addReference, pointerTo, type SkillFolder} from './skill-folder.js'

/** A page below this share of the limit is not worth a file. */
const smallestPage = 0.02

/** The share of a SKILL.md's limits that the pieces take. */
function loadOf(pieces: Piece[]): number {
  const drafts = pieces.map(draftOf)
  const lines = sum(drafts.map((text) => text.split('\n').length + 1))
  return Math.max(lines / skillLimits.lines, sum(drafts.map((text) => countTokens(text) + 1)) / skillLimits.tokens)
}

const piecesOf = (parts: Part[]): Piece[] => parts.flatMap(({pieces}) => pieces)
const isWrapper = (piece: Piece): boolean => isSlice(piece) && piece.block.pin === 'wrapper'

/** The parts in runs, one for each section at the first depth that has several. What stands above them has no page. */
function pagesOf(parts: Part[]): {page?: Section; parts: Part[]}[] {
  const chainOf = ({section}: Part): Section[] => [...ancestorsOf(section), section]
  const level = [0, 1, 2, 3, 4, 5].find((at) => new Set(parts.flatMap((part) => chainOf(part)[at] ?? [])).size > 1) ?? 6
  return [...groupBy(parts, (part) => chainOf(part)[level])].map(([page, some]) => ({page, parts: some}))
}

function asOwnFile(pieces: Piece[]): Piece[] {
  const top = pieces.filter(isSlice).find(({depth}) => depth)?.depth ?? 1
  return pieces.map((piece) => (isSlice(piece) && piece.depth ? {...piece, depth: piece.depth - top + 1} : piece))
}

/** A manual or a huge skill gets a file for each page. One that is only somewhat too long gives up its largest. */
function spillPages(folder: SkillFolder, parts: Part[], room: number, isManual: boolean): Part[] {
  const pages = pagesOf(parts).map((page) => ({...page, load: loadOf(piecesOf(page.parts))}))
  let load = sum(pages.map((page) => page.load))
  const isHuge = load > 2
  const spilled = new Set<object>()
  for (const page of pages.toSorted((a, b) => b.load - a.load)) {
    const isWorthIt = page.load >= smallestPage && (isHuge || load > room)
    if (!page.page || !(isManual || isWorthIt)) continue
    spilled.add(page)
    load -= page.load - smallestPage / 2
  }
  return pages.flatMap((page, at): Part[] => {
    if (!page.page || !spilled.has(page)) return page.parts
    const pieces = piecesOf(page.parts)
    const path = addReference(
      folder,
      shortTitle(page.page.title),
      asOwnFile(pieces.filter((piece) => !isWrapper(piece)))
    )
    const item = `- [${inline(plainTitle(page.page.title) || path)}](${path})`
    const first = pieces.findIndex((piece) => !isWrapper(piece))
    const above = pages[at - 1]
    const follows = above && spilled.has(above) && first === 0 && !piecesOf(above.parts).slice(-1).some(isWrapper)
    const pointer = follows ? {text: item, glue: '\n'} : {text: `${folder.phrases.readPages}\n\n${item}`}
    return [
      {section: page.page, pieces: [...pieces.slice(0, first), pointer, ...pieces.slice(first).filter(isWrapper)]}
    ]
  })
}

/** A long list's first items, and the rest. */
function splitList(piece: Piece, room: number): [Piece[], Piece[]] {
  if (!isSlice(piece) || piece.block.node.type !== 'list' || piece.edits) return [[], [piece]]
  const {block} = piece
  const {text} = piece.file.document
  const upTo = (end: number, start: number): Slice => ({
    ...piece,
    span: {start, end: start + text.slice(start, end).trimEnd().length}
  })
  const starts = piece.block.node.children.map((item) => text.lastIndexOf('\n', spanOf(item).start) + 1)
  let used = 0
  const cut = starts.find((start, at) => (used += loadOf([upTo(starts[at + 1] ?? block.end, start)])) > room)
  return cut && cut > block.start ? [[upTo(cut, block.start)], [upTo(block.end, cut)]] : [[], [piece]]
}

/** What still does not fit goes on in one more file. */
function spillTail(folder: SkillFolder, parts: Part[], room: number): Part[] {
  const all = parts.flatMap(({section, pieces}) => pieces.map((piece) => ({section, pieces: [piece]})))
  let [used, cut] = [0, 0]
  for (const {pieces} of all) {
    if (used + loadOf(pieces) > room) break
    used += loadOf(pieces)
    cut++
  }
  if (cut === all.length) return parts
  const {section, pieces} = all[cut] as Part
  const [head, tail] = splitList(pieces[0] as Piece, room - used)
  const rest = [...tail, ...piecesOf(all.slice(cut + 1))]
  const endsOpen = (piece: Piece | undefined): boolean =>
    piece !== undefined && isSlice(piece) && (Boolean(piece.depth) || piece.block.text.endsWith(':'))
  while (head.length === 0 && cut > 1 && endsOpen(all[cut - 1]?.pieces[0])) rest.unshift(...(all[--cut] as Part).pieces)
  // The file is in references/ itself, so the pointers in it lose that folder.
  const moved = rest
    .filter((piece) => !isWrapper(piece))
    .map((piece) => (isSlice(piece) ? piece : {...piece, text: piece.text.replaceAll('](references/', '](')}))
  const pointer = {text: pointerTo(folder, addReference(folder, 'continued', moved))}
  return [...all.slice(0, cut), {section, pieces: [...head, pointer, ...rest.filter(isWrapper)]}]
}

/** Moves text to references/ until the parts take at most `room`, a share of a SKILL.md's limits. */
export function spillOverflow(folder: SkillFolder, parts: Part[], room: number, isManual: boolean = false): Part[] {
  if (!isManual && loadOf(piecesOf(parts)) <= room) return parts
  const paged = spillPages(folder, parts, room, isManual)
  return loadOf(piecesOf(paged)) <= room ? paged : spillTail(folder, paged, room)
}
