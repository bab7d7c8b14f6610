// What cannot stand in a SKILL.md goes whole to a file in its references/: text that would make it too long, and code
// that Claude Code would substitute or run.
import {groupBy} from '../src/collections.js'
import {takeFreeSlug} from '../src/describe/slug.js'
import {fill, type Phrases} from '../src/document/phrases.js'
import {listAncestors, type Section} from '../src/document/sections.js'
import {templateHazards} from '../src/document/template.js'
import {plainTitle, shortTitle} from '../src/document/titles.js'
import {insert, type Page, type Piece, type Slice} from '../src/edits/edits.js'
import {isClaudeSkillFile} from '../src/edits/escapes.js'
import {escapeProse} from '../src/edits/markdown.js'
import {skillLimits} from '../src/runtimes/skill-spec.js'
import {countTokens} from '../src/tokens/count.js'
import {folderOf} from '../src/workspace/paths.js'

export interface SkillText {
  /** The path of the SKILL.md. */
  path: string
  /** What stands above the text: front matter, or all that an existing skill has. */
  head: Piece[]
  slices: Slice[]
  /** Gives what is written for a slice, such as the line that leads to a script in its place. */
  expand?(slice: Slice): Piece[]
  /** The names that its references have already, without the extension. */
  stems: Set<string>
  phrases: Phrases
}

/** The share of a SKILL.md's limits that its text may take, beside the links that grow and the definitions that it gains. */
const room = 0.85
/** A SKILL.md lists no more pages than this, so a page may have several sections. */
const mostPages = 100
/** In characters, on the high side: what a link gains from its new place. */
const linkGain = 60

/** The share of a SKILL.md's limits that the link to one page takes. */
const linkLoad = 0.004

/** The share of a SKILL.md's limits that some pieces take. */
function measureLoad(pieces: Piece[]): number {
  const text = pieces
    .map((piece) =>
      piece.kind === 'insert'
        ? piece.text
        : piece.fragment.text + (piece.fragment.end === piece.fragment.block.end ? '\n' : '')
    )
    .join('\n')
  const growth = linkGain * (text.match(/\]\((?!https?:)/g)?.length ?? 0)
  // No text has more tokens than bytes, and those are quicker to count.
  const tokens = Buffer.byteLength(text) + growth < skillLimits.tokens / 4 ? 0 : countTokens(text) + growth / 3
  return Math.max(
    text.split('\n').length / skillLimits.lines,
    (text.length + growth) / skillLimits.characters,
    tokens / skillLimits.tokens
  )
}

const listChain = ({fragment: {section}}: Slice): Section[] => (section ? [...listAncestors(section), section] : [])
const isBound = ({fragment: {block, section}}: Slice): boolean =>
  block === section?.heading || block === section?.closingTag

/** Runs of slices that each become a page: the largest sections first, and then the end of what is left. */
function chooseWhatGoesToReferences(head: Piece[], slices: Slice[]): Slice[][] {
  const headLoad = measureLoad(head)
  let load = headLoad + measureLoad(slices)
  if (load <= room) return []
  const level = [0, 1, 2, 3, 4, 5].find((at) => new Set(slices.flatMap((slice) => listChain(slice)[at] ?? [])).size > 1)
  const families = [...groupBy(slices, (slice) => listChain(slice)[level ?? 6])].flatMap(([section, own]) =>
    section ? [own] : []
  )
  const size = Math.ceil(families.length / mostPages)
  const pages = [...groupBy(families.entries(), ([at]) => Math.floor(at / size)).values()].map((some) =>
    some.flatMap(([, own]) => own)
  )
  const chosen: Slice[][] = []
  const isHuge = load > 2
  for (const {page, own} of pages.map((one) => ({page: one, own: measureLoad(one)})).sort((a, b) => b.own - a.own)) {
    if (load <= room && !isHuge) break
    chosen.push(page)
    load -= own - linkLoad
  }
  if (load <= room) return chosen
  const spilled = new Set(chosen.flat())
  const rest = slices.filter((slice) => !spilled.has(slice))
  let used = headLoad + linkLoad * chosen.length
  const units = [
    ...groupBy(rest, (slice) => slice.file.document.passageByFragment.get(slice.fragment) ?? slice).values()
  ]
  const cut = units.findIndex((unit) => (used += measureLoad(unit)) > room)
  const tail = (cut < 0 ? [] : units.slice(cut).flat()).filter((slice) => !isBound(slice))
  return [...chosen, ...groupBy(tail, ({fragment}) => fragment.section).values()]
}

/** A passage with such code goes whole, and so does the section of a heading that has some. */
function chooseUnsafe(slices: Slice[], expand: (slice: Slice) => Piece[]): Slice[][] {
  const isUnsafe = (slice: Slice): boolean =>
    templateHazards(slice.fragment).some(({escapable}) => !escapable) &&
    expand(slice).some(({kind}) => kind !== 'insert')
  const unsafe = slices.filter(isUnsafe)
  const sections = new Set(unsafe.filter(isBound).map(({fragment}) => fragment.section))
  const findUnit = (slice: Slice): unknown =>
    listChain(slice).find((section) => sections.has(section)) ??
    slice.file.document.passageByFragment.get(slice.fragment) ??
    slice
  const units = new Set(unsafe.map(findUnit))
  return [...groupBy(slices, findUnit)].flatMap(([unit, own]) => (units.has(unit) ? [own] : []))
}

/** The files of a skill. Each reference repeats the headings above its text, and SKILL.md comes last. */
export function layOutSkill({path, head, slices, stems, phrases, expand = (slice) => [slice]}: SkillText): Page[] {
  const overflow = chooseWhatGoesToReferences(head, slices)
  const spilled = new Set(overflow.flat())
  const rest = slices.filter((slice) => !spilled.has(slice))
  const runs = [...overflow, ...(isClaudeSkillFile(path) ? chooseUnsafe(rest, expand) : [])]
  const runBySlice = new Map(runs.flatMap((run) => run.map((slice) => [slice, run] as const)))
  const bounds = slices.filter(isBound)
  const [references, pieces]: [Page[], Piece[]] = [[], [...head]]
  let isListing = false
  for (const slice of slices) {
    const run = runBySlice.get(slice)
    if (!run) pieces.push(...expand(slice))
    if (!run) isListing = false
    if (run?.[0] !== slice) continue
    const title = slice.fragment.section?.title ?? ''
    const link = `references/${takeFreeSlug(shortTitle(title), 'part', stems)}.md`
    const above = new Set(run.flatMap(listChain))
    const copies = bounds
      .filter((one) => above.has(one.fragment.section as Section) && !run.includes(one))
      .map((one): Slice => ({...one, kind: 'copy'}))
    const isAbove = ({fragment}: Slice): boolean => fragment.start < slice.fragment.start
    references.push({
      path: `${folderOf(path)}/${link}`,
      pieces: [...copies.filter(isAbove), ...run.flatMap(expand), ...copies.filter((one) => !isAbove(one))]
    })
    const isSection = run.some(isBound)
    if (isSection && !isListing) pieces.push(insert('pointer', phrases.readPages))
    const pointer = isSection
      ? `- [${escapeProse(plainTitle(title).replace(/[$!]/g, '') || link)}](${link})`
      : fill(phrases.readNow, `[${link}](${link})`)
    pieces.push(insert('pointer', pointer, {joinsList: isSection && isListing}))
    isListing = isSection
  }
  return [...references, {path, pieces}]
}
