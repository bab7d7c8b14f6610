import {Refusal} from '../../refusal.js'
import {color, fit} from '../terminal.js'
import {cut, toggle} from './edits.js'
import {atMost, filled, inline, keyHelp, noticeLines, rule, type Size} from './lines.js'
import {columnHeads, headLine, itemLine, itemsOf, rowDetails} from './list-lines.js'
import {whyFixed, type Row} from './rows.js'
import type {Session} from './session.js'
import {moved, type View} from './view.js'

/** What the list shows. It outlasts the other screens, which change it. */
export interface ListState {
  session: Session
  /** The files that were found, with their cost. */
  found: string
  cursor: number
  top: number
  notice?: string
}

const actions = {
  enter: 'review',
  right: 'read',
  r: 'read',
  d: 'destination',
  m: 'merge',
  p: 'passages',
  n: 'name',
  e: 'description',
  i: 'trigger',
  t: 'when',
  o: 'options',
  v: 'diff',
  q: 'quit'
} as const

export type Action = (typeof actions)[keyof typeof actions]

const help = [
  keyHelp([
    ['space', 'tick'],
    ['r', 'read'],
    ['d', 'goes to'],
    ['c', 'cut'],
    ['m', 'merge'],
    ['p', 'passages'],
    ['t', 'triggers'],
    ['u', 'undo']
  ]),
  keyHelp([
    ['enter', 'continue'],
    ['n', 'name'],
    ['e', 'describe'],
    ['i', 'index line'],
    ['o', 'options'],
    ['v', 'diff'],
    ['q', 'quit']
  ])
]

const detailHeight = ({height}: Size): number => (height < 20 ? 2 : height < 28 ? 4 : 6)
const listHeight = (size: Size): number => size.height - detailHeight(size) - help.length - 5

/** A plan's field means nothing to a user who has not seen the plan. */
export function noticeOf(error: unknown): string {
  if (!(error instanceof Refusal)) throw error
  return /^(?:sections|imports|rules)\[/.test(error.subject) ? `Not changed: ${error.reason}.` : error.message
}

function draw(state: ListState, size: Size): string[] {
  const {session, cursor, notice} = state
  const [{width}, room, details] = [size, listHeight(size), detailHeight(size)]
  const rows = session.rows
  const [row, items] = [rows[cursor], itemsOf(rows)]
  const at = items.findIndex((item) => 'row' in item && item.row === row)
  // A line of context stays in sight on both sides of the cursor.
  const highest = cursor === 0 ? 0 : at - 1
  state.top = Math.max(0, at + 2 - room, Math.min(state.top, highest))
  state.top = Math.min(state.top, Math.max(0, items.length - room))
  const mostTokens = rows.reduce((most, {entry}) => Math.max(most, entry.tokens ?? 0), 1)
  const lines = items
    .slice(state.top, state.top + room)
    .map((item, line) => itemLine(item, state.top + line === at, mostTokens, width))
  const more = (state.top > 0 ? '↑' : '') + (state.top + room < items.length ? '↓' : '')
  const below = notice ? noticeLines(notice, width) : row ? rowDetails(row, session, details, width) : []
  return [
    headLine(session, rows, width),
    color.dim(fit(inline(state.found), width)),
    columnHeads(width),
    ...filled(lines, room),
    rule(`${Math.min(cursor + 1, rows.length)}/${rows.length} ${more}`.trim(), width),
    ...filled(atMost(below, details, width), details),
    rule('', width),
    ...help
  ]
}

/** The keys that need no other screen. A string says why nothing was done. */
function edit(key: string, session: Session, row: Row | undefined): Session | string {
  if (key === 'u') return session.previous ?? 'There is nothing to undo.'
  if (row && key === 'space') return whyFixed(row) ?? toggle(session, row)
  if (key !== 'c') return session
  return row?.section && row.members.length > 1 ? cut(session, row) : 'It has no subheadings left to cut at.'
}

export function listView(state: ListState): View<Action> {
  return {
    lines: (size) => draw(state, size),
    press(key, size) {
      const rows = state.session.rows
      state.notice = undefined
      try {
        const edited = edit(key, state.session, rows[state.cursor])
        if (typeof edited === 'string') state.notice = edited
        else state.session = edited
      } catch (error) {
        state.notice = noticeOf(error)
      }
      const last = Math.max(0, state.session.rows.length - 1)
      const cursor = Math.min(state.cursor, last)
      state.cursor = moved(key, cursor, listHeight(size) - 1, last) ?? cursor
      return actions[key as keyof typeof actions]
    }
  }
}
