import {hashText} from './plan.js'
import type {Package, Source} from '../layout/sources.js'
import {listOwnSources} from './judged.js'

/** The line numbers of a brief and its answer. They run on through the sources, and the first has its file's own. */
export interface Numbering {
  numberOf(source: Source, line: number): number
  last: number
  /** Tells an answer to this text from one to another. */
  hash: string
}

/** In characters. Less than this above the first heading is never worth a skill. */
const longOpening = 1000

/** Whether there is anything to ask about. An agent can divide a text that has no headings. */
export const hasSections = ({document}: Source): boolean =>
  document.sections.length > 0 || document.text.length > longOpening

export function numberLines(read: Package): Numbering {
  const offsets = new Map<string, number>()
  let last = 0
  // A stub that the bridge adds has no sections, and must not shift the numbers of the files that have.
  const sources = listOwnSources(read).toSorted((a, b) => Number(hasSections(b)) - Number(hasSections(a)))
  // The bridge deals one file's text to two sources, which keep its name and its numbers.
  for (const {name, document, numberOf} of sources) {
    if (!offsets.has(name)) offsets.set(name, last)
    const end = document.fragments.at(-1)
    last = Math.max(last, (offsets.get(name) as number) + (end ? numberOf(end.line) + end.lastLine - end.line : 0))
  }
  const numberOf: Numbering['numberOf'] = (source, line) => (offsets.get(source.name) ?? 0) + source.numberOf(line)
  const numbered = sources.flatMap((source) =>
    source.document.fragments.flatMap(({section, line, text}) =>
      section || (hasSections(source) && source.document.sections.length === 0)
        ? [`${numberOf(source, line)} ${text}`]
        : []
    )
  )
  return {numberOf, last, hash: hashText(numbered.sort().join('\n')).slice(0, 8)}
}
