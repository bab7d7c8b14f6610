import {carryDefinitions} from './definitions.js'
import {applyEdits, isSlice, type Page, type Piece, type Slice} from './page.js'
import {mapAnchors, relink, type AnchorMap} from './relink.js'

function atDepth(heading: string, depth: number): string {
  const marks = '#'.repeat(Math.min(6, Math.max(1, depth)))
  if (!heading.includes('\n'))
    return heading.replace(/^ *#+[ \t\u00a0]*/, `${marks} `).replace(/(?<=\s)#+(?=\s*$)/, marks)
  const lines = heading.split('\n')
  const underline = lines.pop() as string
  if (depth > 2)
    return `${marks} ${lines
      .map((line) => line.trim())
      .join(' ')
      .replace(/#$/, '\\#')}`
  return [...lines, underline.replace(/[-=]/g, depth === 1 ? '=' : '-')].join('\n')
}

function textOf(piece: Piece, path: string, anchors: AnchorMap): string {
  if (!isSlice(piece)) return piece.text
  const text = applyEdits(piece, [...(piece.edits ?? []), ...relink(piece, path, anchors)])
  return piece.wrap ? piece.wrap(text) : piece.depth ? atDepth(text, piece.depth) : text
}

function isWhole(piece: Piece | undefined): piece is Slice {
  return piece !== undefined && isSlice(piece) && !piece.span && !piece.wrap
}

/** Neighbours in the source keep the white space between them, so that a diff shows only what moved. */
function gapBetween(above: Piece | undefined, below: Piece): string {
  if (!above)
    return isWhole(below) && below.block.index === 0 ? below.file.document.text.slice(0, below.block.start) : ''
  const areNeighbours =
    isWhole(above) && isWhole(below) && above.file === below.file && above.block.index + 1 === below.block.index
  return below.glue ?? (areNeighbours ? below.file.document.text.slice(above.block.end, below.block.start) : '\n\n')
}

function endingOf(last: Piece | undefined): string {
  return isWhole(last) && last.block === last.file.document.blocks.at(-1) && !last.depth
    ? last.file.document.text.slice(last.block.end)
    : '\n'
}

/** Several tags directly above headings are how a file is organised, but one alone would take its heading for HTML. */
function freeLoneHeading(page: Page): Page {
  const touchesTag = (piece: Piece, above: Piece | undefined): boolean =>
    isWhole(piece) &&
    isWhole(above) &&
    piece.block.node.type === 'heading' &&
    /^<[a-z]/i.test(above.block.text) &&
    above.block.end + 1 === piece.block.start
  const [lone, another] = page.pieces.filter((piece, at) => touchesTag(piece, page.pieces[at - 1]))
  return lone && !another
    ? {...page, pieces: page.pieces.map((piece) => (piece === lone ? {...piece, glue: '\n\n'} : piece))}
    : page
}

/** Each page's text, with LF endings, and with every link, anchor and definition leading where it led. */
export function renderPages(drafts: Page[]): {texts: Map<string, string>; anchors: AnchorMap} {
  const pages = carryDefinitions(drafts).map(freeLoneHeading)
  const anchors = mapAnchors(pages)
  const texts = pages.map(({path, pieces}): [string, string] => {
    const body = pieces.map((piece, at) => gapBetween(pieces[at - 1], piece) + textOf(piece, path, anchors)).join('')
    return [path, body + endingOf(pieces.at(-1))]
  })
  return {texts: new Map(texts), anchors}
}
