import {groupBy} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import {gistOf} from '../document/gist.js'
import type {ParsedFile} from '../layout/sources.js'

/** A fragment of a file, with the headings that it stands under. */
export interface Spot {
  file: ParsedFile
  fragment: Fragment
  gist: string
  headings: string[]
}

export const depthOf = ({node, block}: Fragment): number | undefined =>
  node.type === 'heading' && !block.quoted ? node.depth : undefined

/** A root's title is left out of the headings, since its skills do not repeat it. */
export function spotsIn(file: ParsedFile, isRoot: boolean): Spot[] {
  let above: {depth: number; gist: string}[] = []
  return file.document.fragments.map((fragment) => {
    const [depth, gist] = [depthOf(fragment), gistOf(fragment, file.path)]
    if (depth) above = above.filter((heading) => heading.depth < depth)
    const headings = above.map((heading) => heading.gist)
    if (depth && !(isRoot && fragment.block === file.document.title)) above.push({depth, gist})
    return {file, fragment, gist, headings}
  })
}

/** A skill may have a title of its own above them, and a reference file only the last. */
function shareHeadings(a: Spot, b: Spot): boolean {
  const size = Math.min(a.headings.length, b.headings.length)
  if (size === 0) return a.headings.length === b.headings.length || depthOf(a.fragment) !== undefined
  return a.headings.slice(-size).join('\n') === b.headings.slice(-size).join('\n')
}

/** Gives the places, at most one in each file, at which a fragment of `spots` lives among the `homes`. */
export function finderIn(homes: Spot[], spots: Spot[]): (fragment: Fragment) => Spot[] {
  const [there, here] = [groupBy(homes, ({gist}) => gist), groupBy(spots, ({gist}) => gist)]
  const spotOf = new Map(spots.map((spot) => [spot.fragment, spot]))
  return (fragment) => {
    const spot = spotOf.get(fragment) as Spot
    const [twins = [], found = []] = [here.get(spot.gist), there.get(spot.gist)]
    const near = found.filter((other) => shareHeadings(spot, other))
    const nth = twins.filter((other) => shareHeadings(spot, other)).indexOf(spot)
    // Text that is there once can be followed although a heading above it has been reworded.
    const candidates = near.length > 0 || twins.length > 1 ? near : found
    return [...groupBy(candidates, ({file}) => file).values()].flatMap((same) => same[nth] ?? [])
  }
}
