import type {Nodes} from 'mdast'
import type {Link} from './links.js'
import {getLine, getSpan, walk} from './markdown.js'

/** Every `@path` that Claude Code would try to import: after white space, outside code and HTML. Spans omit the `@`. */
export function findImportLinks(node: Nodes, text: string): Link[] {
  const imports: Link[] = []
  walk(node, (inner) => {
    if (inner.type !== 'text' || !inner.value.includes('@')) return
    const {start, end} = getSpan(inner)
    let line = getLine(inner)
    for (const match of text.slice(start, end).matchAll(/\n|(?<=^|\s)@((?:[\p{L}\p{N}._~/-])(?:\\ |[^\s\\])*)/gu)) {
      if (!match[1]) line++
      const target = /^.*[^.,;:!?)\]]/s.exec(match[1] ?? '')?.[0]
      const from = start + match.index + 1
      if (target) imports.push({start: from, end: from + target.length, target, line})
    }
  })
  return imports
}

/** The file that an import names. */
export function importedFile(target: string): string {
  return target.replace(/#.*/s, '').replaceAll('\\ ', ' ')
}

/** Whether the author meant a file, even if there is none: `@alice` and `@types/node` are not imports. */
export function looksLikeFile(target: string): boolean {
  return /^(?:\.{1,2}|~)\/|\.(?:mdc?|mdx|txt)$/i.test(importedFile(target))
}
