import {unique} from '../src/collections.js'
import {ancestorsOf, type Section} from '../src/document/sections.js'
import type {Source} from '../src/layout/sources.js'
import type {Move} from '../src/plan/moves.js'
import type {Piece, Slice} from './page.js'
import type {Placement} from './place.js'

/** One section's pieces in a skill. */
export interface Part {
  section: Section
  pieces: Piece[]
}

/** A move's sections, each below the headings that it stood under, with the top heading promoted. */
export function outlineOf(move: Move, placements: ReadonlyMap<Source, Placement>): Part[] {
  const moving = new Set(move.parts.map(({section}) => section))
  const sourceOf = new Map(
    move.parts.flatMap(({source, section}) => [...ancestorsOf(section), section].map((one) => [one, source] as const))
  )
  const sections = [...sourceOf.keys()]
  const tops = unique(sections.filter(({parent}) => !parent))
  return sections.map((section) => {
    const file = sourceOf.get(section) as Source
    const depth = section.depth - (ancestorsOf(section)[0] ?? section).depth + (tops.length > 1 ? 2 : 1)
    const blocks = moving.has(section)
      ? section.blocks.filter((block) => placements.get(file)?.going.get(block) === move)
      : [section.heading]
    const pieces = blocks.map((block): Slice =>
      block === section.heading ? {file, block, depth, isCopy: !moving.has(section)} : {file, block}
    )
    return {section, pieces}
  })
}
