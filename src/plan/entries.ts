// Between a plan's entries, which name text by its headings and lines, and the text itself.
import {groupBy, sum, unique} from '../collections.js'
import {listFragments, type Part} from '../document/parts.js'
import {listFamily, type Section} from '../document/sections.js'
import {plainTitle} from '../document/titles.js'
import {countFragmentTokens} from '../judge/section-features.js'
import {countTokens} from '../tokens/count.js'
import {getJudgement} from './caution.js'
import {listParts, listOwnSources, type JudgedPackage, type JudgedSource} from './judged.js'
import type {Plan, PlanSection, SectionKind} from './plan.js'

/** A section or, without one, the opening. */
export interface PlacedSection {
  source: JudgedSource
  section?: Section
}

/** Which of a plan's entries decides each piece of text. Text without one stays. */
export interface Coverage {
  places: Map<PlanSection, PlacedSection>
  entries: Map<Part | Section, PlanSection>
}

export function sectionKey(file: string, heading: string[], occurrence: number = 1): string {
  return JSON.stringify([file, heading, occurrence])
}

export function sectionsByKey(judged: JudgedPackage): Map<string, PlacedSection> {
  const name = (source: JudgedSource, file: string): [string, PlacedSection][] => [
    [sectionKey(file, []), {source}],
    ...source.document.sections.map((section): [string, PlacedSection] => [
      sectionKey(file, section.path, section.occurrence),
      {source, section}
    ])
  ]
  const [sources, {secondRoot}] = [listOwnSources(judged), judged.layout]
  // A stored plan may have been made for the two roots merged, and then names the sections of both by the second.
  const merged = secondRoot && sources[0] ? name(sources[0], secondRoot) : []
  const own = sources.flatMap((source) =>
    name(source, source.name).filter(([, {section}]) => !section || !source.twins.has(section))
  )
  return new Map([...merged, ...own])
}

export function isOverlapping(
  {numberOf}: JudgedSource,
  {line, lastLine}: Pick<Part, 'line' | 'lastLine'>,
  [first, last]: [number, number]
): boolean {
  return numberOf(line) <= last && first <= numberOf(line) + lastLine - line
}

export function findPartsWithin({source, section}: PlacedSection, [first, last]: [number, number]): Part[] {
  return listParts(source, section).filter(({line}) => source.numberOf(line) >= first && source.numberOf(line) <= last)
}

const isFixed = ({marker, heading}: Section): boolean => marker === 'keep' || heading.pin !== undefined

/** A keep marker or managed text ends an entry's reach. */
export function findCoverage(judged: JudgedPackage, plan: Plan): Coverage {
  const known = sectionsByKey(judged)
  const places = new Map<PlanSection, PlacedSection>()
  for (const entry of plan.sections) {
    const place = known.get(sectionKey(entry.file, entry.heading, entry.occurrence))
    if (place) places.set(entry, place)
  }
  const ownEntries = groupBy(
    [...places.keys()].filter(({lines}) => !lines),
    (entry) => places.get(entry)?.section
  )
  const entries: Coverage['entries'] = new Map()
  for (const source of listOwnSources(judged)) {
    for (const section of source.document.sections) {
      const entry =
        ownEntries.get(section)?.[0] ?? (section.parent && !isFixed(section) ? entries.get(section.parent) : undefined)
      if (entry) for (const text of [section, ...listParts(source, section)]) entries.set(text, entry)
    }
  }
  for (const [entry, place] of places)
    for (const part of entry.lines ? findPartsWithin(place, entry.lines) : []) entries.set(part, entry)
  return {places, entries}
}

function classify(source: JudgedSource, members: Section[]): SectionKind {
  if (members.some((member) => getJudgement(source, member).logic.length > 0)) return 'logic'
  const hasSteps = members.some(({blocks}) => blocks.some(({node}) => node.type === 'list' && node.ordered))
  return hasSteps || /^(?:\S+ing|how to) \S/i.test(plainTitle(members[0]?.title ?? '')) ? 'procedure' : 'reference'
}

