import type {Code} from 'mdast'
import {spanOf} from '../src/document/markdown.js'
import type {Piece, Slice} from './page.js'

/** The slice with a sentence in place of one of its fences. In a list, blank lines keep it a paragraph of its own. */
export function replaceFence(slice: Slice, fence: Code, sentence: string): Piece {
  if (fence === slice.block.node) return {text: sentence}
  const {text} = slice.file.document
  const {start, end} = spanOf(fence)
  const lineStart = text.lastIndexOf('\n', start - 1) + 1
  const prefix = text.slice(lineStart, start)
  const blank = `${prefix.replace(/[^>\s]/g, ' ').trimEnd()}\n`
  const isBlank = (line: string): boolean => /^[\s>]*$/.test(line)
  const above = text.slice(text.lastIndexOf('\n', lineStart - 2) + 1, lineStart)
  const below = /^.*\n(.*)/.exec(text.slice(end, slice.block.end))?.[1] ?? ''
  // An indented block's span takes in its indent, which would make the sentence code too.
  const indent = /^ {4,}|^\t/.test(text.slice(start, start + 4))
    ? prefix
    : prefix + (/^ */.exec(text.slice(start, start + 3))?.[0] ?? '')
  const replacement =
    (isBlank(prefix) && !isBlank(above) ? blank : '') +
    indent +
    sentence +
    (isBlank(below) ? '' : `\n${blank.slice(0, -1)}`)
  return {...slice, edits: [...(slice.edits ?? []), {start: lineStart, end, text: replacement}]}
}
