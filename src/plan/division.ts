// Whoever made a plan, these are the moves in it that can be carried out without leaving text that misleads.
import {groupBy, sum, unique} from '../collections.js'
import {findBonds} from '../document/bonds.js'
import {listFragments, type Part} from '../document/parts.js'
import {findConditions, isPinned} from '../document/passages.js'
import {listFamily, type Section} from '../document/sections.js'
import type {Rule} from '../judge/rules.js'
import type {Note} from '../note.js'
import type {Coverage} from './entries.js'
import {listConditions} from './excerpt.js'
import {listParts, type JudgedPackage, type JudgedSource} from './judged.js'
import {hasUnfilledTemplate, pinnedReason} from './offline.js'
import {isAgentPlan, type Plan, type PlanSection} from './plan.js'
import {findRules} from './rules.js'
import {explainWhyFixed} from './rulings.js'

/** Where the text of one source goes. */
export interface Division {
  source: JudgedSource
  /** The skills that each part or section goes to, each by its first entry. What is missing here stays. */
  homes: Map<Part | Section, PlanSection[]>
  /** Parts that go to a skill with their section, and that the root keeps too since they hold a rule. */
  kept: Set<Part>
  rules: Rule[]
  notes: Note[]
}

/** Under an agent's plan a section stays whole if its rules are more than this share of it, or free less than this many characters. */
const [mostKept, leastFreed] = [0.6, 400]

const sizeOf = (parts: Part[]): number => sum(listFragments(parts).map(({text}) => text.length))

function assignHomes(source: JudgedSource, plan: Plan, {entries}: Coverage): Division['homes'] {
  const moving = plan.sections.filter(({destination}) => destination !== 'root')
  const firstByName = new Map(moving.toReversed().map((entry) => [entry.name, entry]))
  const homes: Division['homes'] = new Map()
  for (const text of [...source.document.sections, ...source.parts]) {
    const entry = entries.get(text)
    if (!entry || entry.destination === 'root' || ('passage' in text && isPinned(text.passage))) continue
    const own = entry.name === undefined ? entry : firstByName.get(entry.name)
    homes.set(
      text,
      unique([own, ...(entry.alsoIn ?? []).map((name) => firstByName.get(name))].flatMap((one) => one ?? []))
    )
  }
  return homes
}

export function divideSource(judged: JudgedPackage, source: JudgedSource, plan: Plan, coverage: Coverage): Division {
  const homes = assignHomes(source, plan, coverage)
  const {rules, parts: ruleParts} = findRules(plan, source)
  const [kept, notes] = [new Set<Part>(), [] as Note[]]
  const listMoving = (section: Section | undefined): Part[] =>
    listParts(source, section).filter((part) => homes.has(part))
  const isSent = (part: Part): boolean => (coverage.entries.get(part)?.destination ?? 'root') !== 'root'
  const holdBack = (
    sections: (Section | undefined)[],
    reason: string,
    [first] = sections.flatMap(listMoving)
  ): void => {
    const {section} = first?.passage ?? {}
    const message = `${section ? `"${section.title}"` : 'This text'} stays, since it ${reason}.`
    if (first) notes.push({...source.locate(section?.heading.line ?? first.line), message})
    for (const one of sections) for (const text of [...listMoving(one), ...(one ? [one] : [])]) homes.delete(text)
  }
  for (const section of [undefined, ...source.document.sections]) {
    const moving = listMoving(section)
    // A heading does not leave without any of its text.
    if (section && moving.length === 0 && section.passages.length > 0)
      holdBack([section], pinnedReason, listParts(source, section).filter(isSent))
    if (moving.length === 0) continue
    const obstacle = section && explainWhyFixed(source, section)
    const holdsRule = moving.some((part) => ruleParts.has(part))
    const conditions = section && holdsRule ? findConditions({...section, children: []}, isAgentPlan(plan)) : []
    const staying = moving.filter((part) => ruleParts.has(part) || conditions.includes(part.passage))
    const freed = sizeOf(moving) - sizeOf(staying)
    const isHollow = !isAgentPlan(plan) ? freed === 0 : freed < Math.max(leastFreed, (1 - mostKept) * sizeOf(moving))
    const template = listFragments(moving).find(({text}) => hasUnfilledTemplate(judged, text))
    if (obstacle) holdBack([section], obstacle)
    else if (template)
      holdBack(
        [section],
        judged.layout.fillsTemplates
          ? 'has a template variable that the prompt itself sets'
          : 'has a template variable, which nothing would fill in. If your application can, add --templates'
      )
    else if (holdsRule && isHollow) holdBack([section], 'holds a rule that must stay always-on, and little else')
    else for (const part of staying) kept.add(part)
  }
  const isLeft = (section: Section): boolean =>
    section.passages.length + section.children.length === 0
      ? !homes.has(section)
      : listParts(source, section).some((part) => !homes.has(part) || kept.has(part))
  const introducesWhatStays = ({passage: {section}, fragments: [first]}: Part): boolean =>
    section !== undefined &&
    listFamily(section).slice(1).some(isLeft) &&
    listConditions(source, section, plan).some((fragment) => fragment === first)
  const sent = source.parts.filter((part) => homes.has(part) && !source.holders.has(part.passage.section as Section))
  for (const parts of groupBy(sent, (part) => homes.get(part)?.[0]).values())
    if (parts.every((part) => kept.has(part) || introducesWhatStays(part)))
      holdBack(unique(parts.map(({passage}) => passage.section)), 'introduces text that stays')
  const bonds = findBonds(
    source.document,
    source.references.filter(({by}) => by === 'count')
  )
  const isCut = (sections: Section[]): boolean => {
    const parts = sections.flatMap((section) => listParts(source, section)).filter(({passage}) => !isPinned(passage))
    const shared =
      homes.get(parts[0] as Part)?.filter((home) => parts.every((part) => homes.get(part)?.includes(home))) ?? []
    return parts.some((part) => homes.has(part)) && (shared.length === 0 || parts.some((part) => kept.has(part)))
  }
  // Holding back one bond may cut another.
  for (let cut; (cut = bonds.find(({sections}) => isCut(sections)));) holdBack(cut.sections, cut.reason)
  return {source, homes, kept: new Set([...kept].filter((part) => homes.has(part))), rules, notes}
}

/** The sections of a second root go wherever their twins in the first go. */
export function followTwins(second: Division, first: Division): void {
  const {source, homes, kept} = second
  for (const [section, twin] of source.twins) {
    const theirs = [twin, ...listParts(first.source, twin)]
    for (const [at, text] of [section, ...listParts(source, section)].entries()) {
      const other = theirs[at] as Part | Section
      const home = section.marker === 'keep' ? undefined : first.homes.get(other)
      if (home) homes.set(text, home)
      else homes.delete(text)
      if (home && 'passage' in text && first.kept.has(other as Part)) kept.add(text)
    }
  }
}
