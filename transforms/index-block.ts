import {sum} from '../src/collections.js'
import {lintMarker} from '../src/document/blocks.js'
import {generatedBlocks, type Document} from '../src/document/document.js'
import {familyOf, type Section} from '../src/document/sections.js'
import type {Excerpt, Remainder} from '../src/plan/resolved.js'
import {indexFrame} from '../src/plan/index-frame.js'
import {bulletLoneSteps} from './bullets.js'
import {code, heading, inline} from './markdown.js'
import {isSlice, type Piece} from './page.js'
import {slicesOf} from './slices.js'

/** Clients cut the tail of a long file, so at most this many characters stand above the index. */
const mostAbove = 5000

const startOf = (section: Section): number => section.blocks[0]?.index ?? 0

/** The top-level sections above which a block of ours can stand: in no other tool's region, and in the fewest tags. */
function openings({sections, pairs}: Document): Section[] {
  const depthAt = (index: number): number =>
    sum(
      pairs
        .filter(({open, close}) => open < index && index <= close)
        .map(({kind}) => (kind === 'wrapper' ? 1 : Infinity))
    )
  const tops = sections.filter(({parent}) => !parent).map((section) => ({section, depth: depthAt(startOf(section))}))
  const least = tops.reduce((low, {depth}) => Math.min(low, depth), Infinity)
  return tops.filter(({depth}) => depth === least && depth < Infinity).map(({section}) => section)
}

/** The index takes the place of the first text to go, so that the file still opens as its author had it. */
function sectionBelowIndex({source, fragments, indexed}: Remainder): Section | undefined {
  const moved = new Set(indexed.flatMap(({sections}) => sections))
  const all = openings(source.document)
  const lost = all.findIndex((section) => familyOf(section).some((member) => moved.has(member)))
  const sizeAbove = (section: Section): number =>
    sum(fragments.filter(({block}) => block.index < startOf(section)).map(({text}) => text.length))
  const far = all.slice(0, lost + 1).findIndex((section) => sizeAbove(section) > mostAbove)
  return all[Math.max(0, far < 0 ? lost : far - 1)]
}

function insertAt(pieces: Piece[], document: Document, index: number, added: Piece[]): Piece[] {
  const at = pieces.findIndex(
    (piece) => isSlice(piece) && piece.file.document === document && !piece.isRepeat && piece.block.index >= index
  )
  return at < 0 ? [...pieces, ...added] : [...pieces.slice(0, at), ...added, ...pieces.slice(at)]
}

function endOf({blocks}: Document): number {
  return blocks.find(({pin}) => pin === 'footer')?.index ?? blocks.length
}

/** Adds a line for each move to the index that an earlier run wrote, or else writes one. */
export function addIndex(pieces: Piece[], remainder: Remainder, folder: string, isLinted: boolean): Piece[] {
  const {document} = remainder.source
  const text = remainder.indexed
    .map(({trigger, indexPath}) => `- ${inline(trigger.trim().replace(/[.:]$/, ''))}: ${code(indexPath)}`)
    .join('\n')
  if (!text) return pieces
  const earlier = generatedBlocks(document, 'index')
  const list = earlier.findLast(({node}) => node.type === 'list')
  if (list) return insertAt(pieces, document, list.index + 1, [{text, glue: '\n'}])
  if (earlier.length > 0) return insertAt(pieces, document, earlier.at(-1)?.index ?? 0, [{text}])
  const below = sectionBelowIndex(remainder)
  const {title, lead} = indexFrame(remainder, folder, code)
  const opening = {text: `<!-- skillshift:index -->\n\n${heading(below?.depth ?? 2, title)}\n\n${lead}`, heading: title}
  return insertAt(pieces, document, below ? startOf(below) : endOf(document), [
    opening,
    {text},
    ...(isLinted ? [{text: lintMarker}] : []),
    {text: '<!-- /skillshift:index -->'}
  ])
}

function repeated(excerpt: Excerpt, top: number): Piece[] {
  const runs = bulletLoneSteps(slicesOf(excerpt))
  const depths = runs.map(({block}) => (block.node.type === 'heading' && !block.quoted ? block.node.depth : undefined))
  const shift = top - Math.min(...depths.map((depth) => depth ?? 6))
  return runs.map((run, at) => ({...run, isCopy: true, isRepeat: true, depth: depths[at] && depths[at] + shift}))
}

/** Repeats rules, under their own headings, above the first section. */
export function addRulesFirst(pieces: Piece[], {source: {document}, copies}: Remainder): Piece[] {
  if (copies.length === 0) return pieces
  const [first] = openings(document)
  const added = copies.flatMap((excerpt) => repeated(excerpt, first?.depth ?? 2))
  const close = generatedBlocks(document, 'rules').at(-1)
  if (close) return insertAt(pieces, document, close.index, added)
  const index = Math.min(
    first ? startOf(first) : endOf(document),
    generatedBlocks(document, 'index')[0]?.index ?? Infinity
  )
  return insertAt(pieces, document, index, [
    {text: '<!-- skillshift:rules -->'},
    ...added,
    {text: '<!-- /skillshift:rules -->'}
  ])
}
