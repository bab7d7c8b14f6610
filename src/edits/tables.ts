// An escape or a link's new target changes the width of a cell, and a formatter wants an aligned table to stay so.
const splitRow = (line: string): string[] => line.split(/(?<!\\)\|/)
const tablePattern = /^[ >]*\|.*\|\n[ >]*\|(?: :?-+:? \|)+$(?:\n[ >]*\|.*\|$)*/gm

/** Pads a column's new cells. How wide a cell looks is read from its old padding, which holds for any script. */
function alignColumn(before: string[], after: string[]): string[] {
  const rule = (before[1] as string).trim()
  const old = before.map((cell, row) => (row === 1 ? 3 : rule.length + 2 - cell.length + cell.trim().length))
  const widths = old.map((width, row) => width + (after[row] as string).length - (before[row] as string).length)
  const column = rule.length + Math.max(...widths) - Math.max(...old)
  const shareBefore = !rule.endsWith(':') ? 0 : rule.startsWith(':') ? 0.5 : 1
  return after.map((cell, row) => {
    if (row === 1) return cell.replace(/-+/, (dashes) => '-'.repeat(dashes.length + column - rule.length))
    const room = column - (widths[row] as number)
    const left = Math.floor(room * shareBefore)
    return ` ${' '.repeat(left)}${cell.trim()}${' '.repeat(room - left)} `
  })
}

function alignTable(before: string[], after: string[]): string[] {
  const [old, rows] = [before.map(splitRow), after.map(splitRow)]
  const rules = old[1] as string[]
  // A cell is at least as wide as its characters are many, and no wider than its bytes.
  const fills = (cell: string, at: number): boolean =>
    [...cell].length <= (rules[at] as string).length && (rules[at] as string).length <= Buffer.byteLength(cell)
  if (![...old, ...rows].every(({length}) => length === rules.length) || !old.every((row) => row.every(fills)))
    return after
  const readColumn = (table: string[][], at: number): string[] => table.map((row) => row[at] as string)
  const columns = rules.slice(1, -1).map((_, at) => alignColumn(readColumn(old, at + 1), readColumn(rows, at + 1)))
  return rows.map(([margin], at) => [margin, ...readColumn(columns, at), ''].join('|'))
}

/** Takes the texts of some fragments that follow each other, before and after their rewrites. */
export function keepTablesAligned(before: string[], after: string[]): string[] {
  const [text, lines] = [before.join('\n'), after.join('\n').split('\n')]
  if (lines.join('\n') === text || lines.length !== text.split('\n').length) return after
  for (const {0: table, index} of text.matchAll(tablePattern)) {
    const [rows, top] = [table.split('\n'), text.slice(0, index).split('\n').length - 1]
    lines.splice(top, rows.length, ...alignTable(rows, lines.slice(top, top + rows.length)))
  }
  return after.map((own) => lines.splice(0, own.split('\n').length).join('\n'))
}
