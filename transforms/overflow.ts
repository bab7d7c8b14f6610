import {groupBy, sum} from '../src/collections.js'
import {countTokens} from '../src/tokens/count.js'
import {spanOf} from '../src/document/markdown.js'
import {ancestorsOf, type Section} from '../src/document/sections.js'
import {templateHazards} from '../src/document/template.js'
import {plainTitle, shortTitle} from '../src/document/titles.js'
import {skillLimits} from '../src/runtimes/skill-spec.js'
import {neededBy} from './definitions.js'
import {inline} from './markdown.js'
import {extentOf, isSlice, unlinkedText, type Piece, type Slice} from './page.js'
import {addReference, pointerTo, type SkillFolder} from './skill-folder.js'

/** One section's pieces in a skill. */
export interface Part {
  section: Section
  pieces: Piece[]
}

const bytesIn = (text: string): number => Buffer.byteLength(text)

/** The share of a SKILL.md's limits that its text may take, beside the front matter and a last pointer. */
const room = 0.9
/** A page below this share of the limit is not worth a file. */
const smallestPage = 0.02
/** On the high side, in tokens: what a link gains from its new place, and what a pointer to references/ takes. */
const [linkGain, pointerSize] = [40, 50]

/** The share of a SKILL.md's limits that the pieces will take once they are linked and disarmed, at the most. */
function loadOf({cache}: SkillFolder, pieces: Piece[], count: (text: string) => number = countTokens): number {
  const slices = pieces.filter(isSlice)
  const texts = [...pieces, ...neededBy(slices, cache).values()].map(unlinkedText)
  const links =
    sum(texts.map((text) => text.match(/(?:\]\(|\]: *|(?:href|src)=.)(?!\s|https?:)/g)?.length ?? 0)) +
    sum(slices.map(({links = []}) => links.length))
  const hazards = slices.flatMap((slice) =>
    cache
      .get(templateHazards, slice.block)
      .filter(({start}) => start >= extentOf(slice).start && start < extentOf(slice).end)
  )
  const pointers = hazards.filter(({escapable}) => !escapable).length
  const lines = sum(texts.map((text) => text.split('\n').length + 1)) + 2 * pointers
  const tokens = sum(texts.map((text) => count(text) + 1)) + links * linkGain + pointers * pointerSize + hazards.length
  return Math.max(lines / skillLimits.lines, tokens / skillLimits.tokens)
}

const piecesOf = (parts: Part[]): Piece[] => parts.flatMap(({pieces}) => pieces)
const isWrapper = (piece: Piece): boolean => isSlice(piece) && piece.block.pin === 'wrapper'

/** The parts in runs, one for each section at the first depth that has several. What stands above them has no page. */
function runsOf(parts: Part[]): {page?: Section; parts: Part[]}[] {
  const chainOf = ({section}: Part): Section[] => [...ancestorsOf(section), section]
  const level = [0, 1, 2, 3, 4, 5].find((at) => new Set(parts.flatMap((part) => chainOf(part)[at] ?? [])).size > 1) ?? 6
  return [...groupBy(parts, (part) => chainOf(part)[level])].map(([page, some]) => ({page, parts: some}))
}

function asOwnFile(pieces: Piece[]): Piece[] {
  const top = pieces.filter(isSlice).find(({depth}) => depth)?.depth ?? 1
  return pieces.map((piece) => (isSlice(piece) && piece.depth ? {...piece, depth: piece.depth - top + 1} : piece))
}

/** A manual or a huge skill gets a file for each page. One that is only somewhat too long gives up its largest. */
function spillPages(folder: SkillFolder, parts: Part[], isManual: boolean): Part[] {
  const pages = runsOf(parts).map((page) => ({...page, load: loadOf(folder, piecesOf(page.parts))}))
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
function splitList(folder: SkillFolder, piece: Piece, free: number): [Piece[], Piece[]] {
  if (!isSlice(piece) || piece.block.node.type !== 'list' || piece.edits) return [[], [piece]]
  const whole = extentOf(piece)
  const {text} = piece.file.document
  const upTo = (end: number, start: number): Slice => ({
    ...piece,
    span: {start, end: start + text.slice(start, end).trimEnd().length}
  })
  const starts = piece.block.node.children
    .map((item) => text.lastIndexOf('\n', spanOf(item).start) + 1)
    .filter((start) => start >= whole.start && start < whole.end)
  let used = 0
  const cut = starts.find((start, at) => (used += loadOf(folder, [upTo(starts[at + 1] ?? whole.end, start)])) > free)
  return cut && cut > whole.start ? [[upTo(cut, whole.start)], [upTo(whole.end, cut)]] : [[], [piece]]
}

/** What still does not fit goes on in one more file. */
function spillTail(folder: SkillFolder, parts: Part[]): Part[] {
  const all = parts.flatMap(({section, pieces}) => pieces.map((piece) => ({section, pieces: [piece]})))
  let [used, cut] = [0, 0]
  for (const {pieces} of all) {
    const load = loadOf(folder, pieces)
    if (used + load > room) break
    used += load
    cut++
  }
  if (cut === all.length) return parts
  const {section, pieces} = all[cut] as Part
  const [head, tail] = splitList(folder, pieces[0] as Piece, room - used)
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

/** Moves text to references/ until the parts fit a SKILL.md. */
export function spillOverflow(folder: SkillFolder, parts: Part[], isManual: boolean): Part[] {
  // No text has more tokens than bytes, and those are quicker to count.
  const fits = [bytesIn, countTokens].some((count) => loadOf(folder, piecesOf(parts), count) <= room)
  if (!isManual && fits) return parts
  const paged = spillPages(folder, parts, isManual)
  return loadOf(folder, piecesOf(paged)) <= room ? paged : spillTail(folder, paged)
}

/** What would make an existing skill too long goes to a file of its own. */
export function spillAddition(folder: SkillFolder, earlier: Piece, parts: Part[]): Part[] {
  const [{section}] = parts as [Part]
  if (loadOf(folder, [earlier, ...piecesOf(parts)]) <= room) return parts
  const path = addReference(folder, shortTitle(section.title), asOwnFile(piecesOf(parts)))
  return [
    {
      section,
      pieces: [{text: `${folder.phrases.readPages}\n\n- [${inline(plainTitle(section.title) || path)}](${path})`}]
    }
  ]
}
