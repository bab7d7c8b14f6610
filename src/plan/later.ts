// What leaves a root that has been migrated before. That depends on each section's own words alone, so the first run
// can list in the root the sections that a second would move, and the second then leaves them alone.
import {listFamily, type Section} from '../document/sections.js'
import {plainTitle, listWords} from '../document/titles.js'
import type {Skill} from '../runtimes/skills.js'
import {averageChance, countOwnTokens, findPossibleRule, isWhollyMovable, laterChance, type Caution} from './caution.js'
import {findFittingSkill} from './hosts.js'
import type {JudgedSource} from './judged.js'

/** A section on the subject of a skill that exists belongs with it and needs no index line, so only a likely rule keeps it. */
function loosenForSkill(caution: Caution): Caution {
  const tokens = caution.tokens / 5
  // Where no run has listed what it left, the section may be one that was left on purpose.
  if (caution.chance === laterChance.unlisted) return {...caution, tokens, chance: laterChance.listed}
  return {...caution, tokens, chance: 0, mostPerThousand: {guardrail: Infinity, convention: Infinity}}
}

/** A section as the root's list of what stays has it. */
export function nameSection({title}: Section): string {
  return listWords(plainTitle(title)).slice(0, 5).join('-') || 'untitled'
}

export interface LaterRoot {
  skills: Pick<Skill, 'name' | 'description'>[]
  isThere(section: Section): boolean
  /** It had text of its own, and only its heading is left. */
  isEmptied?(section: Section): boolean
  /** Something other than the judge decides it. */
  isDecided(section: Section): boolean
  /** A skill has all its own text. */
  isRepeat(section: Section): boolean
}

/** The topmost sections that a later run moves, each with its subsections. */
export function findLaterMoves(source: JudgedSource, root: LaterRoot, caution: Caution): Section[] {
  const visit = (section: Section): Section[] => {
    if (!root.isThere(section) || source.left?.has(nameSection(section))) return []
    const family = listFamily(section).filter((one) => root.isThere(one) && !root.isEmptied?.(one))
    const withText = family.filter(({passages}) => passages.length > 0)
    const isFree =
      withText.length > 0 && !family.some((one) => root.isDecided(one) || source.left?.has(nameSection(one)))
    if (isFree && withText.every(root.isRepeat)) return [section]
    const bars = isFree && findFittingSkill(section, root.skills) ? loosenForSkill(caution) : caution
    const isSafe = isFree && family.every(isWhollyMovable) && !findPossibleRule(source, family, bars)
    const isWorthIt = countOwnTokens(source, family) >= bars.tokens
    const moves = isSafe && isWorthIt && averageChance(source, withText, 'chanceAlone') >= bars.chance
    return moves ? [section] : section.children.flatMap(visit)
  }
  return source.document.sections.filter(({parent}) => !parent).flatMap(visit)
}
