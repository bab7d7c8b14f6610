import type {Fragment} from './fragments.js'
import {findDivisibleItems, type Passage} from './passages.js'

/** The least that an agent or the user can move: a passage, or one top item of a plain list. */
export interface Part {
  passage: Passage
  fragments: Fragment[]
  /** For an item, the prose above its list, which goes wherever it goes. */
  lead: Fragment[]
  line: number
  lastLine: number
}

export function divideIntoParts(passage: Passage): Part[] {
  const {fragments, line, lastLine} = passage
  const items = findDivisibleItems(passage)
  if (items.length < 2) return [{passage, fragments, lead: [], line, lastLine}]
  const lead = fragments.slice(0, -items.length)
  return items.map((item) => ({passage, fragments: [item], lead, line: item.line, lastLine: item.lastLine}))
}

export function listFragments(parts: Iterable<Part>): Fragment[] {
  return [...new Set([...parts].flatMap(({lead, fragments}) => [...lead, ...fragments]))]
}
