import type {Nodes} from 'mdast'
import {walk} from '../document/markdown.js'

export function makeWordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/))
}

/** Gives a node's text on one line. `codeMark` goes around inline code. */
export function toPlainText(node: Nodes, codeMark = ''): string {
  let text = ''
  walk(node, (child) => {
    if (child.type === 'inlineCode') text += codeMark + child.value + codeMark
    else if (child.type === 'break' || (child.type === 'html' && /^<br\b/i.test(child.value))) text += ' '
    else if ('value' in child) text += child.value
  })
  return text.replace(/\s+/g, ' ').trim()
}
