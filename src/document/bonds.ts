import {groupBy} from '../collections.js'
import type {Document} from './document.js'
import type {Reference} from './references.js'
import {listFamily, type Section} from './sections.js'
import {readNumber} from './titles.js'

/** Sections that move together or not at all. */
export interface Bond {
  sections: Section[]
  /** Ends the sentence "This stays, since it …". */
  reason: string
}

/** With this many, numbered headings at the top of a file are its chapters, and no steps. */
const fewestChapters = 4
const stepWord = /^\P{L}*(?:step|phase|stage|paso|passo|etapa|étape|schritt|шаг|этап|ステップ|手順|步骤|단계)\s*\d/iu

function isNumbered({title}: Section): boolean {
  return (
    stepWord.test(title) ||
    (readNumber(title) !== undefined && /^\P{L}*\d+(?:\.\d+)*[a-z]?(?:[.):、]|(?<=\.\d+) | [-–—])/u.test(title))
  )
}

function findSeries({sections}: Document): Bond[] {
  return [...groupBy(sections.filter(isNumbered), ({parent}) => parent)].flatMap(([parent, numbered]) => {
    const areChapters = parent
      ? numbered.every(({title}) => /^\P{L}*\d+\.\d/u.test(title))
      : numbered.length >= fewestChapters
    const steps = areChapters ? numbered.filter(({title}) => stepWord.test(title)) : numbered
    return steps.length > 1
      ? [{sections: steps.flatMap(listFamily), reason: 'is one of a numbered series, which is never cut'}]
      : []
  })
}

/** A reference by its place, such as "the next two sections", holds only while nothing between is taken away. */
export function findBonds(document: Document, references: Reference[]): Bond[] {
  const counted = references.flatMap(({fragment: {section}, targets, words, line}): Bond[] => {
    const reason = `belongs with "${words}" at line ${line}`
    // A subsection takes its parent's heading and conditions along, wherever it goes.
    const others = targets.filter(({parent}) => !section || parent !== section)
    return section && others.length > 0 ? [{sections: [section, ...others], reason}] : []
  })
  return [...findSeries(document), ...counted]
}

/** Finds each tag that a deeper heading follows, with that heading, which may or may not belong to the tag. */
export function findOddPairs({sections}: Document): Set<Section> {
  const pairs = [...groupBy(sections, ({parent}) => parent).values()].flatMap((peers) =>
    peers.flatMap((tag, at) => {
      const next = peers[at + 1]
      return tag.closingTag && tag.children.length > 0 && next && next.depth > tag.depth ? [tag, next] : []
    })
  )
  return new Set(pairs)
}
