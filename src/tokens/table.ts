// A vocabulary as one block of bytes, which is ready for use as soon as it is read. The build writes it.

export interface Vocabulary {
  /** Splits text into the pieces that are merged separately. */
  pattern: RegExp
  /** The rank of `bytes[start..end)`, or -1. */
  rank(bytes: Uint8Array, start: number, end: number): number
}

const slotCount = 1 << 19
const mostTokens = 200_000

/**
 * `slots` is an open hash table of ranks, each plus one. Token `n` is `data[ends[n]..ends[n + 1])`, and the pattern
 * follows the last.
 */
function viewTable({buffer, byteOffset, length}: Uint8Array): {
  slots: Uint32Array
  ends: Uint32Array
  data: Uint8Array
} {
  const numbers = new Uint32Array(buffer, byteOffset, slotCount + mostTokens + 1)
  const data = new Uint8Array(buffer, byteOffset + numbers.byteLength, length - numbers.byteLength)
  return {slots: numbers.subarray(0, slotCount), ends: numbers.subarray(slotCount), data}
}

function hash(bytes: Uint8Array, start: number, end: number): number {
  let value = 0x811c9dc5
  for (let at = start; at < end; at++) value = Math.imul(value ^ (bytes[at] as number), 0x01000193)
  return (value ^ (value >>> 15)) & (slotCount - 1)
}

export function writeTable(tokens: Uint8Array[], pattern: string): Uint8Array {
  const head = Buffer.alloc(4 * (slotCount + mostTokens + 1))
  const table = Buffer.concat([head, ...tokens, Buffer.from(pattern)])
  const {slots, ends} = viewTable(table)
  for (const [rank, token] of tokens.entries()) {
    let slot = hash(token, 0, token.length)
    while (slots[slot]) slot = (slot + 1) % slotCount
    slots[slot] = rank + 1
    ends[rank + 1] = (ends[rank] as number) + token.length
  }
  ends[mostTokens] = ends[tokens.length] as number
  return table
}

export function readTable(table: Uint8Array): Vocabulary {
  const {slots, ends, data} = viewTable(table)
  return {
    pattern: new RegExp(new TextDecoder().decode(data.subarray(ends[mostTokens])), 'gu'),
    rank(bytes, start, end) {
      for (let slot = hash(bytes, start, end); slots[slot]; slot = (slot + 1) & (slotCount - 1)) {
        const rank = (slots[slot] as number) - 1
        let from = ends[rank] as number
        if ((ends[rank + 1] as number) - from !== end - start) continue
        let at = start
        while (at < end && data[from++] === bytes[at]) at++
        if (at === end) return rank
      }
      return -1
    }
  }
}
