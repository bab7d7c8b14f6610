// The main screen: the list of sections, and the keys that edit it.
import {cleanLine, color, counted, measureWidth, pad} from '../terminal.js'
import {cutSection, toggleRow} from './edits.js'
import {describeFound} from './files.js'
import {drawKeys, drawNotice, wrapWithin} from './lines.js'
import {drawColumnHeads, drawDetails, drawItem, drawTotal, listItems} from './list-lines.js'
import {askOptions} from './options.js'
import {askPassages} from './passages.js'
import {nothingWritten, reviewResult, showDiff, type Context} from './review.js'
import {askDestination, askLabel, askTriggers, readRow} from './row-screens.js'
import {explainWhyLocked, type Row} from './rows.js'
import type {Size} from './screen.js'
import {describeRefusal, tryEdit, type EditResult, type EditState, type Session} from './session.js'
import {drawDivider, fillLines, moveCursor, showView} from './view.js'

type RowScreen = (session: Session, row: Row) => Promise<EditResult>

/** The keys that open a screen about the row at the cursor. */
const rowScreens: Record<string, RowScreen> = {
  r: readRow,
  right: readRow,
  d: askDestination,
  m: (session, row) => askDestination(session, row, true),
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

interface ListState extends EditState {
  /** The files that were found, with their cost. */
  found: string
  cursor: number
}

/** Draws a list that scrolls, with the details of the row at the cursor below it. */
function drawSections({session, found, cursor, notice}: ListState, {width, height}: Size): string[] {
  const {rows} = session
  const [row, items, total] = [rows[cursor], listItems(rows), drawTotal(session)]
  const mostTokens = rows.reduce((most, {entry}) => Math.max(most, entry.tokens ?? 0), 1)
  const tally = `${rows.filter(({move}) => move).length} of ${counted(rows.length, 'section')} move`
  const title = `${color.bold('skillshift')}  ${pad(tally, width - 14 - measureWidth(total))}  ${total}`
  const head = [title, color.dim(cleanLine(found)), drawColumnHeads(width)]
  const details = notice ? [drawNotice(notice)] : row ? drawDetails(row, session, width) : []
  const detailHeight = height < 20 ? 2 : height < 28 ? 4 : 6
  const room = height - head.length - detailHeight - keys.length - 2
  const top = Math.max(0, Math.min(items.findIndex((item) => item.row === row) - (room >> 1), items.length - room))
  const shown = items.slice(top, top + room).map((item) => drawItem(item, item.row === row, mostTokens, width))
  const more = (top > 0 ? '↑' : '') + (top + room < items.length ? '↓' : '')
  return [
    ...head,
    ...fillLines(shown, room),
    drawDivider(`${cursor + 1}/${rows.length} ${more}`.trim(), width),
    ...fillLines(wrapWithin(details, detailHeight, width), detailHeight),
    drawDivider('', width),
    ...keys
  ]
}

/** These keys need no other screen. */
function editInPlace(key: string, {session, cursor}: ListState): EditResult {
  const row = session.rows[cursor]
  if (key === 'u') return session.previous ?? 'There is nothing to undo.'
  if (row && key === 'space') return explainWhyLocked(row) ?? toggleRow(session, row)
  if (key !== 'c') return undefined
  return row?.section && row.members.length > 1 ? cutSection(session, row) : 'It has no subheadings left to cut at.'
}

/** Gives the lines to leave on the terminal. Esc does nothing here, so that a stray one loses no edit. */
export async function editList(session: Session, context: Context): Promise<string[]> {
  const state: ListState = {session, found: describeFound(session.judged), cursor: 0}
  for (;;) {
    const key = await showView({
      draw: (size) => drawSections(state, size),
      press(key, {height}) {
        tryEdit(state, () => editInPlace(key, state))
        state.cursor = moveCursor(key, state.cursor, height >> 1, state.session.rows.length - 1)
        return key in rowScreens || ['enter', 'o', 'v', 'q'].includes(key) ? key : undefined
      }
    })
    if (key === undefined) continue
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
