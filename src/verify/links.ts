import Slugger from 'github-slugger'
import type {Nodes, Root} from 'mdast'
import {toString} from 'mdast-util-to-string'
import {memoize} from '../collections.js'
import {normalize} from '../document/endings.js'
import {parseMarkdown, walk} from '../document/markdown.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'
import {htmlTarget} from './words.js'

export function treeAt(snapshot: Snapshot, path: string): Root {
  return parseMarkdown(normalize(fileAt(snapshot, path)?.text ?? ''))
}

/** Each anchor of a file, with what it marks. */
const anchorsOf = memoize((tree: Root): Map<string, string> => {
  const slugger = new Slugger()
  const anchors = new Map<string, string>()
  walk(tree, (node) => {
    const title = node.type === 'heading' ? toString(node, {includeHtml: false}) : undefined
    if (title !== undefined) anchors.set(slugger.slug(title), new Slugger().slug(title))
    const ids = node.type === 'html' ? node.value.match(/(?<=\s(?:id|name)=["'])[^"']+/g) : undefined
    for (const id of ids ?? []) anchors.set(id.toLowerCase(), id)
  })
  return anchors
})

/** The first definition of a label wins. */
const definitionsOf = memoize((tree: Root): Map<string, string> => {
  const urls = new Map<string, string>()
  walk(tree, (node) => {
    if (node.type === 'definition' && !urls.has(node.identifier)) urls.set(node.identifier, node.url)
    return node.type !== 'paragraph' && node.type !== 'table'
  })
  return urls
})

/** The targets, as written, of the links and images below a node of this tree. */
export function urlsIn(node: Nodes, tree: Root): string[] {
  const urls: string[] = []
  walk(node, (inner) => {
    if (inner.type === 'html') urls.push(...(inner.value.match(htmlTarget) ?? []))
    else if ('url' in inner) urls.push(inner.url)
    else if ('referenceType' in inner) urls.push(definitionsOf(tree).get(inner.identifier) ?? '')
  })
  return urls
}

function decoded(url: string): string {
  try {
    return decodeURIComponent(url)
  } catch {
    return url
  }
}

/**
 * Where a link in a file leads, in a form that survives a move; undefined for an anchor that is not there.
 * `rewritten` are the files among which text may have moved, so that an anchor in one stands for that in any.
 */
export function destinationOf(
  snapshot: Snapshot,
  path: string,
  url: string,
  rewritten: ReadonlySet<string>
): string | undefined {
  if (/^(?:[a-z][a-z\d+.-]*:|[/~${<]|www\.|#?$)/i.test(url)) return url
  const [, file = '', fragment = ''] = /^([^#?]*)[^#]*#?(.*)/s.exec(url) ?? []
  const target = file ? join(folderOf(path), decoded(file)) : path
  const anchor = decoded(fragment).toLowerCase()
  if (!anchor) return file ? target : url
  if (!rewritten.has(target)) return `${target}#${anchor}`
  const marked = anchorsOf(treeAt(snapshot, target)).get(anchor)
  return marked === undefined ? undefined : `#${marked}`
}