/** An entry that keeps these sections, the first and those below it, in the root. With none it is for the opening. */
export function makeEntry(source: JudgedSource, members: Section[]): PlanSection {
  const [section] = members
  return {
    file: source.name,
    heading: section?.path ?? [],
    occurrence: section?.occurrence,
    line: source.locate(section?.heading.line ?? 1).line,
    tokens: sum(members.map((member) => countTokens(member.heading.text) + getJudgement(source, member).tokens)),
    kind: 'always-on',
    destination: 'root'
  }
}

/** A skill as a judge proposes it. Its words go on the first of its entries. */
export type Proposed = Omit<PlanSection, 'file' | 'heading'> & {name: string}

/** The skills that each part goes to, and each section that has no text. */
export type Choices = Map<Part | Section, Proposed[]>

/** The fewest entries that say where all the text of a source goes. `explain` says why some sections stay. */
export function listEntries(
  source: JudgedSource,
  choices: Choices,
  explain: (members: Section[]) => Pick<PlanSection, 'confidence' | 'reasons'>
): PlanSection[] {
  const described = new Set<Proposed>()
  const keyOf = (skills: Proposed[] = []): string => skills.map(({name}) => name).join()
  const listChoices = (section: Section): Proposed[][] => {
    const parts = listParts(source, section)
    return (parts.length > 0 || section.children.length > 0 ? parts : [section]).map((text) => choices.get(text) ?? [])
  }
  const toEntry = (members: Section[], [skill, ...others]: Proposed[]): PlanSection => {
    if (!skill) return {...makeEntry(source, members), ...explain(members)}
    const {name, destination, confidence, reasons} = skill
    const words = described.has(skill) ? {name, destination, confidence, reasons} : skill
    described.add(skill)
    const alsoIn = others.length > 0 ? others.map((other) => other.name) : undefined
    return {...makeEntry(source, members), kind: classify(source, members), ...words, alsoIn}
  }
  /** An entry with lines for each run of parts that goes another way than its section. */
  const listRuns = (section: Section | undefined, usual: Proposed[]): PlanSection[] => {
    const parts = listParts(source, section)
    let count = 0
    const runs = groupBy(parts.entries(), ([at, part]) =>
      keyOf(choices.get(part)) === keyOf(choices.get(parts[at - 1] as Part)) ? count : ++count
    )
    return [...runs.values()].flatMap((run): PlanSection[] => {
      const own = run.map(([, part]) => part)
      const [first, last] = [own[0], own.at(-1)] as [Part, Part]
      const [skills = [], line] = [choices.get(first), source.numberOf(first.line)]
      if (keyOf(skills) === keyOf(usual)) return []
      const size = {line: source.locate(first.line).line, tokens: countFragmentTokens(listFragments(own))}
      return [{...toEntry(section ? [section] : [], skills), ...size, lines: [line, line + last.lastLine - first.line]}]
    })
  }
  const visit = (section: Section): PlanSection[] => {
    const family = listFamily(section)
    const all = family.flatMap(listChoices)
    const hasTwins = family.some((member) => source.twins.has(member))
    // Subsections may leave a heading that cannot.
    const isLeftBehind = isFixed(section) && all.some((skills) => skills.length > 0)
    if (!hasTwins && !isLeftBehind && unique(all.map(keyOf)).length <= 1) return [toEntry(family, all[0] ?? [])]
    const own = listChoices(section)
    const usual = own.find((skills) => skills.length === 0) ?? own[0] ?? []
    // A heading with no text of its own needs an entry only to end the reach of one above it.
    const isNamed = !source.twins.has(section) && (own.length > 0 || section.parent)
    return [
      ...(isNamed ? [toEntry([section], usual), ...listRuns(section, usual)] : []),
      ...section.children.flatMap(visit)
    ]
  }
  return [...listRuns(undefined, []), ...source.document.sections.filter(({parent}) => !parent).flatMap(visit)]
}
