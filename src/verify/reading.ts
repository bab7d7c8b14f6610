import {toString} from 'mdast-util-to-string'
import {fillingOf} from '../document/phrases.js'
import {proseOf} from '../document/sentences.js'
import {wordsOf} from '../document/titles.js'
import type {Move} from '../plan/resolved.js'
import {folderOf, isWithin} from '../workspace/paths.js'
import {leavesOf, type Leaf} from './leaves.js'
import type {Side} from './links.js'

/** A leaf as an agent meets it. `program` is the text of the script that it says to run. */
export interface ReadLeaf extends Leaf {
  program?: string
}

/** What is new in a skill as the agent reads it, with each reference file where it is pointed to. `files` gains those that are reached. */
export function readingOf(after: Side, move: Move, files: Set<string>): ReadLeaf[] {
  const {readNow, readPages} = move.source.phrases
  const calls = new Map(move.scripts.map((script) => [script.sentence, script]))
  const follow = (leaf: Leaf): ReadLeaf[] => {
    if (leaf.node.type !== 'paragraph') return [leaf]
    const prose = proseOf(leaf.node)
    const script = calls.get(prose)
    for (const {path} of script?.files ?? []) files.add(path)
    if (script) return 'decision' in script.logic ? [] : [{...leaf, program: after.textAt(script.files[0]?.path ?? '')}]
    if (prose === readPages) return []
    const [target = '', another] = leaf.links
    if (
      another ||
      !after.rewritten.has(target) ||
      !isWithin(`${folderOf(move.path)}/references`, target) ||
      files.has(target)
    )
      return [leaf]
    const inner = leavesOf(after, target)
    const isPointer = target.endsWith(`/${fillingOf(readNow, prose)}`)
    const title = wordsOf(`${toString(inner.find(({node}) => node.type === 'heading')?.node)} ${target}`)
    if (!isPointer && !wordsOf(prose).every((word) => title.includes(word))) return [leaf]
    files.add(target)
    return inner.flatMap((one) =>
      follow(isPointer && !one.isDefinition ? {...one, nesting: [...leaf.nesting, ...one.nesting]} : one)
    )
  }
  files.add(move.path)
  return leavesOf(after, move.path)
    .filter(({node, last}) => node.type !== 'yaml' && last >= (move.host?.file.document.text.length ?? 0))
    .flatMap(follow)
}
