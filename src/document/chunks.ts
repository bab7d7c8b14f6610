import type {RootContent} from 'mdast'
import type {Cache} from '../cache.js'
import {isUnclosedFence, isUnclosedHtml, type Line} from './lines.js'
import {parseChunk} from './parser.js'

// The parser is quadratic in the number of lists and setext headings, so it gets the text in independent chunks.

export interface Chunk {
  text: string
  /** The index of its first line. */
  first: number
}

const headingLine = /^#{1,6}(?:[ \t]|$)/
const listLine = /^(?:[-*+]|\d+[.)])(?:[ \t]|$)/
const longChunk = 150
/** A list or paragraph of more lines is read as several in a row, which changes nothing in what is written. */
export const longBlock = 500

function isBlank(line: Line | undefined): boolean {
  return line !== undefined && /^[ \t]*$/.test(line.text)
}

/** The lines at which a new top-level block starts, unless a fence or an HTML block is still open. */
function findBoundaries(lines: Line[], from: number): number[] {
  const found = [from]
  let [proseLines, listLines] = [0, 0]
  for (let at = from + 1; at < lines.length; at++) {
    const [previous, line] = [lines[at - 1] as Line, lines[at] as Line]
    const breaksProse =
      isBlank(previous) ||
      previous.text.includes('|') ||
      headingLine.test(previous.text) ||
      listLine.test(previous.text)
    proseLines = breaksProse ? 0 : proseLines + 1
    listLines = /^\S/.test(previous.text) && !listLine.test(previous.text) ? 0 : listLines + 1
    if (previous.fenced && line.fenced) continue
    const length = at - (found.at(-1) ?? 0)
    const byHeading = headingLine.test(line.text) || headingLine.test(previous.text)
    const byLength = listLine.test(line.text)
      ? Math.min(length, listLines) > longBlock
      : length > longChunk && isBlank(previous) && /^\S/.test(line.text)
    const byProse = proseLines > 0 && proseLines % longBlock === 0 && /^[^\s=|-]/.test(line.text)
    if (byHeading || byLength || byProse) found.push(at)
  }
  return [...found, lines.length]
}

function runsOn(text: string, last: RootContent | undefined, endsInBlank: boolean): boolean {
  const source = text.slice(last?.position?.start.offset)
  if (last?.type === 'code') return isUnclosedFence(source)
  if (last?.type !== 'html') return false
  return isUnclosedHtml(source) || (!endsInBlank && !/^ *<[!?]/.test(source))
}

export function cutIntoChunks(lines: Line[], from: number, cache: Cache): Chunk[] {
  const starts = findBoundaries(lines, from)
  const chunks: Chunk[] = []
  const textOf = (first: number, end: number): string =>
    lines
      .slice(first, end)
      .map((line) => line.text)
      .join('\n')
  for (let at = 0, reach = 1; at < starts.length - 1;) {
    const next = Math.min(at + reach, starts.length - 1)
    let [first, end] = [starts[at] as number, starts[next] as number]
    const endsInBlank = isBlank(lines[end - 1])
    while (first < end && isBlank(lines[first])) first++
    while (end > first && isBlank(lines[end - 1])) end--
    const text = textOf(first, end)
    if (text && next < starts.length - 1 && runsOn(text, cache.get(parseChunk, text).at(-1), endsInBlank)) reach *= 2
    else {
      if (text) chunks.push({text, first})
      ;[at, reach] = [next, 1]
    }
  }
  return chunks
}
