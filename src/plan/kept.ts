import {sum} from '../collections.js'
import {conditionsIn} from '../document/conditions.js'
import {isLeadIn, startsTopic} from '../document/cues.js'
import {isDefinition, type Fragment} from '../document/fragments.js'
import {isPinned, type Passage} from '../document/passages.js'
import type {Section} from '../document/sections.js'
import {movableText, tokensIn} from '../judge/section-features.js'
import {judgementOf, type JudgedSource} from './judged.js'

/** Where more than this share of a section would stay, all of it does: the rest would save little and read badly. */
const mostKept = 0.7

export const textOfPassage = ({frame, fragments}: Passage): Fragment[] => [...frame, ...fragments]
const sizeOf = (fragments: Iterable<Fragment>): number => sum([...fragments].map(({text}) => text.length))

/** In characters. */
const shortContext = 900

/**
 * A paragraph may lean on anything above it, and one item under a lead-in reads as the whole list. So where there is
 * little of that, it comes too.
 */
function withSurroundings({passages}: Section, passage: Passage): Passage[] {
  const [first] = passage.fragments as [Fragment]
  const leans =
    first.node.type === 'paragraph' && passage.frame.every(({line}) => line > passage.line) && !startsTopic(first)
  const isIntroduced = first.node.type === 'listItem' && passage.frame.some(isLeadIn)
  const others = leans
    ? passages.slice(0, passages.indexOf(passage))
    : passages.filter(({fragments}) => isIntroduced && fragments[0]?.block === first.block)
  return sizeOf(others.flatMap(({fragments}) => fragments)) <= shortContext ? [...others, passage] : [passage]
}

/** What stays of a section whose own text moves: its rules, with all that they need to read alone. */
export function keptOf(section: Section, rules: ReadonlySet<Passage>, withContext: boolean = false): Set<Fragment> {
  const own = section.passages.filter((passage) => rules.has(passage))
  const staying = withContext ? own.flatMap((passage) => withSurroundings(section, passage)) : own
  const pinned = section.passages.filter(isPinned).flatMap(textOfPassage)
  if (staying.length === 0) return new Set(pinned)
  const kept = new Set([...conditionsIn(section), ...staying.flatMap(textOfPassage)])
  const all = movableText(section)
  return new Set([...(sizeOf(kept) > mostKept * sizeOf(all) ? all : []), ...kept, ...pinned])
}

export function offlineRules({document, judgement}: JudgedSource): Set<Passage> {
  return new Set(
    judgement.statements.filter(({isRule}) => isRule).flatMap(({fragment}) => document.passagesAt.get(fragment) ?? [])
  )
}

/** For each section, the tokens that moving its own text would take out of the root. */
export function savingsIn(
  source: JudgedSource,
  rules: ReadonlySet<Passage>,
  withContext?: boolean
): Map<Section, number> {
  return new Map(
    source.document.sections.map((section) => {
      const kept = keptOf(section, rules, withContext)
      const gone =
        kept.size > 0
          ? movableText(section).filter((fragment) => !kept.has(fragment) && !isDefinition(fragment))
          : undefined
      return [section, gone ? tokensIn(gone) : judgementOf(source, section).tokens]
    })
  )
}
