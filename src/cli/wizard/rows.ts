import {memoize} from '../../collections.js'
import {familyOf, type Section} from '../../document/sections.js'
import type {Source} from '../../layout/sources.js'
import {coverage, locateEntries, type Move} from '../../plan/moves.js'
import type {PlanImport, PlanSection} from '../../plan/plan.js'
import type {Session} from './session.js'

export interface SectionRow {
  entry: PlanSection
  source: Source
  section: Section
  /** The section, and those below it that have no row of their own. */
  members: Section[]
  move?: Move
}

export interface ImportRow {
  entry: PlanImport
  source: Source
  section?: undefined
  move?: Move
}

/** One line of the list: an entry of the plan, with its text and where that goes. */
export type Row = SectionRow | ImportRow

export const rowsOf = memoize(({site, draft: {plan, moves}}: Session): Row[] => {
  const covering = coverage(site, plan)
  const moveOf = new Map(moves.flatMap((move) => move.entries.map((entry) => [entry, move] as const)))
  const sections = [...locateEntries(site, plan)].map(([entry, {source, section}]) => ({
    entry,
    source,
    section,
    members: familyOf(section).filter((member) => covering.get(member) === entry),
    move: moveOf.get(entry)
  }))
  const imports = plan.imports.flatMap((entry) =>
    site.sources
      .filter(({path}) => path === entry.path)
      .map((source) => ({entry, source, move: moves.find(({path}) => path === entry.path)}))
  )
  return [...sections, ...imports]
})

export function titleOf(row: Row): string {
  return row.section ? row.section.path.join(' › ') : `@${row.entry.path}`
}

export function textOf(row: Row): string {
  if (!row.section) return row.source.document.text
  const blocks = row.members.flatMap((member) => member.blocks)
  return row.source.document.text.slice(blocks[0]?.start, blocks.at(-1)?.end)
}

/** Why a section cannot leave the root, if it cannot. */
export function whyFixed({section}: Row): string | undefined {
  if (section?.marker === 'keep') return 'It has a keep marker. Take that out of the file to move the section.'
  return section?.heading.pin === 'region' ? 'Another tool manages this section, so it stays.' : undefined
}
