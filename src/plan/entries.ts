import {groupBy} from '../collections.js'
import type {Passage} from '../document/passages.js'
import type {Section} from '../document/sections.js'
import {ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import type {Plan, PlanSection} from './plan.js'

export interface PlacedSection {
  source: JudgedSource
  section: Section
}

/** Which of a plan's entries decides each piece of text. Text without one stays. */
export interface Coverage {
  /** The section that each entry names, if there is one. */
  places: Map<PlanSection, PlacedSection>
  sections: Map<Section, PlanSection>
  passages: Map<Passage, PlanSection>
}

export function sectionKey(file: string, heading: string[], occurrence: number = 1): string {
  return JSON.stringify([file, heading, occurrence])
}

export function sectionsByKey(judgedPackage: JudgedPackage): Map<string, PlacedSection> {
  return new Map(
    ownSources(judgedPackage).flatMap((source) =>
      source.document.sections.map(
        (section) => [sectionKey(source.name, section.path, section.occurrence), {source, section}] as const
      )
    )
  )
}

export function passagesWithin({source, section}: PlacedSection, [first, last]: [number, number]): Passage[] {
  return section.passages.filter(({line}) => source.numberOf(line) >= first && source.numberOf(line) <= last)
}

/** A keep marker or another tool's region ends an entry's reach. */
export function coverageOf(judgedPackage: JudgedPackage, plan: Plan): Coverage {
  const known = sectionsByKey(judgedPackage)
  const places = new Map<PlanSection, PlacedSection>()
  for (const entry of plan.sections) {
    const place = known.get(sectionKey(entry.file, entry.heading, entry.occurrence))
    if (place) places.set(entry, place)
  }
  const entriesOf = groupBy(places.keys(), (entry) => places.get(entry)?.section)
  const coverage: Coverage = {places, sections: new Map(), passages: new Map()}
  for (const place of known.values()) {
    const {section} = place
    const own = entriesOf.get(section) ?? []
    const isFixed = section.marker === 'keep' || section.heading.pin === 'region'
    const whole =
      own.find(({lines}) => !lines) ?? (section.parent && !isFixed ? coverage.sections.get(section.parent) : undefined)
    if (whole) coverage.sections.set(section, whole)
    if (whole) for (const passage of section.passages) coverage.passages.set(passage, whole)
    for (const entry of own)
      for (const passage of entry.lines ? passagesWithin(place, entry.lines) : []) coverage.passages.set(passage, entry)
  }
  return coverage
}
