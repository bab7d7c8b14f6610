import {isMarker} from '../src/document/blocks.js'
import {isDefinition, isSeparator} from '../src/document/fragments.js'
import type {Section} from '../src/document/sections.js'
import type {Remainder} from '../src/plan/resolved.js'
import {bulletLoneSteps} from './bullets.js'
import type {Piece} from './page.js'
import {slicesOf, type Run} from './slices.js'

/** What is left of a source, with its pointers and keep markers. `moved` are the sections whose place is now elsewhere. */
export function remainingPieces(remainder: Remainder, moved: ReadonlySet<Section>): Piece[] {
  const {pointers} = remainder
  const marked = new Set(remainder.marked)
  const runs = bulletLoneSteps(slicesOf(remainder))
  const isText = ({block}: Run): boolean =>
    !isSeparator(block) && !isDefinition(block) && !/^(?:footer|wrapper|generated|unclosed)$/.test(block.pin ?? '')
  const lastOf = new Map(runs.filter(isText).map((run) => [run.fragments[0]?.section, run]))
  return runs.flatMap((run): Piece[] => {
    const section = run.fragments[0]?.section
    if (!section) return [run]
    const isHeading = run.block === section.heading
    const pointer = lastOf.get(section) === run ? pointers.get(section) : undefined
    return [
      ...(marked.has(section) && isMarker(run.block) && !run.block.pin
        ? []
        : [{...run, isCopy: isHeading && moved.has(section)}]),
      ...(isHeading && marked.has(section) ? [{text: '<!-- skillshift: keep -->'}] : []),
      ...(pointer ? [{text: pointer}] : [])
    ]
  })
}
