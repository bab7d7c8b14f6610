import {generatedBlocks} from '../src/document/document.js'
import type {Excerpt, Remainder} from '../src/plan/resolved.js'
import {bulletLoneSteps} from './bullets.js'
import {endOf, insertAt, openings, startOf} from './index-block.js'
import type {Piece} from './page.js'
import {slicesOf} from './slices.js'

function repeated(excerpt: Excerpt, top: number): Piece[] {
  const runs = bulletLoneSteps(slicesOf(excerpt))
  const depths = runs.map(({block}) => (block.node.type === 'heading' && !block.quoted ? block.node.depth : undefined))
  const shift = top - Math.min(...depths.map((depth) => depth ?? 6))
  return runs.map((run, at) => ({...run, isCopy: true, isRuleCopy: true, depth: depths[at] && depths[at] + shift}))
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
