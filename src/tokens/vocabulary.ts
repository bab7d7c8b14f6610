import {readFileSync} from 'node:fs'
import {deserialize} from 'node:v8'
import {buildTables, hash, slotMask, type Tables} from './tables.js'

export interface Vocabulary {
  /** Splits text into the pieces that are merged separately. */
  pattern: RegExp
  /** The rank of `bytes[start..end)`, or -1. */
  rank(bytes: Uint8Array, start: number, end: number): number
}

/** The build stores the tables beside the bundle, which saves a tenth of a dry run. */
function loadTables(): Tables {
  try {
    return deserialize(readFileSync(new URL('o200k_base.bin', import.meta.url))) as Tables
  } catch {
    // Run from source, or built by a newer Node whose format this one cannot read.
    return buildTables()
  }
}

export function loadVocabulary(): Vocabulary {
  const {pattern, data, ends, slots} = loadTables()
  return {
    pattern: new RegExp(pattern, 'gu'),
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
