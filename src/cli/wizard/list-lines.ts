import {ancestorsOf} from '../../document/sections.js'
import {formatChange, percent} from '../migrate/text.js'
import {drawBar, color, counted, figure, fit, pad, measureWidth} from '../terminal.js'
import {atMost, cell, inline, wrap} from './lines.js'
import {linesOf, titleOf, whyFixed, type Row} from './rows.js'
import type {Session} from './session.js'

/** A line of the list: a row, or a heading or file that rows stand under. */
export type ListLine = {row: Row; depth: number} | {label: string; depth: number}

const barWidth = 6
/** The cursor and the tick, the tokens, the bar and the kind, with the gaps between them. */
const fixedWidth = 6 + 8 + (barWidth + 1) + 11

function columnsFor(width: number): {title: number; place: number} {
  const free = width - fixedWidth
  const title = Math.max(8, Math.min(48, Math.round(free * 0.55)))
  return {title, place: Math.max(1, free - title)}
}

export function itemsOf(rows: Row[]): ListLine[] {
  const hasSeveralFiles = new Set(rows.flatMap((row) => (row.section ? [row.source] : []))).size > 1
  const shown = new Set<unknown>(rows.map(({section}) => section))
  const once = (key: unknown, label: string, depth: number): ListLine[] =>
    shown.size < shown.add(key).size ? [{label, depth}] : []
  return rows.flatMap((row) => {
    if (!row.section) return [...once('imports', 'Imports that have other readers', 0), {row, depth: 1}]
    const ancestors = ancestorsOf(row.section)
    return [
      ...(hasSeveralFiles ? once(row.source, `── ${row.source.name}`, 0) : []),
      ...ancestors.flatMap((section, depth) => once(section, section.title, depth)),
      {row, depth: ancestors.length}
    ]
  })
}

function tickOf(row: Row): string {
  if (!row.move) return color.dim(whyFixed(row) ? '[-]' : '[ ]')
  const isGuest = row.section && row.move.entries[0] !== row.entry
  return color.green(isGuest ? '[+]' : row.move.destination === 'rule' ? '[r]' : '[x]')
}

export function columnHeads(width: number): string {
  const {title} = columnsFor(width)
  return color.dim(`  Move${cell(' Section', title)} Tokens ${cell('', barWidth)} ${cell('Kind', 11)}Goes to`)
}

export function itemLine(item: ListLine, isActive: boolean, mostTokens: number, width: number): string {
  const {title, place} = columnsFor(width)
  const indent = '  '.repeat(Math.min(item.depth, 3))
  if (!('row' in item)) return `      ${color.dim(cell(indent + item.label, width - 6))}`
  const {row} = item
  const tokens = row.entry.tokens ?? 0
  const name = cell(indent + (row.section ? row.section.title + linesOf(row) : titleOf(row)), title)
  const kind = row.section ? (row.entry.kind ?? '') : 'import'
  return [
    isActive ? color.cyan('❯') : ' ',
    tickOf(row),
    isActive ? color.cyan(color.bold(name)) : name,
    pad(figure(tokens), 6, 'right'),
    drawBar(tokens / mostTokens, barWidth),
    pad(kind, 10),
    fit(inline(row.move?.name ?? ''), place)
  ].join(' ')
}

export function totalLine({migration: {report}}: Session): string {
  const {tokens} = report
  return `Always-on tokens: ${color.bold(`${figure(tokens.before)} → ${figure(tokens.after)} (${formatChange(tokens)})`)}`
}

export function headLine(session: Session, rows: Row[], width: number): string {
  const total = totalLine(session)
  const tally = `${rows.filter(({move}) => move).length} of ${counted(rows.length, 'section')} move`
  return `${color.bold('skillshift')}  ${pad(tally, width - 14 - measureWidth(total))}  ${total}`
}

function fateOf({move}: Row): string {
  if (!move) return 'stays'
  if (move.destination === 'index') return 'an index line in place of the import'
  const others = move.entries.length > 1 ? `, with ${counted(move.entries.length - 1, 'other')}` : ''
  return `${move.destination} ${move.name}${others}`
}

function describeRow(row: Row, {resolved, migration}: Session): string[] {
  const {move} = row
  if (move?.destination === 'index') return [`Index line: ${move.trigger}`]
  if (move) {
    const {share} = migration.report.skills.find(({name}) => name === move.name) ?? {}
    const triggers = Object.values(move.when).flat().join(', ')
    const demand = share === undefined ? '' : ` (${percent(share)} of commits)`
    return [`Triggers${demand}: ${triggers || 'none'}`, `Description: ${move.description}`]
  }
  if (!row.section) return ['Tick it to put an index line in place of the import. The file itself is not changed.']
  const {file, line} = row.source.locate(row.section.heading.line)
  const held = resolved.notes.find((note) => note.file === file && note.line === line)?.message
  const [reason] = row.entry.destination === 'root' && row.entry.name === undefined ? (row.entry.reasons ?? []) : []
  return [whyFixed(row) ?? held ?? (reason ? `It ${reason}.` : '')]
}

/** All that there is no room for in the row itself. */
export function rowDetails(row: Row, session: Session, count: number, width: number): string[] {
  const fate = fit(inline(fateOf(row)), Math.floor(width * 0.6))
  const title = fit(inline(titleOf(row)), width - measureWidth(fate) - 3)
  const [first = '', ...rest] = describeRow(row, session).map(inline)
  const lines = [
    `${color.bold(title)} → ${row.move ? color.green(fate) : fate}`,
    ...atMost(wrap(first, width), rest.length > 0 ? 1 : count, width),
    ...rest.flatMap((line) => wrap(color.dim(line), width))
  ]
  return atMost(lines, count, width)
}
