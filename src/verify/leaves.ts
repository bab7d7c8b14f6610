import Slugger from 'github-slugger'
import type {Nodes, Root} from 'mdast'
import {toString} from 'mdast-util-to-string'
import {memoize} from '../collections.js'
import {normalize} from '../document/endings.js'
import {lineOf, parseMarkdown, walk} from '../document/markdown.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'

/** A paragraph, heading, table row, code block, HTML block or definition, by what it says. */
export interface Leaf {
  /** Equal for two leaves that differ only as promise 1 allows. */
  key: string
  line: number
  node: Nodes
  /** Inside the list of lifted rules or the index. */
  isGenerated: boolean
  /** A footnote has no place in the order of the text. */
  isInFootnote: boolean
  /** The project's paths that its links lead to, each with its anchor if it has one. */
  links: string[]
}

export function treeAt(snapshot: Snapshot, path: string): Root {
  return parseMarkdown(normalize(fileAt(snapshot, path)?.text ?? ''))
}

/** Each anchor of a file, with what it marks. */
export const anchorsOf = memoize((tree: Root): Map<string, string> => {
  const slugger = new Slugger()
  const anchors = new Map<string, string>()
  walk(tree, (node) => {
    const title = node.type === 'heading' ? toString(node, {includeHtml: false}) : undefined
    if (title !== undefined) anchors.set(slugger.slug(title), new Slugger().slug(title))
    for (const id of (node.type === 'html' && node.value.match(/(?<=\s(?:id|name)=["'])[^"']+/g)) || [])
      anchors.set(id.toLowerCase(), id)
  })
  return anchors
})

export function codeKey(code: string): string {
  return `code ${code
    .replace(/^#!.*\n/, '')
    .replace(/^[ \t\u00a0]+|[ \t]+$/gm, '')
    .replaceAll('\u00a0', ' ')
    .trim()}`
}

function decoded(url: string): string {
  try {
    return decodeURIComponent(url)
  } catch {
    return url
  }
}

/** An import may be rebased or, once it has an index line, taken out; that its file still loads is checked apart. */
function withoutImports(text: string): string {
  return text.replace(/^@\S+[ \t]*$/gm, '').replace(/(?<=^|\s)@?(?:\.{1,2}\/|\.claude\/)*(?=\S)/g, '')
}

const marker = /<!--\s*\/?skillshift:[^>]*-->/gi

/** `rewritten` are the files among which text may have moved, so that an anchor in one stands for that in any. */
export function leavesOf(snapshot: Snapshot, path: string, rewritten: ReadonlySet<string>): Leaf[] {
  const tree = treeAt(snapshot, path)
  const definitions = new Map<string, string>()
  walk(tree, (node) => {
    if (node.type === 'definition' && !definitions.has(node.identifier)) definitions.set(node.identifier, node.url)
    return node.type !== 'paragraph' && node.type !== 'table'
  })
  let links: string[] = []
  const destination = (url: string): string => {
    if (/^(?:[a-z][a-z\d+.-]*:|[/~${<]|www\.|$)/i.test(url)) return url
    const [, file = '', fragment = ''] = /^([^#?]*)[^#]*#?(.*)/s.exec(url) ?? []
    const [target, anchor] = [file ? join(folderOf(path), decoded(file)) : path, decoded(fragment).toLowerCase()]
    links.push(anchor ? `${target}#${anchor}` : target)
    if (!anchor || !rewritten.has(target)) return file ? `${target}#${anchor}` : url
    return `#${anchorsOf(treeAt(snapshot, target)).get(anchor) ?? anchor}`
  }
  const say = (node: Nodes): string => {
    if (node.type === 'text') return /[@/]/.test(node.value) ? withoutImports(node.value) : node.value
    if (node.type === 'html')
      return node.value.replace(marker, '').replace(/(?<=\s(?:href|src)=["'])[^"'\s]+/g, destination)
    if (node.type === 'inlineCode') return `\`${node.value}\``
    if (node.type === 'break') return ' '
    const url =
      'url' in node
        ? node.url
        : node.type.endsWith('Reference') && 'identifier' in node
          ? definitions.get(node.identifier)
          : undefined
    const label =
      node.type === 'definition' || node.type === 'footnoteReference' ? node.identifier : 'alt' in node ? node.alt : ''
    const inner = 'children' in node ? node.children.map(say).join('') : ''
    return `<${node.type} ${label}${url === undefined ? '' : destination(url)}${'title' in node ? (node.title ?? '') : ''}>${inner}</>`
  }
  const leaves: Leaf[] = []
  let isGenerated = false
  walk(tree, (node, parents) => {
    if (node.type === 'html' && /^<!-- \/?skillshift:(?:index|guardrails)/.test(node.value))
      isGenerated = !node.value.includes('/')
    if (!/^(?:paragraph|heading|tableRow|code|html|definition|yaml)$/.test(node.type)) return true
    links = []
    const said =
      node.type === 'code' ? codeKey(node.value) : (node.type === 'yaml' ? node.value : say(node)).replace(/\s+/g, ' ')
    const key =
      node.type === 'code'
        ? said
        : said
            .replace(/> /, '>')
            .replace(/ ?<\/>$/, '')
            .trim()
    if (key && key !== '<paragraph >')
      leaves.push({
        key,
        line: lineOf(node),
        node,
        isGenerated,
        isInFootnote: parents.some(({type}) => type === 'footnoteDefinition'),
        links
      })
    return false
  })
  return leaves
}
