import {readFileSync} from 'node:fs'
import {createRequire} from 'node:module'
import TinyQueue from 'tinyqueue'
import {readTable, type Vocabulary} from './table.js'

/** Fixed data, loaded on first use. */
let vocabulary: Vocabulary | undefined
const positions = 2 ** 24

/** Byte-pair merging, lowest rank first and leftmost on a tie. The queue keeps a long run from being quadratic. */
function countPiece(bytes: Uint8Array, {rank}: Vocabulary): number {
  const size = bytes.length
  const next = new Int32Array(size + 1).map((_, at) => at + 1)
  const previous = next.map((after) => after - 2)
  const pairRanks = new Int32Array(size).fill(-1)
  const queue = new TinyQueue<number>([], (a, b) => a - b)
  const offer = (start: number): void => {
    const middle = next[start] as number
    const pair = middle < size ? rank(bytes, start, next[middle] as number) : -1
    pairRanks[start] = pair
    if (pair >= 0) queue.push(pair * positions + start)
  }
  for (let start = 0; start < size - 1; start++) offer(start)
  let parts = size
  for (let top = queue.pop(); top !== undefined; top = queue.pop()) {
    const start = top % positions
    if (pairRanks[start] !== (top - start) / positions) continue
    const absorbed = next[start] as number
    const end = next[absorbed] as number
    pairRanks[absorbed] = -1
    next[start] = end
    previous[end] = start
    parts--
    offer(start)
    if (start > 0) offer(previous[start] as number)
  }
  return parts
}

function countLine(text: string): number {
  vocabulary ??= readTable(readFileSync(createRequire(import.meta.url).resolve('#vocabulary')))
  const bytes = Buffer.from(text)
  const isAscii = bytes.length === text.length
  let [total, start] = [0, 0]
  // The pattern matches every character, so the pieces follow each other.
  for (const piece of text.match(vocabulary.pattern) ?? []) {
    const end = start + (isAscii ? piece.length : Buffer.byteLength(piece))
    total += vocabulary.rank(bytes, start, end) >= 0 ? 1 : countPiece(bytes.subarray(start, end), vocabulary)
    start = end
  }
  return total
}

/** A migration counts the same text several times, in its sections and in its files, so recent lines are remembered. */
const tokensByLine = new Map<string, number>()
const mostRemembered = 5000
/** No token runs from a line's end into a character that is neither a space nor a slash. */
const lineStart = /\n[^\s/]/g

/** Tokens in o200k_base, exactly as js-tiktoken counts them when special tokens are read as text. */
export function countTokens(text: string): number {
  let total = 0
  for (let start = 0; start < text.length;) {
    lineStart.lastIndex = start
    const line = text.slice(start, lineStart.test(text) ? lineStart.lastIndex - 1 : undefined)
    if (tokensByLine.size > mostRemembered) tokensByLine.clear()
    const count = tokensByLine.get(line) ?? countLine(line)
    tokensByLine.set(line, count)
    total += count
    start += line.length
  }
  return total
}
