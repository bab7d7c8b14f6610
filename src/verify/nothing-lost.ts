import {groupBy} from '../collections.js'
import type {Note} from '../note.js'
import type {Leaf} from './leaves.js'

const keyOf = ({key}: Leaf): string => key

/** Promise 1 for one source. `readings` is what an agent can reach; `elsewhere` what the other sources said. */
export function findLosses(file: string, source: Leaf[], readings: Leaf[][], elsewhere: ReadonlySet<string>): Note[] {
  const places = groupBy(
    readings.flatMap((leaves, reading) => leaves.map((leaf, at) => ({leaf, reading, at}))),
    ({leaf}) => leaf.key
  )
  const twins = groupBy(source, keyOf)
  const failures: Note[] = []
  for (const [key, leaves] of twins) {
    // A lifted rule is a copy, which does not stand in for the block in its place.
    const found =
      places.get(key)?.filter(({leaf}) => !leaf.isGenerated || leaves.some(({isGenerated}) => isGenerated)).length ?? 0
    const lost = leaves[found]
    if (lost) failures.push({file, line: lost.line, message: 'this block would be lost or altered'})
  }
  const lastAt = new Map<number, number>()
  for (const leaf of source) {
    if (leaf.node.type === 'heading') lastAt.clear()
    const [place, another] = places.get(leaf.key)?.filter((other) => !other.leaf.isGenerated) ?? []
    const hasOnePlace = place && !another && twins.get(leaf.key)?.length === 1 && !elsewhere.has(leaf.key)
    if (!hasOnePlace || leaf.node.type === 'definition' || leaf.isInFootnote) continue
    if (place.at < (lastAt.get(place.reading) ?? -1))
      failures.push({file, line: leaf.line, message: 'this block would be out of order'})
    lastAt.set(place.reading, place.at)
  }
  return failures
}
