import {listFragments} from '../../document/parts.js'
import {listFamily, type Section} from '../../document/sections.js'
import {findCoverage, findPartsWithin} from '../../plan/entries.js'
import type {JudgedPackage, JudgedSource} from '../../plan/judged.js'
import type {PlanImport, PlanSection} from '../../plan/plan.js'
import type {Move, ResolvedPlan} from '../../plan/resolved.js'

export interface SectionRow {
  entry: PlanSection
  source: JudgedSource
  section: Section
  /** The section, and those below it that have no row of their own. */
  members: Section[]
  move?: Move
}

export interface ImportRow {
  entry: PlanImport
  source: JudgedSource
  section?: undefined
  move?: Move
}

/** One line of the list: an entry of the plan, with its text and where that goes. */
export type Row = SectionRow | ImportRow

export function listRows(judged: JudgedPackage, {plan, moves}: ResolvedPlan): Row[] {
  const coverage = findCoverage(judged, plan)
  const moveOf = new Map(moves.flatMap((move) => move.entries.map((entry) => [entry, move] as const)))
  // The text above the first heading has no row. An agent may move it, and the diff then shows that.
  const sections = [...coverage.places].flatMap(([entry, {source, section}]) => {
    const members = section ? listFamily(section).filter((member) => coverage.entries.get(member) === entry) : []
    return section ? [{entry, source, section, members, move: moveOf.get(entry)}] : []
  })
  const imports = plan.imports.flatMap((entry) =>
    judged.sources
      .filter(({path}) => path === entry.path)
      .map((source) => ({entry, source, move: moves.find(({path}) => path === entry.path)}))
  )
  return [...sections, ...imports]
}

/** Tells apart the rows that each have a part of one section. */
export function nameLines({entry}: Row): string {
  return 'lines' in entry && entry.lines ? `, lines ${entry.lines.join('-')}` : ''
}

export function nameRow(row: Row): string {
  return row.section ? row.section.path.join(' › ') + nameLines(row) : `@${row.entry.path}`
}

export function readRowText(row: Row): string {
  if (!row.section) return row.source.document.text
  const {lines} = row.entry
  const blocks = lines ? listFragments(findPartsWithin(row, lines)) : row.members.flatMap((member) => member.blocks)
  return row.source.document.text.slice(blocks[0]?.start, blocks.at(-1)?.end)
}

/** Says why a section cannot leave the root, if it cannot. */
export function explainWhyLocked({section}: Row): string | undefined {
  if (section?.marker === 'keep') return 'It has a keep marker. Take that out of the file to move the section.'
  return section?.heading.pin === 'region' ? 'Another tool manages this section, so it stays.' : undefined
}
