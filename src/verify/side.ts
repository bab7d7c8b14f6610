import {normalize} from '../document/endings.js'
import {parseMarkdown} from '../document/markdown.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
import type {Side} from './links.js'
import {parseWhole} from './parse.js'

export function sideOf(
  snapshot: Snapshot,
  rewritten: ReadonlySet<string>,
  isWhole: boolean,
  unimported: string[] = []
): Side {
  const {cache} = snapshot
  const textAt = (path: string): string => normalize(fileAt(snapshot, path)?.text ?? '')
  const treeAt: Side['treeAt'] = (path) =>
    isWhole ? cache.get(parseWhole, textAt(path)) : parseMarkdown(textAt(path), cache)
  return {textAt, treeAt, rewritten, unimported, cache}
}
