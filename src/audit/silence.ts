import {normalize} from '../document/endings.js'
import {splitLines} from '../document/lines.js'
import {readFileText} from '../runtimes/settings.js'
import type {Snapshot} from '../workspace/snapshot.js'
import type {Problem} from './finding.js'

interface Silence {
  /** With none, it silences every finding. */
  ids: string[]
  first: number
  last: number
}

const comment = /(?<!`)<!--\s*skillshift:\s*ignore(-file)?(?=\s|-->)([^>]{0,500}?)-->/

function readSilences(saved: string): Silence[] {
  const lines = saved.includes('skillshift:') ? splitLines(normalize(saved)) : []
  return lines.flatMap(({text, fenced}, at) => {
    const match = fenced ? null : comment.exec(text)
    if (!match) return []
    // What follows a colon is the author's reason.
    const ids = match[2]?.split(':')[0]?.match(/[a-z][a-z-]*/g) ?? []
    if (match[1]) return {ids, first: 1, last: Infinity}
    let last = at
    if (text.trim() === match[0]) {
      for (last++; lines[last]?.text.trim() === '';) last++
      while (lines[last]?.fenced && lines[last + 1]?.fenced) last++
    }
    return {ids, first: at + 1, last: last + 1}
  })
}

/** A comment covers its own line or, if it stands alone, the next line or code block. */
export function isSilenced(snapshot: Snapshot, {id, file, line}: Pick<Problem, 'id' | 'file' | 'line'>): boolean {
  return snapshot.cache
    .get(readSilences, readFileText(snapshot, file) ?? '')
    .some(({ids, first, last}) => line >= first && line <= last && (ids.length === 0 || ids.includes(id)))
}
