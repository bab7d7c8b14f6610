import type {Nodes} from 'mdast'
import {lineOf, spanOf, walk, type Span} from './markdown.js'

/** The destination of a link, an image, a definition or an HTML attribute, as it is written. */
export interface Link extends Span {
  target: string
  line: number
}

function destinationAt(text: string, from: number): Span {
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

function destinationsOf(node: Nodes, text: string): Span[] {
  const {start, end} = spanOf(node)
  if (node.type === 'html') {
    return [...text.slice(start, end).matchAll(/(\s(?:href|src)=["'])([^"'\s]+)/g)].map((match) => {
      const from = start + match.index + (match[1] as string).length
      return {start: from, end: from + (match[2] as string).length}
    })
  }
  if (node.type === 'definition') return [destinationAt(text, text.indexOf(']:', start) + 2)]
  if (node.type === 'image') return [destinationAt(text, text.lastIndexOf('](', end - 1) + 2)]
  if (node.type !== 'link' || text[start] !== '[') return []
  const last = node.children.at(-1)
  return [destinationAt(text, text.indexOf('](', last ? spanOf(last).end : start) + 2)]
}

/** As in `[text](url)`, which shows what a link looks like. */
export const placeholderTarget = /^(?:url|uri|link|href|path|target|address|\.{3}|…)$/i

/** The links below a node that lead to a file of the project or to an anchor. */
export function localLinksIn(node: Nodes, text: string): Link[] {
  const links: Link[] = []
  walk(node, (inner) => {
    for (const span of destinationsOf(inner, text)) {
      const target = text.slice(span.start, span.end)
      if (target && !placeholderTarget.test(target) && !/^(?:[a-z][a-z\d+.-]*:|[/~${<]|www\.)/i.test(target))
        links.push({...span, target, line: lineOf(inner)})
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
export function partsOf(target: string): {file: string; anchor: string} {
  const [, file = '', anchor = ''] = /^([^#?]*)[^#]*#?(.*)/s.exec(target) ?? []
  return {file: decode(file), anchor: decode(anchor)}
}

/** The `id` and `name` attributes in the HTML below a node. */
export function htmlAnchorsIn(node: Nodes): string[] {
  const anchors: string[] = []
  walk(node, (inner) => {
    if (inner.type === 'html') anchors.push(...(inner.value.match(/(?<=\s(?:id|name)=["'])[^"']+/g) ?? []))
  })
  return anchors
}
