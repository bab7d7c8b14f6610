import TinyQueue from 'tinyqueue'
import {remember, sum} from '../collections.js'
import {loadVocabulary, type Vocabulary} from './vocabulary.js'

let vocabulary: Vocabulary | undefined
const pieceCounts = new Map<string, number>()
const mostRemembered = 200_000
const positions = 2 ** 24

/** Byte-pair merging, lowest rank first and leftmost on a tie. The queue keeps a long run from being quadratic. */
function countPiece(bytes: Uint8Array, {rank}: Vocabulary): number {
  const size = bytes.length
  if (size === 1 || rank(bytes, 0, size) >= 0) return 1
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

const countRun = remember((text): number => {
  vocabulary ??= loadVocabulary()
  if (pieceCounts.size > mostRemembered) pieceCounts.clear()
  let total = 0
  for (const piece of text.match(vocabulary.pattern) ?? []) {
    let count = pieceCounts.get(piece)
    if (count === undefined) pieceCounts.set(piece, (count = countPiece(Buffer.from(piece), vocabulary)))
    total += count
  }
  return total
})

/** Tokens in o200k_base, exactly as js-tiktoken counts them when special tokens are read as text. */
export function countTokens(text: string): number {
  // No piece reaches past a newline into anything but white space or a slash, so a line that moves is counted once.
  return sum(text.split(/(?<=\n)(?=[^\s/])/).map(countRun))
}
