import {groupBy} from '../collections.js'
import type {Note} from '../note.js'
import type {Leaf} from './leaves.js'

/** A leaf of the output: in which reading, and how far down. */
interface Place {
  leaf: Leaf
  reading: number
  at: number
}

type ByKey<T> = ReadonlyMap<string, T[]>

export function byKey(leaves: Leaf[]): ByKey<Leaf> {
  return groupBy(leaves, ({key}) => key)
}

/** `readings` is what an agent can reach, each in the order in which it is read. */
export function placesIn(readings: Leaf[][]): ByKey<Place> {
  const places = readings.flatMap((leaves, reading) => leaves.map((leaf, at) => ({leaf, reading, at})))
  return groupBy(places, ({leaf}) => leaf.key)
}

/** A lifted rule is a copy, which does not stand in for the block in its place. */
function standIns(twins: Leaf[], places: Place[] = []): Leaf[] {
  const wasGenerated = twins.some(({isGenerated}) => isGenerated)
  return places.map(({leaf}) => leaf).filter(({isGenerated}) => wasGenerated || !isGenerated)
}

/** A link that led nowhere may come to life in a merge, so there may be more links than there were. */
function keepsLinks(was: Leaf, is: Leaf): boolean {
  let from = 0
  return was.links.every((link) => (from = is.links.indexOf(link, from) + 1) > 0)
}

function outOfOrder(
  source: Leaf[],
  places: ByKey<Place>,
  isUnique: (key: string) => boolean,
  isMerged: boolean
): Leaf[] {
  const lastAt = new Map<number, number>()
  return source.filter((leaf, at) => {
    // A tag or an anchor above a heading belongs to that heading's section.
    const first = leaf.node.type === 'html' ? source[at + 1] : leaf
    // Two merged files may order their sections differently, and the canary goes to the end.
    if (isMerged && first?.node.type === 'heading') lastAt.clear()
    if (
      !isUnique(leaf.key) ||
      leaf.key.includes('the canary of') ||
      leaf.node.type === 'definition' ||
      leaf.isInFootnote
    )
      return false
    const [place, another] = places.get(leaf.key)?.filter((other) => !other.leaf.isGenerated) ?? []
    if (!place || another) return false
    const isEarly = place.at < (lastAt.get(place.reading) ?? -1)
    lastAt.set(place.reading, place.at)
    return isEarly
  })
}

/** Promise 1 for one source. `everywhere` has the leaves of all the sources, since two merged files share blocks. */
export function findLosses(file: string, source: Leaf[], places: ByKey<Place>, everywhere: ByKey<Leaf>): Note[] {
  const own = new Set(source)
  const fault = ({line}: Leaf, message: string): Note => ({file, line, message})
  const damaged = [...byKey(source)].flatMap(([key, twins]) => {
    const found = standIns(twins, places.get(key))
    const lost = twins[found.length]
    if (lost) return [fault(lost, 'this block would be lost or altered')]
    const isLinked = (was: Leaf): boolean => found.some((is) => keepsLinks(was, is))
    const misled = twins.find((leaf) => !isLinked(leaf))
    const isMerged = misled && everywhere.get(key)?.some((other) => !own.has(other) && isLinked(other))
    return misled && !isMerged ? [fault(misled, 'a link in this block would no longer lead where it does')] : []
  })
  const displaced = outOfOrder(
    source,
    places,
    (key) => everywhere.get(key)?.length === 1,
    [...everywhere.values()].flat().length > source.length
  )
  return [...damaged, ...displaced.map((leaf) => fault(leaf, 'this block would be out of order'))]
}
