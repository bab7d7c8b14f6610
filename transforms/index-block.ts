import {sum} from '../src/collections.js'
import {lintMarker} from '../src/document/blocks.js'
import {generatedBlocks, type Document} from '../src/document/document.js'
import {indexMarker} from '../src/document/index-lines.js'
import type {Phrases} from '../src/document/phrases.js'
import {familyOf, type Section} from '../src/document/sections.js'
import type {Layout} from '../src/layout/layout.js'
import type {ParsedFile} from '../src/layout/sources.js'
import type {Move, Remainder} from '../src/plan/resolved.js'
import {indexFrame} from '../src/plan/index-frame.js'
import {folderOf, join, relative} from '../src/workspace/paths.js'
import {code, heading, inline} from './markdown.js'
import {isSlice, type Insert, type Piece} from './page.js'

/** Clients cut the tail of a long file, so at most this many characters stand above the index. */
const mostAbove = 5000

export const startOf = (section: Section): number => section.blocks[0]?.index ?? 0

/** The top-level sections above which a block of ours can stand: in no other tool's region, and in the fewest tags. */
export function openings({sections, pairs}: Document): Section[] {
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

export function insertAt(pieces: Piece[], document: Document, index: number, added: Piece[]): Piece[] {
  const at = pieces.findIndex(
    (piece) => isSlice(piece) && piece.file.document === document && !piece.isRuleCopy && piece.block.index >= index
  )
  return at < 0 ? [...pieces, ...added] : [...pieces.slice(0, at), ...added, ...pieces.slice(at)]
}

export function endOf({blocks}: Document): number {
  return blocks.find(({pin}) => pin === 'footer')?.index ?? blocks.length
}

export function indexLine({trigger, indexPath}: Pick<Move, 'trigger' | 'indexPath'>): string {
  return `- ${inline(trigger.trim().replace(/[.:]$/, ''))}: ${code(indexPath)}`
}

/** A new index around these lines. */
export function newIndex(
  root: ParsedFile,
  phrases: Phrases,
  layout: Layout,
  depth: number,
  lines: string,
  isLinted: boolean
): Insert[] {
  const {title, lead} = indexFrame(root, phrases, layout, code)
  const store = encodeURI(relative(folderOf(root.path), join(layout.folder, layout.skillsDir)))
  return [
    {text: `${indexMarker}\n\n${heading(depth, title)}\n\n${lead}`, heading: title},
    {text: lines},
    ...(layout.isForApi ? [{text: `<!-- skillshift:tool ${store} -->`}] : []),
    ...(isLinted ? [{text: lintMarker}] : []),
    {text: '<!-- /skillshift:index -->'}
  ]
}

/** Adds a line for each move to the index that an earlier run wrote, or else writes one. */
export function addIndex(pieces: Piece[], remainder: Remainder, layout: Layout, isLinted: boolean): Piece[] {
  const {source, indexed} = remainder
  const {document} = source
  const text = indexed.map(indexLine).join('\n')
  if (!indexed[0]) return pieces
  const earlier = generatedBlocks(document, 'index')
  const list = earlier.findLast(({node}) => node.type === 'list')
  if (list) return insertAt(pieces, document, list.index + 1, [{text, glue: '\n'}])
  if (earlier.length > 0) return insertAt(pieces, document, earlier.at(-1)?.index ?? 0, [{text}])
  const below = sectionBelowIndex(remainder)
  const index = newIndex(source, indexed[0].source.phrases, layout, below?.depth ?? 2, text, isLinted)
  return insertAt(pieces, document, below ? startOf(below) : endOf(document), index)
}
