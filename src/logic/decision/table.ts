import type {Table} from 'mdast'
import {unique} from '../../collections.js'
import {lineOf} from '../../document/markdown.js'
import {plainText} from '../text.js'
import {hasComparison, scanComparisons, slot} from './comparisons.js'
import {parseCondition, type PolicyRow, type Term} from './condition.js'
import {NotUnderstood} from './model.js'
import {slug} from './units.js'
import {anyCell, bandHeader, conditionHeader, families, otherwise, resultHeader} from './words.js'

interface TableCells {
  headers: string[]
  body: {line: number; cells: string[]}[]
  line: number
}

const yesNo = new Map([
  ...['yes', 'y', 'true', '✓', '✔', '✅'].map((cell) => [cell, 'yes'] as const),
  ...['no', 'n', 'false', '✗', '❌'].map((cell) => [cell, 'no'] as const)
])

/** The rows of a table that decides by number; nothing for a lookup table. */
export function rowsOfTable(table: Table): PolicyRow[] | undefined {
  const [head, ...body] = table.children.map((row) => ({
    line: lineOf(row),
    cells: row.children.map((cell) => plainText(cell))
  }))
  if (!head || body.length < 2 || head.cells.length < 2 || head.cells.length > 12) return undefined
  const grid = {headers: head.cells, body, line: head.line}
  const across = grid.headers.slice(1)
  const rangesAcross = across.length > 1 && across.every(isRange)
  const layout = rangesAcross ? undefined : layoutOf(grid)
  if (!rangesAcross && !layout) return undefined

  const ragged = body.find(({cells}) => cells.length !== grid.headers.length)
  if (ragged) throw new NotUnderstood(ragged.line, 'this row does not have one cell for each header')
  if (!layout || (layout.join() === '0' && across.length > 1 && isTwoWay(grid))) return twoWayRows(grid, rangesAcross)
  return oneWayRows(grid, layout)
}

/** Which columns hold conditions. */
function layoutOf(grid: TableCells): number[] | undefined {
  const columns = grid.headers.map((_, index) => index)
  const first = columns.find((column) => isNumeric(grid, column))
  if (first === undefined) return undefined
  const labels = columns.slice(0, first)
  if (first > 0 && isKey(grid, labels) && !labels.some((column) => isYesNo(grid, column))) {
    // Each row has a name of its own: a lookup by that name, unless the name is what the number earns.
    const isBand = first === 1 && bandHeader.test(grid.headers[0] ?? '')
    return isBand && isKey(grid, [first]) && cellsOf(grid, first).every(isRange) ? [first] : undefined
  }
  const last = columns.length - 1
  if (first === last) return undefined
  // A further column is a condition for as long as those before it cannot tell the rows apart.
  const conditions = [...labels, first]
  for (let next = first + 1; next < last; next++) {
    const isAsked = isYesNo(grid, next) && cellsOf(grid, next).some((cell) => anyCell.test(cell))
    const isBounded = isNumeric(grid, next) && cellsOf(grid, next).some((cell) => anyCell.test(cell))
    const isCondition =
      isAsked || isBounded || opensBothWays(grid, next) || conditionHeader.test(grid.headers[next] ?? '')
    if (isKey(grid, conditions) && !isCondition) break
    conditions.push(next)
  }
  if (isKey(grid, conditions) && conditions.length === first + 1 && first + 1 < last) {
    const next = first + 1
    if (isYesNo(grid, next) && next + 1 === last) {
      throw new NotUnderstood(grid.line, `it is unclear whether "${grid.headers[next]}" is a condition or an outcome`)
    }
  }
  return conditions
}

function oneWayRows(grid: TableCells, conditions: number[]): PolicyRow[] {
  const {headers, body} = grid
  const results = headers.map((_, index) => index).filter((column) => !conditions.includes(column))
  const priced = results.filter((column) => cellsOf(grid, column).some((cell) => /[$€£%]/.test(cell)))
  const amountColumn = (results.length === 1 ? results[0] : priced.length === 1 ? priced[0] : undefined) ?? -1
  const readers = conditions.map((column) => readerOf(grid, column))
  return body.flatMap(({line, cells}, index) => {
    const labelled = (column: number): string => [headers[column], cells[column]].filter(Boolean).join(': ')
    const isDefault = conditions.some((column) => otherwise.test(cells[column] ?? ''))
    if (results.every((column) => !cells[column])) throw new NotUnderstood(line, 'this row has no outcome')
    const alternatives = conditions.reduce<Term[][]>(
      (sofar, column, at) => {
        const cell = cells[column] ?? ''
        const options = isDefault && (!cell || otherwise.test(cell)) ? [[]] : (readers[at]?.(cell, line) ?? [])
        return sofar.flatMap((terms) => options.map((more) => [...terms, ...more])).slice(0, 200)
      },
      [[]]
    )
    return alternatives.map((terms) => ({
      line,
      text: headers.map((_, column) => labelled(column)).join(' | '),
      path: [{index, otherwise: isDefault || terms.length === 0}],
      terms,
      outcome: results.length === 1 ? (cells[amountColumn] ?? '') : results.map(labelled).join('; '),
      amount: {text: cells[amountColumn] ?? '', header: headers[amountColumn] ?? ''}
    }))
  })
}

