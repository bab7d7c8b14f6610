import Slugger from 'github-slugger'
import type {Nodes, Root} from 'mdast'
import {toString} from 'mdast-util-to-string'
import type {Cache} from '../cache.js'
import {placeholderTarget} from '../document/links.js'
import {walk} from '../document/markdown.js'
import {folderOf, join} from '../workspace/paths.js'
import {htmlTarget} from './words.js'

/** Each anchor of a file, with what it marks. */
function anchorsOf(tree: Root): Map<string, string> {
  const slugger = new Slugger()
  const anchors = new Map<string, string>()
  walk(tree, (node) => {
    const title = node.type === 'heading' ? toString(node, {includeHtml: false}) : undefined
    if (title !== undefined) anchors.set(slugger.slug(title), new Slugger().slug(title))
    const ids = node.type === 'html' ? node.value.match(/(?<=\s(?:id|name)=["'])[^"']+/g) : undefined
    for (const id of ids ?? []) anchors.set(id.toLowerCase(), id)
  })
  return anchors
}

/** The first definition of a label wins. */
export function definedUrls(tree: Root): Map<string, string> {
  const urls = new Map<string, string>()
  walk(tree, (node) => {
    if (node.type === 'definition' && !urls.has(node.identifier)) urls.set(node.identifier, node.url)
    return node.type !== 'paragraph' && node.type !== 'table'
  })
  return urls
}

/** The project on one side of a change, as the verifier reads it. */
export interface Side {
  treeAt(path: string): Root
  textAt(path: string): string
  /** The files among which text may have moved, so that an anchor in one stands for that in any. */
  rewritten: ReadonlySet<string>
  /** The imports, as written, that give way to an index line. */
  unimported: string[]
  cache: Cache
}

/** The targets, as written, of the links and images below a node, and its footnotes. */
export function urlsIn(node: Nodes, defined: ReadonlyMap<string, string>): string[] {
  const urls: string[] = []
  walk(node, (inner) => {
    if (inner.type === 'html') urls.push(...(inner.value.match(htmlTarget) ?? []))
    else if ('url' in inner) urls.push(inner.url)
    else if ('referenceType' in inner) urls.push(defined.get(inner.identifier) ?? '')
    else if (inner.type === 'footnoteReference') urls.push(`footnote:${inner.identifier}`)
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

/** Where a link in a file leads, in a form that survives a move; undefined for an anchor that is not there. */
export function linkDestination({treeAt, rewritten, cache}: Side, path: string, url: string): string | undefined {
  if (placeholderTarget.test(url) || /^(?:[a-z][a-z\d+.-]*:|[/~${<]|www\.|#?$)/i.test(url)) return url
  const [, file = '', fragment = ''] = /^([^#?]*)[^#]*#?(.*)/s.exec(url) ?? []
  const target = file ? join(folderOf(path), decoded(file)) : path
  const anchor = decoded(fragment).toLowerCase()
  if (!anchor) return file ? target : url
  if (!rewritten.has(target)) return `${target}#${anchor}`
  const marked = cache.get(anchorsOf, treeAt(target)).get(anchor)
  return marked === undefined ? undefined : `#${marked}`
}
