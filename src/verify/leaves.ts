import type {Nodes} from 'mdast'
import {lineOf, spanOf, walk} from '../document/markdown.js'
import {definedUrls, linkDestination, urlsIn, type Side} from './links.js'
import {keyOf} from './words.js'

/** A paragraph, heading, table row, code block, HTML block or definition, by what it says and where it stands. */
export interface Leaf {
  key: string
  /** The quotes and list items around it, from the outside in, with the number or bullet of each item that it starts. */
  nesting: string[]
  /** Where its links lead, in order. */
  links: string[]
  node: Nodes
  path: string
  line: number
  /** The offset of its last character. */
  last: number
  /** A definition or a footnote's text, which has no place in the order of the rest. */
  isDefinition: boolean
  /** Among the rules that a root repeats first. */
  isRuleCopy: boolean
}

const leafType = /^(?:paragraph|heading|tableRow|code|html|definition|yaml)$/

export function leavesOf(side: Side, path: string): Leaf[] {
  const [tree, text] = [side.treeAt(path), side.textAt(path)]
  const defined = definedUrls(tree)
  const leaves: Leaf[] = []
  const started = new Set<Nodes>()
  const markOf = (parent: Nodes): string[] => {
    if (parent.type !== 'listItem') return parent.type === 'blockquote' ? ['>'] : []
    if (started.has(parent)) return [' ']
    started.add(parent)
    const {start} = spanOf(parent)
    return [/^\s*(\d+)/.exec(text.slice(start, start + 12))?.[1] ?? '-']
  }
  let isRuleCopy = false
  walk(tree, (node, parents) => {
    if (!leafType.test(node.type)) return true
    if (node.type === 'html' && /^<!-- \/?skillshift:rules -->/.test(node.value)) isRuleCopy = !node.value.includes('/')
    const key = keyOf(node, side.unimported)
    if (!key) return false
    let last = spanOf(node).end - 1
    while (last > 0 && /\s/.test(text[last] ?? '')) last--
    leaves.push({
      key,
      nesting: parents.flatMap(markOf),
      links: urlsIn(node, defined).flatMap((url) => linkDestination(side, path, url) ?? []),
      node,
      path,
      line: lineOf(node),
      last,
      isDefinition: node.type === 'definition' || parents.some(({type}) => type === 'footnoteDefinition'),
      isRuleCopy
    })
    return false
  })
  return leaves
}

/** A link that led nowhere may come to life, and a section's name may become a link, so there can be more than before. */
export function keepsLinks(was: Leaf, is: Leaf): boolean {
  let from = 0
  return was.links.every((link) => (from = is.links.indexOf(link, from) + 1) > 0)
}
