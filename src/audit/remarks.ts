import type {Document} from '../document/document.js'
import {getLine, getSpan, walk} from '../document/markdown.js'
import {readProse, splitSentences} from '../document/sentences.js'
import type {ParsedPage, Scope} from './scope.js'

/** One sentence, or one line of a code block, in the author's own text. */
export interface Remark {
  file: string
  line: number
  text: string
  type: 'prose' | 'row' | 'code'
  /** The headings above it, the title aside. */
  headings: string[]
  /** The paragraph that introduces its list or code block. */
  lead: string
}

/** The rules look for two things in one sentence, which means little in a very long one. */
const longestRemark = 500

function splitIntoRemarks({blocks, text, title}: Document): Omit<Remark, 'file'>[] {
  const remarks: Omit<Remark, 'file'>[] = []
  const outline: string[] = []
  let [headings, lead]: [string[], string] = [[], '']
  for (const block of blocks) {
    // What a tool generated, or the author quotes as an example, is not the author's rule.
    if (block.quoted || block.pin === 'region' || block === title) continue
    if (block.node.type === 'heading') {
      outline.length = block.node.depth
      outline[block.node.depth - 1] = readProse(block.node).slice(0, longestRemark)
      ;[headings, lead] = [outline.filter(Boolean), '']
    }
    if (block.node.type === 'paragraph') lead = ''
    walk(block.node, (node) => {
      let line = getLine(node)
      if (node.type === 'code') {
        for (const code of node.value.split('\n'))
          remarks.push({line: ++line, text: code, type: 'code', headings, lead})
      }
      if (node.type !== 'paragraph' && node.type !== 'tableRow') return true
      const type = node.type === 'paragraph' ? 'prose' : 'row'
      let from = getSpan(node).start
      for (const sentence of splitSentences(node, text)) {
        line += text.slice(from, sentence.start).split('\n').length - 1
        from = sentence.start
        remarks.push({line, text: sentence.text, type, headings, lead})
      }
      return false
    })
    if (block.node.type === 'paragraph') lead = readProse(block.node).slice(-longestRemark)
  }
  return remarks.filter((remark) => remark.text.length <= longestRemark)
}

export function listRemarks({snapshot}: Scope, pages: ParsedPage[]): Remark[] {
  return pages.flatMap(({path, document}) =>
    snapshot.cache.get(splitIntoRemarks, document).map((remark) => ({...remark, file: path}))
  )
}
