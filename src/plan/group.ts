import {groupBy, sum} from '../collections.js'
import {wasCut, type Verdict} from '../classify/classify.js'
import {isGeneric, keyWordsOf, taskOf} from '../classify/headings.js'
import {manualPages} from '../classify/manual.js'
import {isHandbook} from '../classify/measure.js'
import {decides} from '../classify/signals.js'
import {sizes} from '../classify/weights.js'
import {functionWords} from '../describe/words.js'
import type {Section} from '../document/sections.js'
import type {Document} from '../document/document.js'

/** The verdicts that share one skill, in source order. */
export type Group = Verdict[]

const tokensOf = (group: Group): number => sum(group.map(({tokens}) => tokens))

const keyWords = ({section}: Verdict): string[] => keyWordsOf(section.title).filter((word) => !functionWords.has(word))

/** A procedure is asked for by name, so it gets a skill of its own sooner than reference text does. */
function standsAlone(verdict: Verdict, inHandbook: boolean): boolean {
  const isTask = inHandbook || taskOf(verdict.section.title) !== undefined || verdict.kind === 'procedure'
  const hasSubject = !verdict.section.parent || !isGeneric(verdict.section.title)
  if (verdict.section.marker === 'move' || decides(verdict)) return true
  return hasSubject && verdict.saving >= (isTask ? sizes.paysAlone : sizes.standsAlone)
}

/** Subsections such as "Config system" and "Multi-level configuration" would compete for the same requests. */
function joinRelated(groups: Group[]): Group[] {
  const open = new Map<Section, Map<string, Group>>()
  return groups.filter((group) => {
    const [verdict] = group as [Verdict]
    const {parent, title} = verdict.section
    if (group.length > 1 || !parent || parent.depth === 1 || verdict.isRuled || taskOf(title)) return true
    const byWord = open.get(parent) ?? new Map<string, Group>()
    open.set(parent, byWord)
    const words = keyWords(verdict).map((word) => word.slice(0, 6))
    // The host's heading is that one key word, so the two are about the same thing.
    const host = words
      .map((word) => byWord.get(word))
      .find((other) => other && tokensOf(other) + verdict.tokens < sizes.mostShared)
    if (!host && words.length === 1) byWord.set(words[0] as string, group)
    return !host?.push(verdict)
  })
}

/** Small sections share a skill with those under the same heading or, at the top level, with the same first key word. */
export function groupVerdicts(document: Document, verdicts: Verdict[]): Group[] {
  const inHandbook = isHandbook(document)
  const groups = groupBy(
    verdicts.filter(({moves}) => moves),
    (verdict) => {
      const {section} = verdict
      const manual = manualPages(document).get(section)
      if (manual) return manual
      if (wasCut(verdict)) return section
      if (standsAlone(verdict, inHandbook)) return verdict
      return section.parent && section.parent.depth > 1
        ? section.parent
        : (keyWords(verdict)[taskOf(section.title) ? 1 : 0] ?? verdict)
    }
  )
  const pays = (group: Group): boolean => {
    const least = inHandbook || group.some(({kind}) => kind === 'procedure') ? sizes.paysAlone : 2 * sizes.paysAlone
    return group.some((verdict) => verdict.isRuled || decides(verdict)) || sum(group.map(({saving}) => saving)) >= least
  }
  return (inHandbook ? [...groups.values()] : joinRelated([...groups.values()])).filter(pays)
}

/** Lower for neighbours that are small and have a heading or a key word in common. */
function distance(a: Group, b: Group): number {
  const [last, first] = [a.at(-1) as Verdict, b[0] as Verdict]
  const parentOf = (verdict: Verdict): unknown => (wasCut(verdict) ? verdict.section : verdict.section.parent)
  const areSiblings = parentOf(last) !== undefined && parentOf(last) === parentOf(first)
  const shareWord = keyWords(last).some((word) => keyWords(first).includes(word))
  return (
    (tokensOf(a) + tokensOf(b)) *
    (areSiblings ? 1 : parentOf(last) === parentOf(first) ? 6 : 40) *
    (shareWord ? 0.3 : 1)
  )
}

/** Merges the closest neighbours until at most `most` groups are left. */
export function mergeGroups(groups: Group[], most: number): Group[] {
  let merged = groups
  while (merged.length > Math.max(1, most)) {
    const gaps = merged
      .slice(1)
      .map((group, at) => ({at, size: distance(merged[at] as Group, group)}))
      .sort((a, b) => a.size - b.size)
    // A third of the excess in each pass keeps thousands of sections from being quadratic.
    const chosen = new Set<number>()
    for (const {at} of gaps.slice(0, Math.ceil((merged.length - Math.max(1, most)) / 3)))
      if (!chosen.has(at - 1) && !chosen.has(at + 1)) chosen.add(at)
    merged = merged.flatMap((group, at, all) =>
      chosen.has(at - 1) ? [] : [chosen.has(at) ? [...group, ...(all[at + 1] ?? [])] : group]
    )
  }
  return merged
}
