import stringWidth from 'string-width'
import {groupBy} from '../src/collections.js'
import type {Fragment} from '../src/document/fragments.js'
import type {Edit} from './page.js'
import type {Run} from './slices.js'

interface Cell {
  text: string
  /** The offset of its end. */
  end: number
}

/** The cells of each line of a row. The header has two lines. */
function cellsOf({text, start}: Fragment): Cell[][] {
  return [...text.matchAll(/^\|.*\|$/gm)].map((line) =>
    [...line[0].matchAll(/(?<=\|)(?:\\.|[^\\|])+(?=\|)/g)].map(({0: cell, index}) => ({
      text: cell,
      end: start + line.index + index + cell.length
    }))
  )
}

/** A table whose columns a formatter has padded to their widest cell is padded so again when it loses rows. */
export function narrowTables(runs: Run[]): Run[] {
  const parts = groupBy(
    runs.filter(({block, span}) => span && block.node.type === 'table'),
    ({block}) => block
  )
  const edits = new Map<Run['block'], Edit[]>()
  for (const [block, some] of parts) {
    const [header = [], rule = [], ...rows] = some.flatMap(({fragments}) => fragments.flatMap(cellsOf))
    const isPadded = (cells: Cell[]): boolean =>
      cells.length === rule.length && cells.every(({text}, at) => stringWidth(text) === rule[at]?.text.length)
    if (![header, ...rows].every(isPadded) || !rule.every(({text}) => /^ :?-{2,} $/.test(text))) continue
    const cuts = rule.flatMap((dashes, at) => {
      const cells = [header, ...rows].map((row) => row[at] as Cell)
      const spare = cells.reduce(
        (least, {text}) => Math.min(least, text.length - text.trimEnd().length - 1),
        dashes.text.length - 5
      )
      return spare > 0 ? [dashes, ...cells].map(({end}) => ({start: end - 1 - spare, end: end - 1, text: ''})) : []
    })
    edits.set(block, cuts)
  }
  return runs.map((run) => (edits.has(run.block) ? {...run, edits: edits.get(run.block)} : run))
}
