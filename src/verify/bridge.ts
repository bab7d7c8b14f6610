import {groupBy} from '../collections.js'
import type {Note} from '../note.js'
import {keepsLinks, leavesOf, type Leaf} from './leaves.js'
import type {Side} from './links.js'

/** A link checked out as a file holds a path, not text. */
const isPath = (text: string): boolean => /^\S+\.md$/i.test(text.trim())
const isBridgeLine = ({key}: Leaf): boolean => /^<paragraph >@\S*AGENTS\.md<\/>$/i.test(key)

/** A merge may join two lists, and a title that named CLAUDE.md now names AGENTS.md. */
function placeOf({key, nesting, node}: Leaf): string {
  return `${nesting.length} ${node.type === 'heading' ? key.replace(/CLAUDE\.md/gi, 'AGENTS.md').toLowerCase() : key}`
}

/** Two merged files may order their sections differently, so there only the order within a section counts. */
function outOfOrder(own: Leaf[], before: Map<string, Leaf[]>, after: Map<string, Leaf[]>, isMerge: boolean): Leaf[] {
  const lastLine = new Map<string, number>()
  return own.filter((leaf, at) => {
    if (isMerge && (leaf.node.type === 'html' ? own[at + 1] : leaf)?.node.type === 'heading') lastLine.clear()
    const [now, another] = after.get(placeOf(leaf)) ?? []
    if (!now || another || leaf.isDefinition || before.get(placeOf(leaf))?.length !== 1) return false
    const isEarly = now.line < (lastLine.get(now.path) ?? 0)
    lastLine.set(now.path, now.line)
    return isEarly
  })
}

/** Checks that the bridge's files hold what the files before it did, and nothing else. Shared text may be there once. */
export function verifyBridge(before: Side, bridged: Side, from: string[], to: string[]): Note[] {
  const files = from
    .filter((path) => !isPath(before.textAt(path)))
    .map((path) => leavesOf(before, path).filter((leaf) => !isBridgeLine(leaf)))
  const written = to.flatMap((path) => leavesOf(bridged, path)).filter((leaf) => !isBridgeLine(leaf))
  const [was, is] = [groupBy(files.flat(), placeOf), groupBy(written, placeOf)]
  const fault =
    (message: string) =>
    ({path, line}: Leaf): Note => ({file: path, line, message})
  const isLinked = (leaf: Leaf): boolean =>
    (was.get(placeOf(leaf)) ?? []).some((twin) => is.get(placeOf(leaf))?.some((now) => keepsLinks(twin, now)))
  return [
    ...files
      .flatMap((own) => [...groupBy(own, placeOf)].flatMap(([place, twins]) => twins[is.get(place)?.length ?? 0] ?? []))
      .map(fault('this text would be lost or altered')),
    ...written
      .filter((leaf) => !was.has(placeOf(leaf)))
      .map(fault('this text is in neither of the files that the bridge joins')),
    ...files
      .flat()
      .filter((leaf) => leaf.links.length > 0 && !isLinked(leaf))
      .map(fault('a link in this text would no longer lead where it does')),
    ...files.flatMap((own) => outOfOrder(own, was, is, files.length > 1)).map(fault('this text would be out of order'))
  ]
}
