import type {Nodes} from 'mdast'
import {getLine, getSpan, walk, type Span} from './markdown.js'

/** The destination of a link, an image, a definition or an HTML attribute, as it is written. */
export interface Link extends Span {
  target: string
  line: number
}

function findDestination(text: string, from: number): Span {
  let start = from
  while (/\s/.test(text[start] ?? '')) start++
  if (text[start] === '<') return {start: start + 1, end: text.indexOf('>', start)}
  let end = start
  for (let depth = 0; end < text.length && !/\s/.test(text[end] as string); end++) {
    if (text[end] === '\\') end++
    else if (text[end] === '(') depth++
    else if (text[end] === ')' && --depth < 0) break
  }
  return {start, end}
}

function findDestinations(node: Nodes, text: string): Span[] {
  const {start, end} = getSpan(node)
  if (node.type === 'html') {
    return [...text.slice(start, end).matchAll(/(\s(?:href|src)=["'])([^"'\s]+)/g)].map((match) => {
      const from = start + match.index + (match[1] as string).length
      return {start: from, end: from + (match[2] as string).length}
    })
  }
  if (node.type === 'definition') return [findDestination(text, text.indexOf(']:', start) + 2)]
  if (node.type === 'image') return [findDestination(text, text.lastIndexOf('](', end - 1) + 2)]
  if (node.type !== 'link' || text[start] !== '[') return []
  const last = node.children.at(-1)
  return [findDestination(text, text.indexOf('](', last ? getSpan(last).end : start) + 2)]
}

/** As in `[text](url)`, which shows what a link looks like. */
export const placeholderTarget = /^(?:url|uri|link|href|path|target|address|\.{3}|…)$/i

/** The links below a node that lead to a file of the project or to an anchor. */
export function findLocalLinks(node: Nodes, text: string): Link[] {
  const links: Link[] = []
  walk(node, (inner) => {
    for (const span of findDestinations(inner, text)) {
      const target = text.slice(span.start, span.end)
      if (target && !placeholderTarget.test(target) && !/^(?:[a-z][a-z\d+.-]*:|[/~${<]|www\.)/i.test(target))
        links.push({...span, target, line: getLine(inner)})
    }
  })
  return links
}

function decode(text: string): string {
  const unescaped = text.replace(/\\([^\w\s])/g, '$1')
  try {
    return decodeURIComponent(unescaped)
  } catch {
    return unescaped
  }
}

/** A target's file and anchor, decoded. Either may be empty. */
export function splitTarget(target: string): {file: string; anchor: string} {
  const [, file = '', anchor = ''] = /^([^#?]*)[^#]*#?(.*)/s.exec(target) ?? []
  return {file: decode(file), anchor: decode(anchor)}
}

/** The `id` and `name` attributes in the HTML below a node. */
export function findHtmlAnchors(node: Nodes): string[] {
  const anchors: string[] = []
  walk(node, (inner) => {
    if (inner.type === 'html') anchors.push(...(inner.value.match(/(?<=\s(?:id|name)=["'])[^"']+/g) ?? []))
  })
  return anchors
}
