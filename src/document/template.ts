import type {Fragment} from './fragments.js'
import {getSpan, walk, type Span} from './markdown.js'

/** Text that Claude Code would substitute or run when it loads a skill. */
export interface Hazard extends Span {
  /** In prose, where a backslash in front disarms it and every Markdown reader drops the backslash. */
  escapable: boolean
}

const templated = /\$(?:\d|ARGUMENTS|\{CLAUDE_)|(?<=^|\s)!`|(?<=```|~~~)!/g

export function templateHazards({node, text, start}: Pick<Fragment, 'node' | 'text' | 'start'>): Hazard[] {
  const matches = [...text.matchAll(templated)]
  if (matches.length === 0) return []
  const isProse = new Uint8Array(text.length)
  walk(node, (inner) => {
    const span = getSpan(inner)
    if (inner.type === 'text') isProse.fill(1, span.start - start, span.end - start)
    // An escape would change an autolink's address, or the label by which a reference finds its definition.
    return inner.type === 'link'
      ? text[span.start - start] === '['
      : inner.type !== 'linkReference' || inner.referenceType === 'full'
  })
  return matches.flatMap(({0: found, index}) => {
    const backslashes = /\\*$/.exec(text.slice(Math.max(0, index - 2), index))?.[0].length
    const inProse = isProse[index] === 1 && !found.includes('{')
    if (inProse && backslashes === 1) return []
    return [{start: start + index, end: start + index + found.length, escapable: inProse && !backslashes}]
  })
}

/** A variable or a tag of the engine that fills in a bot's prompt: Jinja, Handlebars, EJS, JavaScript or Python. */
export const templateSyntax =
  /\{\{.+?\}\}|\{#[-\s].*?#\}|\{%.+?%\}|<%.+?%>|\$\{[\w.]+\}|\{[a-z_][\w.]*\}|%\(\w+\)[sd]/is

/** The names that a template gives itself, which a page that is rendered alone would not know. */
export function listDefinedNames({text}: {text: string}): string[] {
  const definitions = text.matchAll(
    /\{%[-+]?\s*(?:(?:set|assign|capture|macro)|(?:import|from)\b[^%]*(?:as|import))\s+(\w+)/g
  )
  return [...definitions].map(([, name]) => name as string)
}
