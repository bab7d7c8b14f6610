import type {Nodes} from 'mdast'
import {lineOf, walk} from '../document/markdown.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {destinationOf, treeAt, urlsIn} from './links.js'
import {keyOf} from './words.js'

/** A paragraph, heading, table row, code block, HTML block or definition, by what it says. */
export interface Leaf {
  /** Equal for two leaves whose words differ only as promise 1 allows. */
  key: string
  line: number
  node: Nodes
  /** Inside the list of lifted rules or the index. */
  isGenerated: boolean
  /** A footnote has no place in the order of the text. */
  isInFootnote: boolean
  /** Where its links lead, in order. */
  links: string[]
}

const leafType = /^(?:paragraph|heading|tableRow|code|html|definition|yaml)$/

export function leavesOf(snapshot: Snapshot, path: string, rewritten: ReadonlySet<string>): Leaf[] {
  const tree = treeAt(snapshot, path)
  const leaves: Leaf[] = []
  let isGenerated = false
  walk(tree, (node, parents) => {
    if (node.type === 'html' && /^<!-- \/?skillshift:(?:index|guardrails)/.test(node.value))
      isGenerated = !node.value.includes('/')
    if (!leafType.test(node.type)) return true
    const key = keyOf(node)
    const links = urlsIn(node, tree).flatMap((url) => destinationOf(snapshot, path, url, rewritten) ?? [])
    const isInFootnote = parents.some(({type}) => type === 'footnoteDefinition')
    if (key) leaves.push({key, line: lineOf(node), node, isGenerated, isInFootnote, links})
    return false
  })
  return leaves
}
