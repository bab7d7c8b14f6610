import {groupBy} from '../collections.js'
import type {Note} from '../note.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
import {keepsLinks, leavesOf, type Leaf} from './leaves.js'
import {isOrdinary} from '../document/whole.js'
import {sideOf} from './side.js'

/** A change that deals the text of some files out to others, with what it declares it drops and adds. */
export interface Regrouping {
  from: string[]
  to: string[]
  /** `count` says how often a file had this text before the change. */
  mayGo?(leaf: Leaf, count: (path: string) => number): boolean
  mayCome?(leaf: Leaf): boolean
}

/** Checks, in both directions, that the files hold what the others did: with its words, its nesting and its links, once. */
export function verifyRegrouping(before: Snapshot, after: Snapshot, {from, to, mayGo, mayCome}: Regrouping): Note[] {
  const paths = new Set([...from, ...to])
  const isWhole = [...paths].every((path) => isOrdinary(fileAt(before, path)?.text ?? ''))
  const [earlier, later] = [sideOf(before, paths, isWhole), sideOf(after, paths, isWhole)]
  const placeOf = ({nesting, key}: Leaf): string => `${nesting.length} ${key}`
  const indexes = new Map<string, Map<string, Leaf[]>>()
  const countIn = (path: string, leaf: Leaf): number => {
    if (!indexes.has(path)) indexes.set(path, groupBy(leavesOf(earlier, path), placeOf))
    return indexes.get(path)?.get(placeOf(leaf))?.length ?? 0
  }
  const [was, is] = [from.flatMap((path) => leavesOf(earlier, path)), to.flatMap((path) => leavesOf(later, path))]
  const [had, has] = [groupBy(was, placeOf), groupBy(is, placeOf)]
  const isKept = (leaf: Leaf): boolean => has.get(placeOf(leaf))?.some((now) => keepsLinks(leaf, now)) ?? false
  // Two files may share a text, but one that has it twice has it in two places.
  const copies = [...groupBy(was, (leaf) => `${leaf.path} ${placeOf(leaf)}`).values()]
  const spare = new Set(copies.flatMap((same) => same.slice(has.get(placeOf(same[0] as Leaf))?.length ?? 0)))
  const surplus = [...groupBy(is, (leaf) => `${leaf.path} ${placeOf(leaf)}`).values()].flatMap((same) =>
    same.slice(had.get(placeOf(same[0] as Leaf))?.length ?? 0)
  )
  const fault =
    (message: string) =>
    ({path, line}: Leaf): Note => ({file: path, line, message})
  return [
    ...was
      .filter(
        (leaf) =>
          (!isKept(leaf) || (spare.has(leaf) && !leaf.isDefinition && !leaf.isRuleCopy)) &&
          !mayGo?.(leaf, (path) => countIn(path, leaf))
      )
      .map(fault('this text would be lost or altered')),
    ...surplus.filter((leaf) => !mayCome?.(leaf)).map(fault('this text would be made up or doubled'))
  ]
}
