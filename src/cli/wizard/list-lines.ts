import {ancestorsOf} from '../../document/sections.js'
import {changeOf, closeCall} from '../migrate/text.js'
import {bar, color, counted, figure, fit, pad, widthOf} from '../terminal.js'
import {atMost, cell, inline, wrap} from './lines.js'
import {linesOf, titleOf, whyFixed, type Row} from './rows.js'
import type {Session} from './session.js'

/** A line of the list: a row, or a heading or file that rows stand under. */
export type ListLine = {row: Row; depth: number} | {label: string; depth: number}

const barWidth = 6
/** The cursor and the tick, the tokens, the bar and the kind, with the gaps between them. */
const fixedWidth = 6 + 8 + (barWidth + 1) + 11

function columnsFor(width: number): {title: number; place: number; reason: number} {
  const free = width - fixedWidth
  const title = Math.max(8, Math.min(40, Math.round(free * 0.55)))
  const place = free - title >= 45 ? 24 : 0
  return {title, place, reason: Math.max(1, free - title - place)}
}

export function isCloseCall(row: Row): boolean {
  return row.section !== undefined && (row.entry.confidence ?? 1) < closeCall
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

function reasonOf(row: Row): string {
  return row.section ? (row.entry.reasons ?? []).join(', ') : 'has other readers, so it is never cut up'
}

/** The reasons that fit whole, or the start of the first. */
function briefReason(row: Row, width: number): string {
  const reasons = inline(reasonOf(row)).replace(/(?<=^|, )its /g, '')
  const end = widthOf(reasons) > width ? reasons.lastIndexOf(', ', width) : -1
  return fit(end > 0 ? reasons.slice(0, end) : reasons, width)
}

export function columnHeads(width: number): string {
  const {title, place} = columnsFor(width)
  const goesTo = place ? cell('Goes to', place) : ''
  return color.dim(`  Move${cell(' Section', title)} Tokens ${cell('', barWidth)} ${cell('Kind', 11)}${goesTo}Why`)
}

export function itemLine(item: ListLine, isActive: boolean, mostTokens: number, width: number): string {
  const {title, place, reason} = columnsFor(width)
  const indent = '  '.repeat(Math.min(item.depth, 3))
  if (!('row' in item)) return `      ${color.dim(cell(indent + item.label, width - 6))}`
  const {row} = item
  const tokens = row.entry.tokens ?? 0
  const name = cell(indent + (row.section ? row.section.title + linesOf(row) : titleOf(row)), title)
  const kind = (row.section ? (row.entry.kind ?? '') : 'import') + (isCloseCall(row) ? color.yellow('?') : '')
  return [
    isActive ? color.cyan('❯') : ' ',
    tickOf(row),
    isActive ? color.cyan(color.bold(name)) : name,
    pad(figure(tokens), 6, 'right'),
    bar(tokens / mostTokens, barWidth),
    pad(kind, 10),
    (place ? `${cell(row.move?.name ?? 'stays', place - 1)} ` : '') + color.dim(briefReason(row, reason))
  ].join(' ')
}

export function totalLine({migration: {report}}: Session): string {
  const {tokens} = report
  return `Always-on tokens: ${color.bold(`${figure(tokens.before)} → ${figure(tokens.after)} (${changeOf(tokens)})`)}`
}

export function headLine(session: Session, rows: Row[], width: number): string {
  const total = totalLine(session)
  const tally = `${rows.filter(({move}) => move).length} of ${counted(rows.length, 'section')} move`
  return `${color.bold('skillshift')}  ${pad(tally, width - 14 - widthOf(total))}  ${total}`
}

function fateOf(row: Row, {resolved}: Session): string {
  const {move, section} = row
  const isMarked = section && resolved.remainders.some(({marked}) => marked.includes(section))
  if (!move) return isMarked ? 'stays, and gets a keep marker' : 'stays'
  if (move.destination === 'index') return 'an index line in place of the import'
  const others = move.entries.length > 1 ? `, with ${counted(move.entries.length - 1, 'other')}` : ''
  return `${move.destination} ${move.name}${others}`
}

function consequenceOf(row: Row): string {
  const {move} = row
  if (move?.destination === 'rule') return `Loads with: ${move.paths.join(', ')}`
  if (move) return move.destination === 'index' ? `Index line: ${move.trigger}` : `Description: ${move.description}`
  if (!row.section) return 'Tick it to put an index line in place of the import. The file itself is not changed.'
  const paths = row.entry.paths?.join(', ')
  return whyFixed(row) ?? (paths ? `It is about ${paths}, so d can make it a scoped rule.` : '')
}

/** All that there is no room for in the row itself. */
export function rowDetails(row: Row, session: Session, count: number, width: number): string[] {
  const fate = fit(inline(fateOf(row, session)), Math.floor(width * 0.6))
  const title = fit(inline(titleOf(row)), width - widthOf(fate) - 3)
  const why = `${isCloseCall(row) ? 'A close call' : 'Why'}: ${inline(reasonOf(row))}`
  const lines = [
    `${color.bold(title)} → ${row.move ? color.green(fate) : fate}`,
    ...atMost(wrap(why, width), 2, width),
    ...wrap(color.dim(inline(consequenceOf(row))), width)
  ]
  return atMost(lines, count, width)
}
