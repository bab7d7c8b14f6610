import type {Nodes} from 'mdast'
import {lintMarker} from '../document/blocks.js'

export const htmlTarget = /(?<=\s(?:href|src)=["'])[^"'\s]+/g

/** An import may be rebased or, once it has an index line, taken out; that its file still loads is checked apart. */
function withoutImports(text: string, unimported: string[]): string {
  const left = unimported.reduce((rest, target) => rest.replaceAll(`@${target}`, '').replaceAll(target, ''), text)
  return left.replace(/(?<=^|\s)@(?:\.{1,2}\/|\.claude\/)+/g, '@')
}

/** A reference reads as it is written, since it is plain text until a merged file defines its label. */
function markupOf(node: Nodes, unimported: string[]): string {
  const inner =
    'children' in node
      ? node.children.map((child) => markupOf(child, unimported)).join('')
      : 'alt' in node
        ? (node.alt ?? '')
        : ''
  const title = 'title' in node && node.title ? ` "${node.title}"` : ''
  switch (node.type) {
    case 'text':
      return withoutImports(node.value, unimported).replace(/\s+/g, ' ')
    case 'html':
      return node.value.replace(htmlTarget, '')
    case 'inlineCode':
      return `\`${node.value.replace(/\n\s*/g, ' ')}\``
    case 'break':
      return ' '
    case 'link':
      return inner + title
    case 'footnoteReference':
      return `[^${node.label}]`
    case 'linkReference':
    case 'imageReference': {
      const label = {full: `[${node.label}]`, collapsed: '[]', shortcut: ''}[node.referenceType]
      return `${node.type === 'imageReference' ? '!' : ''}[${inner}]${label}`
    }
    default:
      return `<${node.type} ${node.type === 'definition' ? node.identifier : ''}${title}>${inner.trim()}</>`
  }
}

/** What a leaf says, links' targets aside: equal for two that differ only as a move may make them. Empty if nothing. */
export function keyOf(node: Nodes, unimported: string[]): string {
  if (node.type === 'code') return `<code ${node.lang ?? ''} ${node.meta ?? ''}>${node.value}`
  if (node.type === 'yaml') return `<yaml>${node.value}`
  if (
    node.type === 'html' &&
    /^\s*<!--\s*\/?skillshift:\s*(?:keep|move|index|rules|guardrails|tool \S+)\s*-->\s*$/i.test(node.value)
  )
    return ''
  if (node.type === 'html' && node.value === lintMarker) return ''
  const key = markupOf(node, unimported).trim()
  return key === '<paragraph ></>' ? '' : key
}
