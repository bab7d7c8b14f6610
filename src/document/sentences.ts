import type {Nodes, Paragraph, TableRow} from 'mdast'
import {getSpan, type Span} from './markdown.js'

export interface Sentence extends Span {
  /** Without emphasis and link targets, on one line, and only its start if it is very long. Code keeps its backticks. */
  text: string
}

/** A node's words, with code in backticks. */
export function readProse(node: Nodes): string {
  if (node.type === 'inlineCode') return `\`${node.value}\``
  if (node.type === 'text') return node.value.replaceAll('\n', ' ')
  if (node.type === 'break') return ' '
  if (!('children' in node)) return ''
  return node.children.map(readProse).join(node.type === 'tableRow' ? ' | ' : '')
}

/** Every pattern that reads sentences is bounded by this. */
const longestText = 1500
const sentenceEnd = /(?<!\b(?:e\.g|i\.e|etc|vs|cf|z\. ?B|\p{L}))[.!?]["'”)]?\s+(?=[^\p{Ll}\s]|$)|[。！？]\s*/gu

/** Splits between inline nodes or inside plain text only, so each sentence is whole Markdown. */
export function splitSentences(paragraph: Paragraph | TableRow, source: string): Sentence[] {
  const whole = getSpan(paragraph)
  if (paragraph.type === 'tableRow') return [{...whole, text: readProse(paragraph).slice(0, longestText)}]
  const sentences: Sentence[] = []
  let [start, text] = [whole.start, '']
  const close = (end: number): void => {
    if (text.trim()) sentences.push({start, end, text: text.replace(/\s+/g, ' ').trim().slice(0, longestText)})
    ;[start, text] = [end, '']
  }
  for (const child of paragraph.children) {
    const span = getSpan(child)
    if (child.type !== 'text') {
      text += readProse(child)
      continue
    }
    const raw = source.slice(span.start, span.end)
    const add = (part: string): void => void (text += part.replace(/\n[ \t>]*/g, ' ').replace(/\\([^\w\s])/g, '$1'))
    if (/[.!?。]$/.test(text.slice(-1)) && /^\s+(?:[^\p{Ll}\s]|$)/u.test(raw)) close(span.start)
    let from = 0
    for (const match of raw.matchAll(sentenceEnd)) {
      add(raw.slice(from, (from = match.index + match[0].length)))
      close(span.start + from)
    }
    add(raw.slice(from))
  }
  close(whole.end)
  return sentences
}