function twoWayRows(grid: TableCells, rangesAcross: boolean): PolicyRow[] {
  const [corner = '', ...across] = grid.headers
  const [down = '', top] = corner.split(/ ?\\ ?| \/ /)
  const readSide = readerOf({...grid, headers: [down]}, 0)
  const flipped = {...grid, body: across.map((header) => ({line: grid.line, cells: [header]}))}
  const readTop = readerOf({...flipped, headers: [top ?? (rangesAcross ? '' : nameOfValues(across))]}, 0)
  return grid.body.flatMap(({line, cells: [side = '', ...cells]}, index) =>
    across.flatMap((header, column) => {
      const outcome = cells[column] ?? ''
      // An empty cell is a gap, which the check of coverage reports.
      if (!outcome || /^[-–—]$/.test(outcome)) return []
      const path = [
        {index, otherwise: otherwise.test(side)},
        {index: column, otherwise: false}
      ]
      const text = `${down ? `${down}: ` : ''}${side} | ${header}: ${outcome}`
      return (otherwise.test(side) ? [[]] : readSide(side, line)).flatMap((terms) =>
        readTop(header, grid.line).map((more) => {
          return {line, text, path, terms: [...terms, ...more], outcome, amount: {text: outcome, header: ''}}
        })
      )
    })
  )
}

function readerOf(grid: TableCells, column: number): (cell: string, line: number) => Term[][] {
  const header = grid.headers[column] ?? ''
  const isCompared = cellsOf(grid, column).some(hasComparison)
  const isFlag = isYesNo(grid, column)
  const spellings = new Map<string, string>()
  return (cell, line) => {
    if (anyCell.test(cell)) return [[]]
    if (!cell) throw new NotUnderstood(line, 'an empty condition may mean "any" or "as above"')
    if (isCompared) return parseCondition(cell, line, header || undefined)
    const labels = isFlag ? [yesNo.get(cell.toLowerCase()) ?? ''] : cell.toLowerCase().split(/, (?:or )?| or /)
    for (const label of labels) {
      const clashes = (spellings.get(slug(label)) ?? label) !== label
      if (!slug(label) || label.length > 60 || clashes) throw new NotUnderstood(line, `"${cell}" cannot name a choice`)
      spellings.set(slug(label), label)
    }
    return [[{kind: 'choice', name: header, values: labels.map(slug)}]]
  }
}

/** Headers such as "Domestic" and "International" are values of one input; "Fee" and "Deposit" are two results. */
function isTwoWay({headers: [corner = '', ...across], body}: TableCells): boolean {
  if (/\\| \/ /.test(corner)) return true
  if (across.some((header) => resultHeader.test(header))) return false
  const isPrice = (cell: string): boolean => /^(?:[$€£][\d.,]+|[\d.]+%|free|[-–—]?)$/i.test(cell)
  return nameOfValues(across) !== 'category' || body.every(({cells}) => cells.slice(1).every(isPrice))
}

function nameOfValues(values: string[]): string {
  const lists = values.map((value) => slug(value).split('-'))
  const family = [...families].find(([, all]) => lists.every((list) => list.some((word) => all.has(word))))
  const shared = lists[0]?.[0] ?? ''
  const isNumbered = lists.every((list) => list.length === 2 && list[0] === shared && list[1]?.length === 1)
  return family?.[0] ?? (isNumbered ? shared : 'category')
}

function cellsOf(grid: TableCells, column: number): string[] {
  return grid.body.map(({cells}) => cells[column] ?? '')
}

function isRange(cell: string): boolean {
  return hasComparison(cell) && scanComparisons(cell).rest.startsWith(slot)
}

function isNumeric(grid: TableCells, column: number): boolean {
  const cells = cellsOf(grid, column).filter((cell) => !anyCell.test(cell) && !otherwise.test(cell))
  const compared = cells.filter(hasComparison).length
  const counted = cells.filter((cell) => /^\d+(?: [a-z]+)?$/.test(cell)).length
  return compared > 0 && (compared + counted) * 2 > cells.length && (compared > 1 || column === 0)
}

/** "Within 30" above "over 30" divides cases; a column of delivery times does not. */
function opensBothWays(grid: TableCells, column: number): boolean {
  const ranges = cellsOf(grid, column)
    .filter(isRange)
    .flatMap((cell) => scanComparisons(cell).comparisons)
  return ranges.some(({range}) => range.min === -Infinity) && ranges.some(({range}) => range.max === Infinity)
}

function isYesNo(grid: TableCells, column: number): boolean {
  return cellsOf(grid, column).every((cell) => yesNo.has(cell.toLowerCase()) || anyCell.test(cell) || !cell)
}

function isKey(grid: TableCells, columns: number[]): boolean {
  return (
    unique(grid.body.map(({cells}) => columns.map((column) => cells[column]).join('|'))).length === grid.body.length
  )
}
