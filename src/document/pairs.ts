import type {RootContent} from 'mdast'
import {isCustomTag} from './lenient.js'
import {getSpan} from './markdown.js'

/** Two top-level nodes, by index, that open and close something. */
export interface Pair {
  name: string
  /**
   * `generated` text is ours, a `region` is another tool's, and a `template` is a condition or loop of a template
   * engine. An `example` quotes Markdown, a `tag` of XML gives its text a subject, and a `wrapper` only surrounds it.
   */
  kind: 'generated' | 'region' | 'template' | 'example' | 'tag' | 'wrapper'
  open: number
  close: number
}

interface End {
  name: string
  kind: Pair['kind']
  side: 'open' | 'close' | 'either'
}

const sideWord = /(?<![a-z])(?:(start|begin)|end|stop)(?![a-z])/i
export const quotingTag = /^(?:details|table|blockquote)$|example|sample|template|output|response|transcript/i
/** Generators put their name in the tag whose content they rewrite, as Laravel Boost and claude-mem do. */
const generatorTag = /^\w+-\w+-(?:guidelines|context)$|^skills_system$|generated|managed/i

function commentEnd(comment: string): End | undefined {
  const text = comment.trim().toLowerCase().slice(0, 200)
  const ours = /^(\/?)skillshift:(guardrails|rules|index)$/.exec(text)
  if (ours) return {name: ours[2] as string, kind: 'generated', side: ours[1] ? 'close' : 'open'}
  if (text.startsWith('skillshift')) return undefined
  const lint =
    /^(markdownlint|textlint|vale|cspell|prettier-ignore)[ :-]+(?:(disable|off|start)|enable|on|end)(?:\s|$)/.exec(text)
  if (lint) return {name: lint[1] as string, kind: 'wrapper', side: lint[2] ? 'open' : 'close'}
  const side = sideWord.exec(text)
  // Tools add a version or a warning to one end only, so the first word alone names the region.
  const name = /[\p{L}\p{N}]+/u.exec(text.replace(sideWord, ' ').replace(/\b(?:of|the)\b/g, ' '))?.[0] ?? ''
  // Generators such as Spec Kit mark the part that they leave to people.
  const kind = /^(?:manual|custom|user)$/.test(name) ? 'wrapper' : 'region'
  if (text.startsWith('/')) return {name, kind, side: 'close'}
  return {name, kind, side: side ? (side[1] ? 'open' : 'close') : 'either'}
}

function classifyTag(tag: string): Pair['kind'] {
  if (generatorTag.test(tag)) return 'region'
  if (quotingTag.test(tag)) return 'example'
  return isCustomTag(`<${tag}>`) ? 'tag' : 'wrapper'
}

/** The ends of a template's conditions, loops and comments. Each pattern's group is the end that closes. */
const templateEnds = Object.entries({
  jinja: /\{%[-+]?\s*(end)?(?:if|for|unless|case|block|macro|with|raw|comment|capture|filter|call)\b/g,
  jinjaComment: /\{#[-\s]|(#\})/g,
  handlebars: /\{\{[-~]?\s*(?:(\/\w|end\b)|[#^]\w|(?:if|range|with)\s)/g,
  handlebarsComment: /\{\{!--|(--\}\})/g,
  // EJS and ERB. An `else` is neither end.
  ejs: /<%[-_]?\s*(?:(\}[\s);]*|end\s*)|(?:if|unless|case)\b[^%]*|[^\s}=#%][^%]*(?:\{|\bdo\b[^%]*)\s*)[-_]?%>/g
})

function findTemplateEnds(node: RootContent, text: string): End[] {
  const {start, end} = getSpan(node)
  const source = node.type === 'code' ? '' : text.slice(start, end)
  if (!/[{}%]/.test(source)) return []
  const prose = source.replace(/`[^`\n]*`/g, '')
  return templateEnds.flatMap(([name, pattern]) =>
    [...prose.matchAll(pattern)].map((match): End => ({name, kind: 'template', side: match[1] ? 'close' : 'open'}))
  )
}

function findEnds(html: string): End[] {
  return [...html.matchAll(/<!--(.*?)(?:-->|$)|<(\/?)([a-z][\w:.-]*)(?:\s[^<>]*)?(?<!\/)>/gis)].flatMap(
    ([, comment, slash, tag]): End[] | End => {
      if (!tag) return commentEnd(comment ?? '') ?? []
      return {name: `<${tag}>`, kind: classifyTag(tag), side: slash ? 'close' : 'open'}
    }
  )
}

export const conflictName = 'merge conflict'

/** A committed merge conflict stays whole, or each of its sides would become an instruction. */
function findConflicts(nodes: readonly RootContent[], text: string): Pair[] {
  const nodeAt = (offset: number): number => nodes.findIndex((node) => getSpan(node).end > offset)
  const conflicts = text.includes('>>>>>>>') ? [...text.matchAll(/^<{7}(?: |$)[^]*?^>{7}(?= |$)/gm)] : []
  return conflicts
    .map(({0: all, index}): Pair => ({
      name: conflictName,
      kind: 'region',
      open: nodeAt(index),
      close: nodeAt(index + all.length - 1)
    }))
    .filter(({open, close}) => open < close || nodes[open]?.type !== 'code')
}

export function findPairs(nodes: readonly RootContent[], text: string): Pair[] {
  const pairs = findConflicts(nodes, text)
  const waiting = new Map<string, {at: number; side: End['side']}[]>()
  nodes.forEach((node, at) => {
    const last = node.type === 'paragraph' ? node.children.at(-1) : node
    const ends = [...(last?.type === 'html' ? findEnds(last.value) : []), ...findTemplateEnds(node, text)]
    for (const {name, kind, side} of ends) {
      const key = `${kind} ${name}`
      const stack = waiting.get(key) ?? []
      waiting.set(key, stack)
      // A remark inside a region may start with the region's name, but does not open it again.
      if (side === 'open' || (side === 'either' && stack.length === 0)) stack.push({at, side})
      if (side === 'open' && stack[0]?.side === 'either') stack.shift()
      const open = side === 'close' ? stack.pop() : undefined
      if (open && open.at < at) pairs.push({name, kind, open: open.at, close: at})
    }
  })
  return pairs.sort((a, b) => a.open - b.open)
}
