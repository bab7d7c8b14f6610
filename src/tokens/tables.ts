import {createRequire} from 'node:module'
import type {TiktokenBPE} from 'js-tiktoken/lite'

/** js-tiktoken's o200k_base in flat arrays, which build some twenty times faster than its own maps. */
export interface Tables {
  pattern: string
  /** Token `n` is `data[ends[n]..ends[n + 1])`. */
  data: Uint8Array
  ends: Uint32Array
  /** An open hash table of ranks, each plus one. */
  slots: Int32Array
}

export const slotMask = (1 << 19) - 1
const [space, padding] = [32, 61]

export function hash(bytes: Uint8Array, start: number, end: number): number {
  let value = 0x811c9dc5
  for (let at = start; at < end; at++) value = Math.imul(value ^ (bytes[at] as number), 0x01000193)
  return (value ^ (value >>> 15)) & slotMask
}

/** Decodes `! 0 IQ== Ig== …`: base64 tokens in rank order. */
function decodeRanks(ranks: string): {data: Uint8Array; ends: Uint32Array; count: number} {
  const digits = new Uint8Array(128)
  const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
  for (let digit = 0; digit < 64; digit++) digits[alphabet.charCodeAt(digit)] = digit
  const encoded = Buffer.from(`${ranks.slice('! 0 '.length).trimEnd()} `, 'latin1')
  const data = new Uint8Array(encoded.length)
  const ends = new Uint32Array(1 << 18)
  let size = 0
  let count = 0
  for (let at = 0; at < encoded.length; at += 4) {
    const third = encoded[at + 2] as number
    const fourth = encoded[at + 3] as number
    const group =
      ((digits[encoded[at] as number] as number) << 18) |
      ((digits[encoded[at + 1] as number] as number) << 12) |
      ((digits[third] as number) << 6) |
      (digits[fourth] as number)
    data[size++] = group >> 16
    if (third !== padding) data[size++] = group >> 8
    if (fourth !== padding) data[size++] = group
    if (encoded[at + 4] === space) {
      ends[++count] = size
      at++
    }
  }
  return {data, ends, count}
}

export function buildTables(): Tables {
  // Required, not imported, so that it is parsed only when it is needed.
  const encoding = createRequire(import.meta.url)('js-tiktoken/ranks/o200k_base') as TiktokenBPE
  const {data, ends, count} = decodeRanks(encoding.bpe_ranks)
  const slots = new Int32Array(slotMask + 1)
  for (let rank = 0; rank < count; rank++) {
    let slot = hash(data, ends[rank] as number, ends[rank + 1] as number)
    while (slots[slot]) slot = (slot + 1) & slotMask
    slots[slot] = rank + 1
  }
  return {pattern: encoding.pat_str, data: data.slice(0, ends[count]), ends: ends.slice(0, count + 1), slots}
}
