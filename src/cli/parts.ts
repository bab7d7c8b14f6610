// Every report is a list of parts in plain text, which is drawn for a terminal or written as Markdown.
import {cleanLine, color, fit, measureWidth, pad} from './terminal.js'

export interface Part {
  title?: string
  /** Sentences, which stand above the table or the list. */
  lines?: string[]
  /** The first row holds the heads of the columns. */
  table?: string[][]
  /** An item of several lines is an array. */
  items?: (string | string[])[]
  /** A terminal shows no more rows or items than this. */
  most?: number
}

/** An agent that runs skillshift pays for each token that it prints, so a summary cuts what is long. */
const summaryLimits = {rows: 10, width: 320}

/** Leaves out the columns that are empty in every row. */
function dropEmptyColumns(table: string[][]): string[][] {
  const isUsed = table[0]?.map((_, at) => table.slice(1).some((row) => row[at])) ?? []
  return table.length > 1 ? table.map((row) => row.filter((_, at) => isUsed[at])) : []
}

/** A part that is a table or a list is left out while that has nothing in it. */
const hasContent = ({lines, table, items}: Part): boolean =>
  Boolean(lines?.length || items?.length || (table && table.length > 1))

/** A column of figures is aligned to the right. */
function findFigureColumns([head = [], ...rows]: string[][]): boolean[] {
  return head.map((_, at) => rows.every((row) => /^(?:[-+$]?\d[\d,.]*%?)?$/.test(row[at] ?? '')))
}

function drawTable(table: string[][]): string[] {
  const isFigure = findFigureColumns(table)
  const widths = isFigure.map((_, at) => table.reduce((most, row) => Math.max(most, measureWidth(row[at] ?? '')), 0))
  const drawRow = (row: string[]): string =>
    row.map((cell, at) => pad(cell, widths[at] ?? 0, isFigure[at] ? 'right' : 'left')).join('  ')
  return table.map((row, at) => (at === 0 ? color.bold : String)(drawRow(row).trimEnd()))
}

function drawPart({title, lines = [], table = [], items = [], most = Infinity}: Part, isSummary: boolean): string {
  const [room, width] = isSummary ? [Math.min(most, summaryLimits.rows), summaryLimits.width] : [most, Infinity]
  const hidden = Math.max(table.length - 1, items.length) - room
  const drawItem = (item: string | string[]): string[] =>
    [item].flat().map((line, at) => (at === 0 ? '  ' : '    ') + fit(cleanLine(line), width))
  return [
    ...(title ? [color.bold(cleanLine(title))] : []),
    ...lines.map(cleanLine),
    ...drawTable(dropEmptyColumns(table.slice(0, room + 1)).map((row) => row.map(cleanLine))),
    ...items.slice(0, room).flatMap(drawItem),
    ...(hidden > 0 ? [`  and ${hidden} more, which --json lists`] : [])
  ].join('\n')
}

export function drawParts(parts: Part[], isSummary: boolean = false): string {
  return parts
    .filter(hasContent)
    .map((part) => drawPart(part, isSummary))
    .join('\n\n')
}

/** Users' words stay text in a pull request: no markup, and no mention of a person. Only plain code keeps its marks. */
function escapeText(text: string): string {
  const markup = /((?<!`)`[\w .,:=/-]+`(?!`))|[\\`*[\]<>|~&$#]|(?<!\w)_|_(?!\w)/g
  return cleanLine(text)
    .replace(markup, (mark, code?: string) => code ?? `\\${mark}`)
    .replace(/(?<!\w)@(?=\w)/g, '@&#8203;')
}

function writeTable(table: string[][]): string {
  const [head = [], ...rows] = table.map((row) => row.map(escapeText))
  const rule = findFigureColumns(table).map((isFigure) => (isFigure ? '---:' : '---'))
  return [head, rule, ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

export function writeMarkdown(parts: Part[]): string {
  const blocks = parts
    .filter(hasContent)
    .flatMap(({title, lines = [], table, items = []}) => [
      title && `### ${escapeText(title)}`,
      lines.map(escapeText).join('\n'),
      table?.[1] && writeTable(dropEmptyColumns(table)),
      items.map((item) => `- ${[item].flat().map(escapeText).join('\\\n  ')}`).join('\n')
    ])
  return blocks.filter(Boolean).join('\n\n')
}
