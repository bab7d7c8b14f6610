import {createRequire} from 'node:module'
import type {TiktokenBPE} from 'js-tiktoken/lite'

/** js-tiktoken's o200k_base in flat arrays, which build some twenty times faster than its own maps. */
export interface Vocabulary {
  /** Splits text into the pieces that are merged separately. */
  pattern: RegExp
  /** The rank of `bytes[start..end)`, or -1. */
  rank(bytes: Uint8Array, start: number, end: number): number
}

const slotMask = (1 << 19) - 1
const [space, padding] = [32, 61]

function hash(bytes: Uint8Array, start: number, end: number): number {
  let value = 0x811c9dc5
  for (let at = start; at < end; at++) value = Math.imul(value ^ (bytes[at] as number), 0x01000193)
  return (value ^ (value >>> 15)) & slotMask
}

/** Decodes `! 0 IQ== Ig== …`: base64 tokens in rank order. Token `n` is `data[ends[n]..ends[n + 1])`. */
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

export function loadVocabulary(): Vocabulary {
  // Required, not imported, so that commands which count nothing never parse its 2 MB.
  const encoding = createRequire(import.meta.url)('js-tiktoken/ranks/o200k_base') as TiktokenBPE
  const {data, ends, count} = decodeRanks(encoding.bpe_ranks)
  const slots = new Int32Array(slotMask + 1)
  for (let rank = 0; rank < count; rank++) {
    let slot = hash(data, ends[rank] as number, ends[rank + 1] as number)
    while (slots[slot]) slot = (slot + 1) & slotMask
    slots[slot] = rank + 1
  }
  return {
    pattern: new RegExp(encoding.pat_str, 'gu'),
    rank(bytes, start, end) {
      for (let slot = hash(bytes, start, end); slots[slot]; slot = (slot + 1) & slotMask) {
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
