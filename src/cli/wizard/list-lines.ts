// Draws the rows of the list of sections.
import {listAncestors} from '../../document/sections.js'
import {formatTokens} from '../migrate/report.js'
import {cleanLine, color, drawBar, figure, fit, formatPercent, pad} from '../terminal.js'
import {drawCell} from './lines.js'
import {explainWhyLocked, nameLines, nameRow, type Row} from './rows.js'
import type {Session} from './session.js'

/** A line of the list: a row, or a heading or file that rows stand under. */
interface Item {
  label: string
  depth: number
  row?: Row
}

const barWidth = 6
/** The width of the cursor and the tick, the tokens, the bar and the kind, with the gaps between them. */
const fixedWidth = 6 + 8 + (barWidth + 1) + 11

const measureTitle = (width: number): number => Math.max(8, Math.min(48, Math.round((width - fixedWidth) * 0.55)))

export function listItems(rows: Row[]): Item[] {
  const hasSeveralFiles = new Set(rows.flatMap((row) => (row.section ? [row.source] : []))).size > 1
  const shown = new Set<unknown>(rows.map(({section}) => section))
  const once = (key: unknown, label: string, depth: number): Item[] =>
    shown.size < shown.add(key).size ? [{label, depth}] : []
  return rows.flatMap((row) => {
    if (!row.section)
      return [...once('imports', 'Imports that have other readers', 0), {row, label: nameRow(row), depth: 1}]
    const ancestors = listAncestors(row.section)
    return [
      ...(hasSeveralFiles ? once(row.source, `── ${row.source.name}`, 0) : []),
      ...ancestors.flatMap((section, depth) => once(section, section.title, depth)),
      {row, label: row.section.title + nameLines(row), depth: ancestors.length}
    ]
  })
}

function drawTick(row: Row): string {
  if (!row.move) return color.dim(explainWhyLocked(row) ? '[-]' : '[ ]')
  const isGuest = row.section && row.move.entries[0] !== row.entry
  return color.green(isGuest ? '[+]' : row.move.destination === 'rule' ? '[r]' : '[x]')
}

export function drawColumnHeads(width: number): string {
  return color.dim(
    `  Move${drawCell(' Section', measureTitle(width))} Tokens ${drawCell('', barWidth)} ${drawCell('Kind', 11)}Goes to`
  )
}

export function drawItem({label, depth, row}: Item, isActive: boolean, mostTokens: number, width: number): string {
  const indented = '  '.repeat(Math.min(depth, 3)) + label
  if (!row) return `      ${color.dim(cleanLine(indented))}`
  const [name, tokens] = [drawCell(indented, measureTitle(width)), row.entry.tokens ?? 0]
  const kind = row.section ? (row.entry.kind ?? '') : 'import'
  return [
    isActive ? color.cyan('❯') : ' ',
    drawTick(row),
    isActive ? color.cyan(color.bold(name)) : name,
    pad(figure(tokens), 6, 'right'),
    drawBar(tokens / mostTokens, barWidth),
    pad(kind, 10),
    cleanLine(row.move?.name ?? '')
  ].join(' ')
}

export function drawTotal({migration: {report}}: Session): string {
  return `Always-on tokens: ${color.bold(formatTokens(report.tokens))}`
}

function describeRow(row: Row, {resolved, migration}: Session): string[] {
  const {move} = row
  if (move?.destination === 'index') return [`An index line takes the place of the import: ${move.trigger}`]
  if (move) {
    const {share} = migration.report.skills.find(({name}) => name === move.name) ?? {}
    const triggers = Object.values(move.when).flat().join(', ')
    const demand = share === undefined ? '' : ` (${formatPercent(share)} of commits)`
    return [`Triggers${demand}: ${triggers || 'none'}`, `Description: ${move.description}`]
  }
  if (!row.section) return ['Tick it to put an index line in place of the import. The file itself is not changed.']
  const {file, line} = row.source.locate(row.section.heading.line)
  const held = resolved.notes.find((note) => note.file === file && note.line === line)?.message
  const [reason] = row.entry.destination === 'root' && row.entry.name === undefined ? (row.entry.reasons ?? []) : []
  return [explainWhyLocked(row) ?? held ?? (reason ? `It ${reason}.` : '')]
}

/** Gives what there is no room for in the row itself. */
export function drawDetails(row: Row, session: Session, width: number): string[] {
  const [first = '', second] = describeRow(row, session).map(cleanLine)
  return [
    color.bold(fit(cleanLine(nameRow(row)), width)),
    ...(second ? [fit(first, width), color.dim(second)] : [first])
  ]
}
