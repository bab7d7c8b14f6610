import type {Nodes} from 'mdast'
import {walk} from '../document/markdown.js'
import {folderOf, isWithin, join} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
import {leavesOf, type Leaf} from './leaves.js'
import {codeKey} from './words.js'

function codeIn(node: Nodes): string[] {
  const values: string[] = []
  walk(node, (inner) => void (inner.type === 'inlineCode' && values.push(inner.value)))
  return values
}

/** The real files that an index names. */
export function indexedFiles(snapshot: Snapshot, folder: string, alwaysOn: Leaf[]): Set<string> {
  const named = alwaysOn.filter(({isGenerated}) => isGenerated).flatMap(({node}) => codeIn(node))
  return new Set(named.flatMap((path) => fileAt(snapshot, join(folder, path))?.path ?? []))
}

/** A skill as the agent reads it: each reference file and script where SKILL.md first points to it. */
export function readingOf(snapshot: Snapshot, path: string, rewritten: ReadonlySet<string>): Leaf[] {
  const home = folderOf(path)
  const seen = new Set([path])
  const follow = (leaf: Leaf): Leaf[] => {
    const scripts = codeIn(leaf.node).flatMap(
      (command) => /\/(scripts\/[\w.-]+)/.exec(command.slice(command.lastIndexOf('/scripts/')))?.[1] ?? []
    )
    const targets = [...leaf.links, ...scripts.map((script) => join(home, script))]
    const pointed = targets.filter(
      (target) => rewritten.has(target) && isWithin(home, target) && !seen.has(target) && seen.add(target)
    )
    const read = (target: string): Leaf[] =>
      target.endsWith('.md')
        ? leavesOf(snapshot, target, rewritten).flatMap(follow)
        : [{...leaf, links: [], key: codeKey(fileAt(snapshot, target)?.text ?? '')}]
    return [leaf, ...pointed.flatMap(read)]
  }
  return leavesOf(snapshot, path, rewritten).flatMap(follow)
}
