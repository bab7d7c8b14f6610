import type {Nodes} from 'mdast'

const marker = /<!--\s*\/?skillshift:[^>]*-->/gi
export const htmlTarget = /(?<=\s(?:href|src)=["'])[^"'\s]+/g

/** A script may gain a shebang and lose its indent. */
export function codeKey(code: string): string {
  const bare = code
    .replace(/^#!.*\n/, '')
    .replace(/^[ \t\u00a0]+|[ \t]+$/gm, '')
    .replaceAll('\u00a0', ' ')
  return `code ${bare.trim()}`
}

/** An import may be rebased or, once it has an index line, taken out; that its file still loads is checked apart. */
function withoutImports(text: string): string {
  return text.replace(/^@\S+[ \t]*$/gm, '').replace(/(?<=^|\s)@?(?:\.{1,2}\/|\.claude\/)*(?=\S)/g, '')
}

/** A reference reads as it is written, since it is plain text until a merged file defines its label. */
function wordsOf(node: Nodes): string {
  const inner = 'children' in node ? node.children.map(wordsOf).join('') : 'alt' in node ? (node.alt ?? '') : ''
  switch (node.type) {
    case 'text':
      return /[@/]/.test(node.value) ? withoutImports(node.value) : node.value
    case 'html':
      return node.value.replace(marker, '').replace(htmlTarget, '')
    case 'inlineCode':
      return `\`${node.value}\``
    case 'break':
      return ' '
    case 'footnoteReference':
      return `[^${node.label}]`
    case 'linkReference':
    case 'imageReference': {
      const label = {full: `[${node.label}]`, collapsed: '[]', shortcut: ''}[node.referenceType]
      return `${node.type === 'imageReference' ? '!' : ''}[${inner}]${label}`
    }
    default: {
      const label = node.type === 'definition' ? node.identifier : ''
      const title = 'title' in node ? (node.title ?? '') : ''
      return `<${node.type} ${label}${title}>${inner}</>`
    }
  }
}

/** What a leaf says, links' targets aside: equal for two that differ only as promise 1 allows. Empty if nothing. */
export function keyOf(node: Nodes): string {
  if (node.type === 'code') return codeKey(node.value)
  const key = (node.type === 'yaml' ? node.value : wordsOf(node))
    .replace(/\s+/g, ' ')
    .replace(/> /, '>')
    .replace(/ ?<\/>$/, '')
    .trim()
  return key === '<paragraph >' ? '' : key
}
