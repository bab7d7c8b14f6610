import {groupBy, sum} from '../collections.js'
import type {Section} from '../document/sections.js'
import {plainTitle} from '../document/titles.js'
import {isVague} from '../describe/subject.js'
import {stemsOf} from '../judge/words.js'
import {judgementOf, type JudgedSource} from './judged.js'
import {leastMixed, wasCut, type Verdict} from './verdicts.js'

/** The verdicts that share one skill, in source order. */
export type Group = Verdict[]

/** In tokens: a subsection below this shares a skill with its siblings. It is less for one that surely moves. */
const smallSubsection = (chance: number): number => (chance >= 0.95 ? 140 : 220)
/** In tokens: what an index line and a listing entry take, and what a close call must save to be worth them. */
export const [skillCost, closeCallCost] = [80, 200]
/** In tokens: the index's heading, lead-in and markers, which the first skill brings. */
const indexCost = 70
/** A verdict below this chance is a close call. */
const clearChance = 0.8
/** A root of this share of the file is short enough, and a section of that share is not small. */
const [shortRoot, smallShare] = [0.4, 0.04]

const tokensOf = ({judgement}: JudgedSource): number => sum([...judgement.sections.values()].map(({tokens}) => tokens))
const savingOf = (group: Group): number => sum(group.map(({saving}) => saving))

function decides(source: JudgedSource, {members}: Verdict): boolean {
  return members.some((member) => judgementOf(source, member).logic.some((found) => 'decision' in found))
}

/** What a verdict shares a skill by: its manual, its parent if it is a small subsection, or nothing but itself. */
function bondOf(source: JudgedSource, verdict: Verdict): unknown {
  const {section, saving, ruling} = verdict
  const {manual} = judgementOf(source, section)
  if (manual) return manual
  if (wasCut(verdict)) return section
  if (!section.parent || section.marker === 'move' || decides(source, verdict)) return verdict
  const isOwnTopic = section.parent.depth < source.document.level && !ruling
  return isVague(section.title) ||
    (!isOwnTopic &&
      (saving < smallSubsection(verdict.chance) || judgementOf(source, section.parent).mixed < leastMixed))
    ? section.parent
    : verdict
}

/** A short introduction has no purpose once all its subsections have gone, so it goes with the first. */
function addIntroductions(verdicts: Verdict[], groups: Group[]): void {
  const groupOf = new Map(groups.flatMap((group) => group.map(({section}) => [section, group] as const)))
  for (const verdict of verdicts.toReversed().filter(wasCut)) {
    const {section, saving, ruling} = verdict
    const first = groupOf.get(section.children[0] as Section)
    if (!first || groupOf.has(section) || !section.children.every((child) => groupOf.has(child))) continue
    const goes = !ruling && saving > 0 && (verdict.moves || saving < 40)
    if (goes) first.unshift(verdict)
    if (goes || section.passages.length === 0) groupOf.set(section, first)
  }
}

/** Doubt means stay: a close call moves only while the root is still too large without it, the clearest first. */
function withoutSpareCloseCalls(source: JudgedSource, groups: Group[]): Group[] {
  const chanceOf = (group: Group): number => sum(group.map(({chance, saving}) => chance * saving)) / savingOf(group)
  const isClose = (group: Group): boolean =>
    !source.isMigrated && chanceOf(group) < clearChance && !group.some(({ruling}) => ruling)
  const netSaving = (group: Group): number => savingOf(group) - skillCost
  const total = tokensOf(source)
  let left = total - sum(groups.filter((group) => !isClose(group)).map(netSaving))
  const spare = new Set<Group>()
  for (const group of groups.filter(isClose).sort((a, b) => chanceOf(b) - chanceOf(a))) {
    if (left <= total * shortRoot) spare.add(group)
    else left -= netSaving(group)
  }
  return groups.filter((group) => !spare.has(group))
}

/** The verdicts that are worth a skill, in groups. One that is in none stays. */
export function groupVerdicts(source: JudgedSource, verdicts: Verdict[]): Group[] {
  const leastForCloseCall = Math.max(skillCost, Math.min(closeCallCost, smallShare * tokensOf(source)))
  const isForced = (verdict: Verdict): boolean =>
    Boolean(verdict.ruling ?? (verdict.saving > 0 && decides(source, verdict)))
  const isWorthIt = (group: Group): boolean =>
    group.some(isForced) ||
    savingOf(group) >= (group.some(({chance}) => chance >= clearChance) ? skillCost : leastForCloseCall)
  const moving = verdicts.filter(({moves, saving, ruling}) => moves && (saving > 0 || ruling))
  const bonded = [...groupBy(moving, (verdict) => bondOf(source, verdict)).values()]
  const groups = withoutSpareCloseCalls(source, bonded.filter(isWorthIt))
  const paysForIndex = savingOf(groups.flat()) >= indexCost + skillCost * groups.length
  if (!paysForIndex && !source.isMigrated && !groups.flat().some(isForced)) return []
  addIntroductions(verdicts, groups)
  return groups
}

/** Lower for neighbours that are small and have a heading or a word of theirs in common. */
function distance(a: Group, b: Group): number {
  const [last, first] = [a.at(-1) as Verdict, b[0] as Verdict]
  const parentOf = (verdict: Verdict): unknown => (wasCut(verdict) ? verdict.section : verdict.section.parent)
  const stems = ({section}: Verdict): string[] => stemsOf(plainTitle(section.title)).filter((stem) => stem.length > 3)
  const apart = parentOf(last) !== parentOf(first) ? 40 : parentOf(last) ? 1 : 6
  return (savingOf(a) + savingOf(b)) * apart * (stems(last).some((stem) => stems(first).includes(stem)) ? 0.3 : 1)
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
