import type {PhrasingContent} from 'mdast'
import {toMarkdown} from 'mdast-util-to-markdown'

/** Writes prose in which users' words stay text: no markup, import or template comes of them. */
export function escapeProse(...parts: (string | PhrasingContent)[]): string {
  // Most headings are plain words, and setting up the writer takes far longer than looking at them.
  const [only] = parts
  if (parts.length === 1 && typeof only === 'string' && /^[a-z](?:[a-z\d,:()/-]| (?=\S))*$/i.test(only)) return only
  const children = parts.map((part): PhrasingContent =>
    typeof part === 'string' ? {type: 'text', value: part.replace(/\s+/g, ' ')} : part
  )
  return toMarkdown({type: 'root', children: [{type: 'paragraph', children}]})
    .trimEnd()
    .replace(/(?<!\\)`[^`]*`|(?<=^|\s)@|\$(?=\d|ARGUMENTS)|(?<=\$)\{/g, (found) =>
      found.length > 1 ? found : `\\${found}`
    )
    .replace(/(?<=[a-z\d])\\_(?=[a-z\d])/gi, '_')
}

export function writeCode(value: string): string {
  return toMarkdown({type: 'root', children: [{type: 'inlineCode', value}]}).trimEnd()
}

const codeOrEmphasis = /(`[^`]+`|(?<=^|\s)(?:\*\*\w[^*`]*\w\*\*|\*\w[^*`]*\w\*)(?![\w*/]))/

/** Escapes a sentence of a root, in which code keeps its marks and a price needs no escape. */
export function escapeAroundCode(text: string, keepsEmphasis: boolean = false): string {
  const toNode = (part: string, at: number): string | PhrasingContent => {
    if (at % 2 === 0) return part
    if (part.startsWith('`')) return {type: 'inlineCode', value: part.slice(1, -1)}
    return {
      type: part.startsWith('**') ? 'strong' : 'emphasis',
      children: [{type: 'text', value: part.replaceAll('*', '')}]
    }
  }
  const written = escapeProse(...text.split(keepsEmphasis ? codeOrEmphasis : /(`[^`]+`)/).map(toNode))
  return written.replace(/\\\$(?=\d[\d.,])/g, '$')
}

export function writeHeading(depth: number, title: string): string {
  return `${'#'.repeat(depth)} ${title}`
}
