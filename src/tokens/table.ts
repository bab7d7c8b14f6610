// A vocabulary as one block of bytes, which is ready for use as soon as it is read. The build writes it.

export interface Vocabulary {
  /** Splits text into the pieces that are merged separately. */
  pattern: RegExp
  /** For `bytes[start..end)`, a number that is lower the earlier it is merged, or -1 if it is no token. */
  rank(bytes: Uint8Array, start: number, end: number): number
}

const slotCount = 1 << 18
/** A slot holds where a token starts in the data, times this, plus its length. */
const lengths = 256

/** `slots` is an open hash table. `data` has the tokens in order of rank, then a line break and the pattern. */
function viewTable({buffer, byteOffset, length}: Uint8Array): {slots: Uint32Array; data: Buffer} {
  const slots = new Uint32Array(buffer, byteOffset, slotCount)
  return {slots, data: Buffer.from(buffer, byteOffset + slots.byteLength, length - slots.byteLength)}
}

function hash(bytes: Uint8Array, start: number, end: number): number {
  let value = 0x811c9dc5
  for (let at = start; at < end; at++) value = Math.imul(value ^ (bytes[at] as number), 0x01000193)
  return (value ^ (value >>> 15)) & (slotCount - 1)
}

export function writeTable(tokens: Uint8Array[], pattern: string): Uint8Array {
  const table = Buffer.concat([Buffer.alloc(4 * slotCount), ...tokens, Buffer.from(`\n${pattern}`)])
  const {slots} = viewTable(table)
  let start = 0
  for (const token of tokens) {
    let slot = hash(token, 0, token.length)
    while (slots[slot]) slot = (slot + 1) % slotCount
    slots[slot] = start * lengths + token.length
    start += token.length
  }
  return table
}

export function readTable(table: Uint8Array): Vocabulary {
  const {slots, data} = viewTable(table)
  return {
    pattern: new RegExp(data.toString('utf8', data.lastIndexOf('\n') + 1), 'gu'),
    rank(bytes, start, end) {
      for (let slot = hash(bytes, start, end); slots[slot]; slot = (slot + 1) & (slotCount - 1)) {
        const entry = slots[slot] as number
        if (entry % lengths !== end - start) continue
        let from = Math.trunc(entry / lengths)
        let at = start
        while (at < end && data[from++] === bytes[at]) at++
        if (at === end) return entry
      }
      return -1
    }
  }
}
