import {isMarker, type Block} from '../src/document/blocks.js'
import type {Section} from '../src/document/sections.js'
import type {Source} from '../src/layout/sources.js'
import type {Move} from '../src/plan/moves.js'

/** Where one source's blocks go. A heading can both stay and go; a separator or a move marker may do neither. */
export interface Placement {
  going: Map<Block, Move>
  staying: Block[]
}

const isSeparator = ({node}: Block): boolean => node.type === 'thematicBreak'
const isDefinition = ({node}: Block): boolean => /definition/i.test(node.type)
/** Text that makes sense only under its heading. */
const needsHeading = (block: Block): boolean =>
  !isSeparator(block) &&
  !isDefinition(block) &&
  !isMarker(block) &&
  !/^(?:footer|wrapper|generated)$/.test(block.pin ?? '')

/** Tags around nothing but one skill's text go with it. */
function carryWrappers({document}: Source, going: Map<Block, Move>, gone: Set<Block>): void {
  for (const {kind, open, close} of document.pairs.toReversed()) {
    const [first, last] = [document.blocks[open] as Block, document.blocks[close] as Block]
    const move = going.get(document.blocks[open + 1] as Block)
    if (kind !== 'wrapper' || first.pin !== 'wrapper' || last.pin !== 'wrapper' || !move) continue
    if (
      !document.blocks.slice(open + 1, close).every((block) => gone.has(block) && (going.get(block) ?? move) === move)
    )
      continue
    for (const block of [first, last]) {
      going.set(block, move)
      gone.add(block)
    }
  }
}

export function placeBlocks(source: Source, moveOf: ReadonlyMap<Section, Move>): Placement {
  const {blocks, sections} = source.document
  const going = new Map<Block, Move>()
  const gone = new Set<Block>()
  for (const section of sections.toReversed()) {
    const move = moveOf.get(section)
    const body = section.blocks.filter((block) => block !== section.heading)
    const last = body.findLast((block) => !isSeparator(block) && !block.pin)?.index ?? 0
    const childStays = section.children.some(({heading}) => !gone.has(heading))
    const isEmptied =
      section.children.length > 0 && !childStays && !body.some((block) => needsHeading(block) || isMarker(block))
    if (!move && !isEmptied) continue
    for (const block of body.filter(({pin}) => !pin)) {
      const isText = !isMarker(block) && !(isSeparator(block) && block.index > last)
      if (move && isText) going.set(block, move)
      if (move ?? !isText) gone.add(block)
    }
    if (move) going.set(section.heading, move)
    if (!childStays && !section.heading.pin && !body.some((block) => block.pin && needsHeading(block)))
      gone.add(section.heading)
  }
  carryWrappers(source, going, gone)
  const left = blocks.filter((block) => !gone.has(block))
  const separatesNothing = (block: Block, next: Block | undefined): boolean =>
    isSeparator(block) && !block.pin && gone.has(blocks[block.index + 1] as Block) && (!next || isSeparator(next))
  return {going, staying: left.filter((block, at) => !separatesNothing(block, left[at + 1]))}
}
