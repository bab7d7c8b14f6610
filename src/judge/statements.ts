import {stripVTControlCharacters} from 'node:util'
import type {Nodes} from 'mdast'
import type {Fragment} from '../document/fragments.js'
import {getLine, getSpan, walk} from '../document/markdown.js'
import {readProse, splitSentences} from '../document/sentences.js'

/** What can be a rule: a sentence, a table's row, a heading, or a line of a fence that has words in it. */
export interface Statement {
  /** Plain text, with code in backticks. */
  text: string
  line: number
  lastLine: number
  form: 'paragraph' | 'item' | 'step' | 'row' | 'heading' | 'code'
  /** What it continues within its fragment: the item that it is nested in, or the line of a fence above it. */
  lead: string
  /** The sentence before it in its paragraph. */
  previous: string
}

/** Enough of a line to judge it by. */
const longestLine = 400

function splitIntoLines(text: string, first: number, form: Statement['form']): Statement[] {
  let lead = ''
  return text.split('\n').flatMap((content, at) => {
    const line = content
      .slice(0, longestLine)
      .replace(form === 'code' ? /^\s+/ : /<[^<>]*>/g, '')
      .trim()
    const isProse = /\p{L}{2,}(?:[ ,:]+\S*\p{L}{2,}\S*){2}|[^\0-\u2fff]{4}/u.test(line)
    const statement = {text: line, line: first + at, lastLine: first + at, form, lead, previous: ''}
    if (/^(?:#|\/\/)|[:：]$/.test(line) || !line) lead = line
    return isProse ? [statement] : []
  })
}

function findLead(parents: readonly Nodes[]): string {
  const item = parents.filter(({type}) => type === 'listItem').at(-2)
  const first = item && 'children' in item ? item.children[0] : undefined
  return first ? readProse(first).slice(0, longestLine) : ''
}

/** `source` is the text of the fragment's document. */
export function findStatements({node: top, block}: Fragment, source: string): Statement[] {
  const statements: Statement[] = []
  walk(top, (node, parents) => {
    const line = getLine(node)
    if (node.type === 'code') statements.push(...splitIntoLines(node.value, line + 1, 'code'))
    // Claude Code sends no comments to the model.
    if (node.type === 'html' && !node.value.trimStart().startsWith('<!--'))
      statements.push(...splitIntoLines(node.value, line, 'paragraph'))
    if (node.type === 'heading') {
      statements.push({
        text: stripVTControlCharacters(readProse(node).slice(0, longestLine)),
        line,
        lastLine: line,
        form: 'heading',
        lead: '',
        previous: ''
      })
    }
    if (node.type !== 'paragraph' && node.type !== 'tableRow') return node.type !== 'heading'
    const list = parents.findLast(({type}) => type === 'list') ?? block.node
    const form = node.type === 'tableRow' ? 'row' : list.type !== 'list' ? 'paragraph' : list.ordered ? 'step' : 'item'
    const lead = findLead(parents)
    let [at, from, previous] = [line, getSpan(node).start, '']
    for (const {start, end, text} of splitSentences(node, source)) {
      const first = end - source.slice(start, end).trimStart().length
      at += source.slice(from, first).split('\n').length - 1
      const lastLine = at + source.slice(first, end).trimEnd().split('\n').length - 1
      statements.push({text, line: at, lastLine, form, lead, previous})
      ;[from, previous] = [first, text]
    }
    return false
  })
  return statements
}
