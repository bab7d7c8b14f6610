import {sum} from '../collections.js'
import {familyOf, type Section} from '../document/sections.js'
import {judgementOf, type JudgedSource} from './judged.js'

/** What a section must reach to move out of a root that has been migrated before. */
export interface Bar {
  chance: number
  saving: number
}

export const laterBar: Bar = {chance: 0.9, saving: 120}
/** A section this near the bar gets a marker too, since a rewritten link could tip it over. */
export const markerBar: Bar = {chance: 0.88, saving: 110}

export interface RootText {
  /** The tokens that moving a section's own text would save; undefined if none of it is there. */
  savingOf(section: Section): number | undefined
  /** Whether something other than the judge decides its own text. */
  isDecided(section: Section): boolean
}

/**
 * The topmost sections that plainly belong in a skill, by their own words alone. Only these leave a migrated root. A
 * migration asks the same of what it leaves and marks what it finds, so a second run is quiet without being tried.
 */
export function clearMoves(source: JudgedSource, root: RootText, bar: Bar): Section[] {
  const visit = (section: Section): Section[] => {
    const family = familyOf(section)
    const there = family
      .filter((member) => root.savingOf(member) !== undefined)
      .map((member) => judgementOf(source, member))
    const chance =
      sum(there.map(({tokens, chanceAlone}) => tokens * chanceAlone)) / sum(there.map(({tokens}) => tokens))
    const decides = there.some(({logic}) => logic.some((found) => 'decision' in found))
    const saving = sum(family.map((member) => root.savingOf(member) ?? 0))
    const moves =
      chance >= bar.chance && (saving >= bar.saving || (decides && saving > 0)) && !family.some(root.isDecided)
    return moves ? [section] : section.children.flatMap(visit)
  }
  return source.document.sections.filter(({parent}) => !parent).flatMap(visit)
}
