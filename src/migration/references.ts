import {plainTitle} from '../classify/headings.js'
import {statementsOf} from '../classify/statements.js'
import {groupBy} from '../collections.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import type {Source} from '../layout/sources.js'
import type {Note} from '../note.js'
import type {Move} from '../plan/moves.js'

const longestSentence = 600
const mayPoint = /\b(?:see|above|below|earlier|later|section|under|refer)\b/i
const byPosition =
  /\b(?:see|as|described|listed|shown|mentioned|noted|explained|defined|documented|discussed|outlined|section|rules?|steps)\b[^.;:]{0,50}?\b(above|earlier|below|later in this)\b(?! (?:\d|the|a|an|\$))|\b(previous|preceding|next|following) section\b/i
const byName =
  /\b(?:see|under|in the|refer to|per)(?: the)? ["“]?([A-Z][^"”.,;()]{3,50}?)(?:["”]| section\b| above\b| below\b|[.,;)]|$)/g

/** A sentence's words that point elsewhere, and the sections that they may mean. */
interface Pointer {
  words: string
  targets: (Section | undefined)[]
  isGuess: boolean
}

function pointerByName(text: string, byTitle: ReadonlyMap<string, Section[]>): Pointer | undefined {
  for (const [words, title = ''] of text.matchAll(byName)) {
    const [target] = byTitle.get(title.toLowerCase()) ?? []
    if (target) return {words: words.replace(/[.,;)]$/, ''), targets: [target], isGuess: false}
  }
  return undefined
}

/** The sentence is in the block at `place` of the section at `at`. From one that stays, it may reach further. */
function pointerByPosition(
  text: string,
  sections: Section[],
  at: number,
  place: number,
  stays: boolean
): Pointer | undefined {
  const [words, side = ''] = [...(byPosition.exec(text) ?? [])].filter(Boolean)
  const section = sections[at]
  if (!words || !section) return undefined
  const looksBack = /^(?:above|earlier|pre)/i.test(side)
  // With much of its own section on that side, "as shown above" means something there.
  const isNearEdge = looksBack ? place < 3 : place > section.blocks.length - 2
  if (!isNearEdge && !/\bsee\b|section/i.test(words)) return undefined
  const step = looksBack ? -1 : 1
  let neighbour = at + step
  while (ancestorsOf(section).includes(sections[neighbour] as Section)) neighbour--
  return {words, targets: [sections[neighbour], stays ? sections[at + 2 * step] : undefined], isGuess: true}
}

/** Prose that points to a section by place or name, where the two no longer share a file. */
export function brokenReferences({document, path, locate}: Source, moveOf: ReadonlyMap<Section, Move>): Note[] {
  const {sections} = document
  const byTitle = groupBy(sections, ({title}) => plainTitle(title).toLowerCase())
  const sentences = sections.flatMap((section, at) =>
    section.blocks.flatMap((block, place) => {
      // A block with a link to an anchor says where it points, and that link has been rewritten.
      const statements = block.text.includes('](#') ? [] : (statementsOf(document).get(block) ?? [])
      return statements.flatMap(({line, sentences}) =>
        sentences
          .filter(({text}) => mayPoint.test(text))
          .map(({text}) => ({section, at, place, line, text: text.slice(0, longestSentence)}))
      )
    })
  )
  return sentences.flatMap(({section, at, place, line, text}) => {
    const pointer = pointerByName(text, byTitle) ?? pointerByPosition(text, sections, at, place, !moveOf.has(section))
    const target = pointer?.targets.find((other) => other && moveOf.get(other) !== moveOf.get(section))
    if (!pointer || !target) return []
    const where = moveOf.get(target)?.indexPath ?? path
    const finding = pointer.isGuess
      ? `may point to text that is now in another file, such as ${where}`
      : `points to text that is now in ${where}`
    return [{...locate(line), message: `"${pointer.words}" ${finding}. Reword it.`}]
  })
}
