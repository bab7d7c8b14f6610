import {structuredPatch} from 'diff'

/** Past this many changed lines the search for the shortest diff, which is quadratic in them, is not worth its time. */
const mostEdits = 1500

function marked(text: string, sign: string): string[] {
  const lines = text.split('\n').map((line) => sign + line)
  return text.endsWith('\n') || text === '' ? lines.slice(0, -1) : [...lines, '\\ No newline at end of file']
}

function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`
}

/** The lines of a unified diff below its file names. */
export function hunksBetween(before: string, after: string): string[] {
  const patch =
    before && after ? structuredPatch('', '', before, after, '', '', {context: 3, maxEditLength: mostEdits}) : undefined
  if (patch)
    return patch.hunks.flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines
    ])
  const [removed, added] = [marked(before, '-'), marked(after, '+')]
  const count = (lines: string[]): number => lines.filter((line) => !line.startsWith('\\')).length
  return before === after ? [] : [`@@ -${range(1, count(removed))} +${range(1, count(added))} @@`, ...removed, ...added]
}
