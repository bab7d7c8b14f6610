import {generatedBlocks, type Document} from '../src/document/document.js'
import {heading} from './markdown.js'
import {isSlice, type Piece} from './page.js'

export interface GeneratedList {
  name: 'guardrails' | 'index'
  title: string
  lead?: string
  /** The first piece of each item starts a line. */
  items: Piece[]
}

/** After the author's opening, since clients cut the tail. Guardrails go above an index that is already there. */
function startOfSections(document: Document): number {
  const first = document.sections.find(({depth}) => depth <= document.level) ?? document.sections[0]
  const start =
    generatedBlocks(document, 'index')[0] ?? first?.blocks[0] ?? document.blocks.find(({pin}) => pin === 'footer')
  const index = start?.index ?? document.blocks.length
  return (
    document.pairs.find(({kind, open, close}) => kind === 'region' && open < index && index <= close)?.open ?? index
  )
}

/** Adds the items to the marked list that an earlier run wrote, or else writes that list. */
export function addToList(pieces: Piece[], document: Document, {name, title, lead, items}: GeneratedList): Piece[] {
  const [first, ...rest] = items
  if (!first) return pieces
  const positionOf = (index: number): number => {
    const at = pieces.findIndex(
      (piece) => isSlice(piece) && piece.file.document === document && !piece.wrap && piece.block.index >= index
    )
    return at < 0 ? pieces.length : at
  }
  const earlier = generatedBlocks(document, name)
  if (earlier.length > 0) {
    const list = earlier.findLast(({node}) => node.type === 'list')
    return pieces.toSpliced(
      positionOf(list ? list.index + 1 : (earlier.at(-1)?.index ?? 0)),
      0,
      {...first, glue: list ? '\n' : '\n\n'},
      ...rest
    )
  }
  const opening = {
    text: `<!-- skillshift:${name} -->\n\n${heading(Math.min(document.level, Math.max(2, document.sections[0]?.depth ?? 2)), title)}${lead ? `\n\n${lead}` : ''}`,
    heading: title
  }
  const block = [opening, {...first, glue: '\n\n'}, ...rest, {text: `<!-- /skillshift:${name} -->`}]
  const at = positionOf(startOfSections(document))
  return [...pieces.slice(0, at), ...block, ...pieces.slice(at)]
}
