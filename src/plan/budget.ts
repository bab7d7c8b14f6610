import {sum} from '../collections.js'
import {findBonds} from '../document/bonds.js'
import {listFragments} from '../document/parts.js'
import {listFamily, type Section} from '../document/sections.js'
import {countFragmentTokens} from '../judge/section-features.js'
import {averageChance} from './caution.js'
import {findCoverage, listEntries, type Choices, type Proposed} from './entries.js'
import {findFittingSkill} from './hosts.js'
import {listParts, listOwnSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {listTakenNames} from './names.js'
import type {Options, Plan} from './plan.js'
import {proposeSkill} from './propose.js'
import {findRules} from './rules.js'
import {explainWhyFixed, findRulings, findRulingOver} from './rulings.js'
import {measureDemand, proposeWhen} from './words.js'

/** In tokens, on the high side: what one more skill costs in the index, in any client's listing and in pointers. */
const overhead = 140
const leastSaving = 170
/** The heading and lead of a first index. */
const indexFrame = 50

interface Candidate {
  source: JudgedSource
  members: Section[]
  /** In tokens, net of what the move costs. */
  saving: number
  /** Higher for text that should go sooner. */
  rank: number
}

/** From the bottom up, each section that pays together with the small ones below it. */
function findCandidates(
  judged: JudgedPackage,
  source: JudgedSource,
  plan: Plan,
  choices: Choices,
  options: Options
): Candidate[] {
  const [rules, rulings] = [findRules(plan, source).parts, findRulings(judged, source, options)]
  const bonds = findBonds(
    source.document,
    source.references.filter(({by}) => by === 'count')
  )
  const countSaving = (section: Section): number =>
    countFragmentTokens(listFragments(listParts(source, section).filter((part) => !rules.has(part))))
  const isFree = (section: Section): boolean =>
    !findRulingOver(section, rulings) &&
    !explainWhyFixed(source, section) &&
    !source.twins.has(section) &&
    listParts(source, section).every((part) => !choices.has(part))
  const candidates: Candidate[] = []
  const findSmallOnes = (section: Section): Section[] => {
    const members = [...(isFree(section) ? [section] : []), ...section.children.flatMap(findSmallOnes)]
    if (bonds.some(({sections}) => sections.includes(section))) return members
    const saving = sum(members.map(countSaving))
    // What has been chosen counts as gone, as it will for a second run.
    const isWhole = listFamily(section).every((member) => members.includes(member) || choices.has(member))
    if (saving < leastSaving) return isWhole ? members : []
    const fitsSkill = findFittingSkill(section, judged.hosts) !== undefined
    const hasRules = members.some((member) => listParts(source, member).some((part) => rules.has(part)))
    const demand = measureDemand(judged, proposeWhen(judged, source, members))
    const rank = averageChance(source, members) - demand + Number(fitsSkill) - (hasRules ? 0.3 : 0)
    candidates.push({source, members, saving: saving - (fitsSkill ? 0 : overhead), rank})
    return []
  }
  for (const section of source.document.sections) if (!section.parent) findSmallOnes(section)
  return candidates
}

/** The plan with the next most movable sections moved too, enough of them to save `excess` tokens. Their rules stay. */
export function moveMore(judged: JudgedPackage, plan: Plan, options: Options, excess: number): Plan {
  const {entries} = findCoverage(judged, plan)
  const skills = new Map(plan.sections.toReversed().map((entry) => [entry.name, entry]))
  const proposed = new Map(
    [...skills].map(
      ([
        name = '',
        {destination, confidence, reasons, description, trigger, when, reminders, requests, decisions, paths}
      ]) => [
        name,
        {name, destination, confidence, reasons, description, trigger, when, reminders, requests, decisions, paths}
      ]
    )
  )
  const choices: Choices = new Map()
  for (const [text, {destination, name = '', alsoIn = []}] of entries)
    if (destination !== 'root')
      choices.set(
        text,
        [name, ...alsoIn].flatMap((one) => proposed.get(one) ?? [])
      )
  const candidates = listOwnSources(judged).flatMap((source) => findCandidates(judged, source, plan, choices, options))
  if (candidates.length === 0) return plan
  const taken = new Set([...listTakenNames(judged.afterBridge, judged.layout), ...proposed.keys()])
  let tokensToSave = excess + indexFrame
  for (const {source, members, saving} of candidates.sort((a, b) => b.rank - a.rank)) {
    if (tokensToSave <= 0) break
    tokensToSave -= saving
    const skill: Proposed = {
      confidence: 1,
      reasons: [`is the next to go under a budget of ${options.budget}`],
      ...proposeSkill(judged, source, members, taken, {...options, rules: false})
    }
    for (const member of members) for (const text of [member, ...listParts(source, member)]) choices.set(text, [skill])
  }
  const explain = ([section]: Section[]): {confidence?: number; reasons?: string[]} => {
    const {confidence = 1, reasons = ['stays']} = (section && entries.get(section)) ?? {}
    return {confidence, reasons}
  }
  return {...plan, sections: listOwnSources(judged).flatMap((source) => listEntries(source, choices, explain))}
}
