// The only code that builds Markdown. The author's text is cut from its file by offset, and never printed from a tree.
import {groupBy} from '../collections.js'
import {isSeparator} from '../document/fragments.js'
import {carryDefinitions} from './definitions.js'
import {insert, isSlice, type Edits, type Page, type Piece, type Rewrite, type Slice} from './edits.js'
import {respellForSkill} from './escapes.js'
import {mapAnchors, relink, type AnchorMap} from './relink.js'
import {keepTablesAligned} from './tables.js'

/** In characters. A longer run of blank lines is cut short in another file, such as a skill, whose lines are counted. */
const longestGap = 8

function setDepth(heading: string, depth: number): string {
  const marks = '#'.repeat(Math.min(6, Math.max(1, depth)))
  if (!heading.includes('\n'))
    return heading.replace(/^ *#+[ \t\u00a0]*/, `${marks} `).replace(/(?<=\s)#+(?=\s*$)/, marks)
  const lines = heading.split('\n')
  const underline = lines.pop() as string
  if (depth <= 2) return [...lines, underline.replace(/[-=]/g, depth === 1 ? '=' : '-')].join('\n')
  const words = lines.map((line) => line.trim()).join(' ')
  return `${marks} ${words.replace(/#$/, '\\#')}`
}

/** A rewrite that overlaps an earlier one is skipped. */
function applyRewrites({file, fragment: {start, end}}: Slice, rewrites: Rewrite[]): string {
  const {text} = file.document
  let [result, at] = ['', start]
  for (const rewrite of rewrites.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (rewrite.start < at || rewrite.end > end) continue
    result += text.slice(at, rewrite.start) + rewrite.text
    at = rewrite.end
  }
  return result + text.slice(at, end)
}

function renderPiece(piece: Piece, path: string, anchors: AnchorMap): string {
  if (!isSlice(piece)) return piece.text
  const {node} = piece.fragment
  const text = applyRewrites(piece, [
    ...(piece.rewrites ?? []),
    ...relink(piece, path, anchors),
    ...respellForSkill(piece, path)
  ])
  return piece.depth && node.type === 'heading' && piece.depth !== node.depth ? setDepth(text, piece.depth) : text
}

function renderPieces({path, pieces}: Page, anchors: AnchorMap): Map<Piece, string> {
  const texts = new Map(pieces.map((piece) => [piece, renderPiece(piece, path, anchors)]))
  const withBars = pieces
    .filter(isSlice)
    .filter(({fragment: {node, text}}) => node.type !== 'code' && text.includes('|'))
  for (const slices of groupBy(withBars, ({fragment}) => fragment.block).values()) {
    const aligned = keepTablesAligned(
      slices.map(({fragment}) => fragment.text),
      slices.map((slice) => texts.get(slice) as string)
    )
    for (const [at, slice] of slices.entries()) texts.set(slice, aligned[at] as string)
  }
  return texts
}

/** Finds the white space between two pieces that were neighbours, which is kept so that a diff shows only what moved. */
function findOriginalGap(above: Piece, below: Piece): string | undefined {
  if (!isSlice(above) || !isSlice(below) || above.file !== below.file) return undefined
  const {text} = below.file.document
  const [start, end] = [above.fragment.end, below.fragment.start]
  const isNext = start < end && below.fragment.block.index - above.fragment.block.index <= 1
  return isNext && !/\S/.test(text.slice(start, end)) ? text.slice(start, end) : undefined
}

function chooseGap(above: Piece | undefined, below: Piece, path: string): string {
  const fragment = isSlice(below) ? below.fragment : undefined
  const isHome = isSlice(below) && below.file.path === path
  if (!above)
    return isHome && fragment === below.file.document.fragments[0]
      ? below.file.document.text.slice(0, fragment?.start)
      : ''
  if (isSlice(below) && below.gapAbove) return below.gapAbove
  const gap = findOriginalGap(above, below)
  if (gap && (gap.length <= longestGap || isHome)) return gap
  // Some formatters want two blank lines above a heading, so it keeps those that it had.
  const isSpaced =
    isSlice(below) &&
    fragment?.node.type === 'heading' &&
    /[^\n]\n{3}$/.test(below.file.document.text.slice(Math.max(0, fragment.start - 4), fragment.start))
  if (isSpaced && !(above.kind === 'insert' && above.reason === 'front-matter')) return '\n\n\n'
  const isSameBlock = isSlice(above) && above.fragment.block === fragment?.block
  const list = (fragment ?? (isSlice(above) ? above.fragment : undefined))?.block.node
  return (isSameBlock || below.joinsList) && !(list?.type === 'list' && list.spread) ? '\n' : '\n\n'
}

/** Markdown would read a list or an indented block as more of an unrelated list above it, so a comment parts them. */
function separateLists(pieces: Piece[]): Piece[] {
  return pieces.flatMap((piece, at) => {
    const above = pieces[at - 1]
    if (
      !above ||
      !isSlice(above) ||
      !isSlice(piece) ||
      piece.joinsList ||
      piece.gapAbove ||
      findOriginalGap(above, piece)
    )
      return [piece]
    const [first, second] = [above.fragment.block, piece.fragment.block]
    const isIndented = /^[ \t]/.test(second.text)
    const runsOn =
      first.node.type === 'list'
        ? (second.node.type === 'list' && second.node.ordered === first.node.ordered) || isIndented
        : isIndented && /^[ \t]|^\[\^/.test(first.text)
    return runsOn && first !== second && !isSeparator(second) ? [insert('marker', '<!-- -->'), piece] : [piece]
  })
}

function chooseEnding(last: Piece | undefined): string {
  if (!last) return ''
  const isEnd = isSlice(last) && last.fragment === last.file.document.fragments.at(-1) && !last.depth
  return isEnd ? last.file.document.text.slice(last.fragment.end) : '\n'
}

export interface RenderedPage extends Page {
  /** The text has LF endings. */
  text: string
  /** Each piece with its text, and the line on which that starts. */
  placed: {piece: Piece; line: number; text: string}[]
}

/** Writes each page's text, with every link, anchor and definition leading where it led. */
export function renderEdits(edits: Edits): {pages: RenderedPage[]; anchors: AnchorMap} {
  const complete = carryDefinitions(edits.pages).map((page) => ({...page, pieces: separateLists(page.pieces)}))
  const anchors = mapAnchors({...edits, pages: complete})
  const pages = complete.map((page): RenderedPage => {
    const {path, pieces} = page
    const texts = renderPieces(page, anchors)
    let [body, next] = ['', 1]
    const placed = pieces.map((piece, at) => {
      const [gap, text] = [chooseGap(pieces[at - 1], piece, path), texts.get(piece) as string]
      const line = next + gap.split('\n').length - 1
      next = line + text.split('\n').length - 1
      body += gap + text
      return {piece, line, text}
    })
    return {...page, placed, text: body + chooseEnding(pieces.at(-1))}
  })
  return {pages, anchors}
}
