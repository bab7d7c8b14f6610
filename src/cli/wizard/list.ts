// The main screen: the list of sections, and the keys that edit it.
import {cleanLine, color, counted, measureWidth, pad} from '../terminal.js'
import {cutSection, toggleRow} from './edits.js'
import {drawKeys, drawNotice} from './lines.js'
import {drawColumnHeads, drawDetails, drawItem, drawTotal, listItems, type Item} from './list-lines.js'
import {askOptions} from './options.js'
import {askPassages} from './passages.js'
import {nothingWritten, reviewResult, showDiff, type Context} from './review.js'
import {askDestination, askLabel, askMerge, askTriggers, readRow} from './row-screens.js'
import {explainWhyLocked, type Row} from './rows.js'
import type {Size} from './screen.js'
import {describeRefusal, tryEdit, type EditResult, type EditState, type Session} from './session.js'
import {drawListScreen, moveCursor, showView, type ListScreen} from './view.js'

type RowScreen = (session: Session, row: Row) => Promise<EditResult>

/** The keys that open a screen about the row at the cursor. */
const rowScreens: Record<string, RowScreen> = {
  r: readRow,
  right: readRow,
  d: askDestination,
  m: askMerge,
  p: askPassages,
  t: askTriggers,
  n: (session, row) => askLabel(session, row, 'name'),
  e: (session, row) => askLabel(session, row, 'description'),
  i: (session, row) => askLabel(session, row, 'trigger')
}

const keys = [
  drawKeys({space: 'tick', r: 'read', d: 'goes to', c: 'cut', m: 'merge', p: 'passages', t: 'triggers', u: 'undo'}),
  drawKeys({enter: 'continue', n: 'name', e: 'describe', i: 'index line', o: 'options', v: 'diff', q: 'quit'})
]

/** It outlasts the other screens, so that coming back loses nothing. */
export interface ListState extends EditState {
  /** The files that were found, with their cost. */
  found: string
  cursor: number
}

function drawSections({session, found, cursor, notice}: ListState, size: Size): string[] {
  const [{rows}, {width, height}] = [session, size]
  const [row, items, total] = [rows[cursor], listItems(rows), drawTotal(session)]
  const mostTokens = rows.reduce((most, {entry}) => Math.max(most, entry.tokens ?? 0), 1)
  const tally = `${rows.filter(({move}) => move).length} of ${counted(rows.length, 'section')} move`
  const title = `${color.bold('skillshift')}  ${pad(tally, width - 14 - measureWidth(total))}  ${total}`
  const screen: ListScreen<Item> = {
    head: [title, color.dim(cleanLine(found)), drawColumnHeads(width)],
    items,
    drawItem: (item) => drawItem(item, item.row === row, mostTokens, width),
    active: items.findIndex((item) => item.row === row),
    position: `${Math.min(cursor + 1, rows.length)}/${rows.length}`,
    details: notice ? [drawNotice(notice)] : row ? drawDetails(row, session, width) : [],
    detailHeight: height < 20 ? 2 : height < 28 ? 4 : 6,
    keys
  }
  return drawListScreen(screen, size)
}

/** These keys need no other screen. */
function editInPlace(key: string, {session, cursor}: ListState): EditResult {
  const row = session.rows[cursor]
  if (key === 'u') return session.previous ?? 'There is nothing to undo.'
  if (row && key === 'space') return explainWhyLocked(row) ?? toggleRow(session, row)
  if (key !== 'c') return undefined
  return row?.section && row.members.length > 1 ? cutSection(session, row) : 'It has no subheadings left to cut at.'
}

/** Gives the lines to leave on the terminal, or undefined when the user goes back. */
export async function editList(state: ListState, context: Context): Promise<string[] | undefined> {
  for (;;) {
    const key = await showView({
      draw: (size) => drawSections(state, size),
      press(key, {height}) {
        tryEdit(state, () => editInPlace(key, state))
        state.cursor = moveCursor(key, state.cursor, height >> 1, state.session.rows.length - 1)
        return key in rowScreens || ['enter', 'o', 'v', 'q'].includes(key) ? key : undefined
      }
    })
    if (key === undefined) return undefined
    if (key === 'q') return [nothingWritten]
    if (key === 'o') await askOptions(state)
    if (key === 'v') await showDiff(state.session)
    const ending = key === 'enter' && (await reviewResult(state.session, context))
    if (ending) return ending
    const row = state.session.rows[state.cursor]
    const result = row && (await rowScreens[key]?.(state.session, row).catch(describeRefusal))
    tryEdit(state, () => result)
  }
}
