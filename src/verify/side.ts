import {normalize} from '../document/endings.js'
import {parseInChunks} from '../document/markdown.js'
import {parseWhole} from '../document/whole.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
import type {Side} from './links.js'

export function sideOf(
  snapshot: Snapshot,
  rewritten: ReadonlySet<string>,
  isWhole: boolean,
  unimported: string[] = []
): Side {
  const {cache} = snapshot
  const textAt = (path: string): string => cache.get(normalize, fileAt(snapshot, path)?.text ?? '')
  const treeAt: Side['treeAt'] = (path) => cache.get(isWhole ? parseWhole : parseInChunks, textAt(path))
  return {textAt, treeAt, rewritten, unimported, cache}
}
