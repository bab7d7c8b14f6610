import {sum, unique} from '../src/collections.js'
import {canaryMarker, isMarker, staysPattern} from '../src/document/blocks.js'
import {findGeneratedBlocks, type Document} from '../src/document/document.js'
import {importedFile, findImportLinks} from '../src/document/imports.js'
import {noScriptsMarker} from '../src/document/index-lines.js'
import {fill} from '../src/document/phrases.js'
import {gapMarker} from '../src/document/pointers.js'
import {listFamily, type Section} from '../src/document/sections.js'
import {drop, insert, isSlice, type Drop, type Page, type Piece, type Rewrite, type Slice} from '../src/edits/edits.js'
import {writeCode} from '../src/edits/markdown.js'
import {findMarkdownlintConfig} from '../src/layout/signs.js'
import type {Package} from '../src/layout/sources.js'
import {listHeadedSections} from '../src/plan/links.js'
import {hashText} from '../src/plan/plan.js'
import type {Remainder, ResolvedPlan} from '../src/plan/resolved.js'
import {folderOf, join} from '../src/workspace/paths.js'
import {resolve} from '../src/workspace/snapshot.js'
import {chooseIndexStyle, writeIndex, writeIndexEntries, writeOccasion} from './index-block.js'
import {findEnd} from './places.js'
import {sliceExcerpt} from './skill.js'

/** Clients cut the tail of a long file, so at most this many characters stand above the index. */
const mostAbove = 12_000

/** Puts pieces above the first fragment of the source that starts at or after an offset. */
function insertPieces(pieces: Piece[], {source}: Remainder, offset: number, added: Piece[]): Piece[] {
  const at = pieces.findIndex((piece) => isSlice(piece) && piece.file === source && piece.fragment.start >= offset)
  return pieces.toSpliced(at < 0 ? pieces.length : at, 0, ...added)
}

/** The top-level sections above which a block of ours can stand, since that place is in no text that a tool manages. */
function findOpenings({sections, pairs}: Document): Section[] {
  const isManaged = (at: number): boolean =>
    pairs.some(({kind, open, close}) => kind !== 'wrapper' && kind !== 'tag' && open < at && at <= close)
  return sections.filter(({parent, blocks}) => !parent && !isManaged(blocks[0]?.index ?? 0))
}

/** The part that a generator leaves to people is the only safe place, so a wrapper's start stays above. */
const findOffset = ({blocks}: Section): number => blocks.find(({pin}) => pin !== 'wrapper')?.start ?? 0
const findEndOffset = (document: Document): number => document.fragments[findEnd(document)]?.start ?? Infinity

/** The index takes the place of the first text to go, so that the file still opens as its author had it. */
function placeIndex({source: {document}, fragments, indexed}: Remainder): {offset: number; depth: number} {
  const [moved, there] = [new Set(indexed.flatMap(({sections}) => sections)), listHeadedSections(fragments)]
  const all = findOpenings(document)
  const lost = all.findIndex((section) => listFamily(section).some((member) => moved.has(member)))
  const wanted = lost < 0 ? all.length : lost + Number(there.has(all[lost] as Section))
  const sizeAbove = (offset: number): number =>
    sum(fragments.filter(({start}) => start < offset).map(({text}) => text.length))
  const offsets = [...all.map(findOffset), findEndOffset(document)]
  const far = offsets.slice(0, wanted + 1).findIndex((offset) => sizeAbove(offset) > mostAbove)
  const at = far < 0 ? wanted : Math.max(0, far - 1)
  return {offset: offsets[at] as number, depth: (all[at] ?? all.at(-1))?.depth ?? 2}
}

/** Adds the lines for the moves, and our comments, to the index that an earlier run wrote, or else writes one. */
function addIndex(
  pieces: Piece[],
  remainder: Remainder,
  {layout, afterUpkeep}: Package,
  {plan}: ResolvedPlan
): Piece[] {
  const {source, indexed, left} = remainder
  const {document} = source
  const staying = unique([...(source.home === source.path ? (source.left ?? []) : []), ...left])
  const isListNew = staying.length > (source.left?.size ?? 0) && left.length > 0
  const wantsNoScripts =
    plan.options.scripts === false && indexed.length > 0 && !document.text.includes(noScriptsMarker)
  const markers = [
    ...(isListNew
      ? [`<!-- skillshift:stays Headings whose text later runs leave in this file: ${staying.join(' ')} -->`]
      : []),
    ...(wantsNoScripts ? [noScriptsMarker] : [])
  ]
  const own = pieces.filter(
    (piece) =>
      !isListNew ||
      !isSlice(piece) ||
      piece.fragment.block.pin !== 'generated' ||
      !staysPattern.test(piece.fragment.text)
  )
  const earlier = findGeneratedBlocks(document, 'index')
  const end = earlier.at(-1)?.start ?? findEndOffset(document)
  if (earlier.length === 0 && indexed[0]) {
    const {offset, depth} = placeIndex(remainder)
    const isLinted = findMarkdownlintConfig(afterUpkeep, layout.folder) !== undefined
    return insertPieces(
      own,
      remainder,
      offset,
      writeIndex({root: source, phrases: indexed[0].source.phrases, layout, depth, entries: indexed, markers, isLinted})
    )
  }
  const list = earlier.findLast(({node}) => node.type === 'list')
  const lines =
    indexed.length > 0
      ? [insert('index', writeIndexEntries(indexed, chooseIndexStyle(source, layout)), {joinsList: list !== undefined})]
      : []
  const firstComment = earlier.slice(1).find(({node}) => node.type === 'html')?.start ?? end
  return insertPieces(
    insertPieces(own, remainder, list?.end ?? firstComment, lines),
    remainder,
    end,
    markers.map((text) => insert('marker', text))
  )
}

