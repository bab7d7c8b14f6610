import {groupBy} from '../collections.js'
import type {Change} from '../workspace/snapshot.js'
import type {Flow} from '../workspace/verified.js'

/**
 * A file is written only after all those that receive its text, so that a run which is killed leaves all text in some
 * file. New files come before those that point to them, and deletions last.
 */
export function orderWrites(changes: readonly Change[], flows: readonly Flow[]): Change[] {
  const changeByPath = new Map(changes.map((change) => [change.path, change]))
  const flowsBySource = groupBy(flows, ({from}) => from)
  const [ordered, seen] = [new Set<Change>(), new Set<Change>()]
  const add = (change: Change | undefined): void => {
    if (!change || seen.has(change)) return
    seen.add(change)
    for (const {to} of flowsBySource.get(change.path) ?? []) add(changeByPath.get(to))
    ordered.add(change)
  }
  const rank = ({before, after}: Change): number => (!after ? 2 : before ? 1 : 0)
  for (const change of changes.toSorted((a, b) => rank(a) - rank(b))) add(change)
  return [...ordered]
}
