import {sum} from '../collections.js'
import {ancestorsOf, familyOf, type Section} from '../document/sections.js'
import {clearMoves, laterBar} from './clear-moves.js'
import {judgementOf, type JudgedSource} from './judged.js'
import {offlineRules, savingsIn} from './kept.js'
import {obstacleOf, rulingOver, type Ruling} from './rulings.js'

/** Whether some text that goes one way together moves, by the offline judge and the rulings. */
export interface Verdict {
  section: Section
  /** The section with all below it or, if that was cut, the section alone. */
  members: Section[]
  moves: boolean
  /** That few tasks need it. */
  chance: number
  /** The reason, where the judge did not decide. */
  ruling?: string
  /** The tokens that moving it would take out of the root, before its index line. */
  saving: number
}

/** Text that stays by mistake costs tokens; text that moves by mistake may be missed. So the bar is above a half. */
const leastChance = 0.57
/** In tokens that would go the wrong way: what cutting a section at its subheadings must gain. */
const leastGain = 20
/** From this chance on, a section's subsections count as unrelated. */
export const leastMixed = 0.5

export function wasCut({section, members}: Verdict): boolean {
  return members.length === 1 && section.children.length > 0
}

/** The sections in which some subsections should move and others stay. */
function dividedSections(source: JudgedSource): Set<Section> {
  const divided = new Set<Section>()
  const costOf = (sections: Section[]): number => {
    const pulls = sections
      .map((section) => judgementOf(source, section))
      .map(({tokens, chance}) => tokens * (chance - leastChance))
    return Math.min(sum(pulls.filter((pull) => pull > 0)), -sum(pulls.filter((pull) => pull < 0)))
  }
  const best = (section: Section): number => {
    const [whole, cut] = [costOf(familyOf(section)), leastGain + sum(section.children.map(best))]
    if (cut < whole) divided.add(section)
    return Math.min(whole, cut)
  }
  for (const section of source.document.sections) if (!section.parent) best(section)
  return divided
}

/** A verdict for each section, alone or with those below it, in source order. `cut` is judged in parts in any case. */
export function verdictsOn(source: JudgedSource, rulings: ReadonlyMap<Section, Ruling>, cut?: Section): Verdict[] {
  const {document, isMigrated} = source
  const savings = savingsIn(source, offlineRules(source))
  const isDecided = (section: Section): boolean => Boolean(rulingOver(section, rulings) ?? obstacleOf(section))
  const clear = isMigrated ? clearMoves(source, {savingOf: (section) => savings.get(section), isDecided}, laterBar) : []
  const isClear = new Set(clear.flatMap(familyOf))
  const apart = document.sections.filter((section) => rulings.has(section) || obstacleOf(section))
  const repeats = new Set(
    [...(isMigrated ? source.holders.keys() : [])].filter((section) => savings.get(section) && !isDecided(section))
  )
  const mustCut = new Set([
    ...[...apart, ...clear, ...(cut?.children ?? [])].flatMap(ancestorsOf),
    ...apart.filter(obstacleOf),
    ...[...repeats].flatMap((section) => [...ancestorsOf(section), section]),
    ...(isMigrated ? [] : [...dividedSections(source)].filter((section) => !rulingOver(section, rulings)))
  ])
  const verdictOn = (section: Section, members: Section[]): Verdict => {
    const all = members.map((member) => judgementOf(source, member))
    const chances = all.map(({tokens, chance, chanceAlone}) => (tokens + 1) * (isMigrated ? chanceAlone : chance))
    const chance = sum(chances) / sum(all.map(({tokens}) => tokens + 1))
    const repeat: Ruling = {decision: 'move', reason: `is in the skill ${source.holders.get(section)?.name} already`}
    const ruling = repeats.has(section) ? repeat : rulingOver(section, rulings)
    const isEmpty = all.every(({tokens}) => tokens === 0)
    const obstacle =
      ruling?.decision === 'keep'
        ? undefined
        : (obstacleOf(section) ?? (isEmpty ? 'has no text of its own to move' : undefined))
    const moves =
      !obstacle && (ruling ? ruling.decision === 'move' : isMigrated ? isClear.has(section) : chance >= leastChance)
    return {
      section,
      members,
      moves,
      chance,
      ruling: obstacle ?? ruling?.reason,
      saving: sum(members.map((member) => savings.get(member) ?? 0))
    }
  }
  const visit = (section: Section): Verdict[] => {
    const whole = verdictOn(section, familyOf(section))
    const isBundle = whole.moves && judgementOf(source, section).mixed >= leastMixed
    const isCut =
      mustCut.has(section) ||
      (!whole.ruling && (isBundle || (section.depth < document.level && !judgementOf(source, section).manual)))
    return isCut && section.children.length > 0
      ? [verdictOn(section, [section]), ...section.children.flatMap(visit)]
      : [whole]
  }
  return document.sections.filter(({parent}) => !parent).flatMap(visit)
}
