import {hashOf} from './plan.js'
import type {Package, Source} from '../layout/sources.js'
import {ownSources} from './judged.js'

/** The line numbers of a brief and its answer. They run on through the sources, and the first has its file's own. */
export interface Numbering {
  numberOf(source: Source, line: number): number
  last: number
  /** Tells an answer to this text from one to another. */
  hash: string
}

export function numberingOf(read: Package): Numbering {
  const offsets = new Map<string, number>()
  let last = 0
  // The bridge deals one file's text to two sources, which keep its name and its numbers.
  for (const {name, document, numberOf} of ownSources(read)) {
    if (!offsets.has(name)) offsets.set(name, last)
    const end = document.fragments.at(-1)
    last = Math.max(last, (offsets.get(name) as number) + (end ? numberOf(end.line) + end.lastLine - end.line : 0))
  }
  return {
    numberOf: (source, line) => (offsets.get(source.name) ?? 0) + source.numberOf(line),
    last,
    hash: hashOf(
      ownSources(read)
        .map(({document}) => document.text)
        .join('\0')
    ).slice(0, 8)
  }
}