/** Repeats the rules of a replaced import, under their own headings, above the first section. */
function addImportedRules(pieces: Piece[], remainder: Remainder): Piece[] {
  const {
    source: {document},
    importedRules
  } = remainder
  const [first] = findOpenings(document)
  const depth = first?.depth ?? 2
  const added = importedRules.flatMap((excerpt) => {
    const {title} = excerpt.source.document
    return sliceExcerpt(excerpt, depth + Number(title !== undefined)).map((slice) =>
      slice.fragment.block === title ? {...slice, depth} : slice
    )
  })
  if (added.length === 0) return pieces
  const close = findGeneratedBlocks(document, 'rules').at(-1)
  if (close) return insertPieces(pieces, remainder, close.start, added)
  const offset = Math.min(
    first ? findOffset(first) : findEndOffset(document),
    findGeneratedBlocks(document, 'index')[0]?.start ?? Infinity
  )
  return insertPieces(pieces, remainder, offset, [
    insert('marker', '<!-- skillshift:rules -->'),
    ...added,
    insert('marker', '<!-- /skillshift:rules -->')
  ])
}

/** Takes out the imports of some files: the line if it holds nothing else, and otherwise the `@`. */
function removeImports(slice: Slice, isReplaced: (path: string) => boolean, drops: Drop[]): Slice[] {
  const {file, fragment} = slice
  const found = fragment.block.pin === 'import' ? findImportLinks(fragment.node, file.document.text) : []
  const replaced = found.filter(({target}) => isReplaced(join(folderOf(file.path), importedFile(target))))
  if (replaced.length === 0) return [slice]
  const isAlone = replaced.length === 1 && /^\s*(?:[-*+]\s+)?@\S+\s*$/.test(fragment.text)
  drops.push(...drop(isAlone ? 'link' : 'respelled', file, [fragment]))
  const rewrites = replaced.map(({start}): Rewrite => ({start: start - 1, end: start, text: ''}))
  return isAlone ? [] : [{...slice, rewrites, countsAs: 'index'}]
}

/** Ends the root with a line that the agent can repeat only if nothing was cut. An earlier one moves to the end. */
function addCanary(pieces: Piece[], root: string): Piece[] {
  const isCanary = (piece: Piece): boolean =>
    isSlice(piece) && piece.fragment.block.pin === 'generated' && piece.fragment.text.includes(canaryMarker)
  const line = `If asked for the canary of ${root.replace(/[^\w./-]/g, '')}, answer "canary-${hashText(root).slice(0, 6)}". ${canaryMarker}`
  return [...pieces.filter((piece) => !isCanary(piece)), pieces.find(isCanary) ?? insert('marker', line)]
}

/** What is left of a source, with its pointers, its markers and its index. */
export function makeRootPage(
  read: Package,
  resolved: ResolvedPlan,
  remainder: Remainder,
  tidy: (slice: Slice) => Slice[]
): {page: Page; drops: Drop[]} {
  const {source, pointers, marked, repeats} = remainder
  const drops: Drop[] = [...repeats].map(([fragment, twin]) => ({reason: 'repeat', file: source, fragment, twin}))
  const unimported = new Set(resolved.moves.flatMap((move) => (move.destination === 'index' ? [move.path] : [])))
  const isReplaced = (path: string): boolean => unimported.has(resolve(read.afterBridge, path) ?? '')
  const own = sliceExcerpt(remainder).flatMap((slice): Piece[] => {
    const {section, block} = slice.fragment
    const isMarked = section !== undefined && marked.includes(section)
    const pointing = (pointers.get(slice.fragment) ?? []).map(({move: {trigger, indexPath}, isNeeded}) => {
      const occasion = writeOccasion(trigger)
      return insert(
        'pointer',
        isNeeded ? fill(source.phrases.pointer, occasion, writeCode(indexPath)) : fill(gapMarker, writeCode(indexPath))
      )
    })
    if (isMarked && isMarker(block) && !block.pin) return []
    const keep = isMarked && block === section.heading ? [insert('marker', '<!-- skillshift: keep -->')] : []
    return [...removeImports(slice, isReplaced, drops).flatMap(tidy), ...keep, ...pointing]
  })
  const pieces = addIndex(addImportedRules(own, remainder), remainder, read, resolved)
  const hasCanary = resolved.plan.options.canary && source.path === read.layout.roots[0]
  return {page: {path: source.path, pieces: hasCanary ? addCanary(pieces, source.path) : pieces}, drops}
}
