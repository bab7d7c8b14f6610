import {unique} from '../../collections.js'
import type {Passage} from '../../document/passages.js'
import {formatPlace} from '../../note.js'
import {clean, cleanLine, color} from '../terminal.js'
import {decidePassage} from './edits.js'
import {drawKeys, drawNotice} from './lines.js'
import {drawTotal} from './list-lines.js'
import {nameRow, type Row} from './rows.js'
import {tryEdit, type EditResult, type EditState, type Session} from './session.js'
import {drawListScreen, moveCursor, showView} from './view.js'

function isKept({resolved}: Session, {fragments}: Passage): boolean {
  return resolved.remainders.some((left) => fragments.every((fragment) => left.fragments.includes(fragment)))
}

function drawPassage({source}: Row, passage: Passage): string[] {
  const place = `${formatPlace(source.locate(passage.line))}  ${passage.section?.path.join(' › ') ?? ''}`
  return [color.dim(cleanLine(place)), ...passage.fragments.slice(0, 20).map(({text}) => clean(text.slice(0, 4000)))]
}

/** Lists the passages of a section that moves, and lets the user keep or release each. */
export async function askPassages(start: Session, row: Row): Promise<EditResult> {
  const sections = new Set(row.section ? [row.section, ...row.members] : [])
  const passages = unique(row.move?.parts.map(({passage}) => passage) ?? []).filter(
    ({section}) => section && sections.has(section)
  )
  if (passages.length === 0) return 'Only a section that moves has passages to keep or release.'
  const state: EditState = {session: start}
  let cursor = 0
  const drawItem = (passage: Passage): string => {
    const fate = isKept(state.session, passage) ? color.green('stays') : color.dim('moves')
    return `${passage === passages[cursor] ? color.cyan('❯') : ' '} ${fate}  ${cleanLine(passage.fragments[0]?.text.slice(0, 400) ?? '')}`
  }
  await showView({
    draw: (size) =>
      drawListScreen(
        {
          head: [color.bold(cleanLine(nameRow(row))), drawTotal(state.session)],
          items: passages,
          drawItem,
          active: cursor,
          position: `${cursor + 1}/${passages.length}`,
          details: state.notice ? [drawNotice(state.notice)] : drawPassage(row, passages[cursor] as Passage),
          detailHeight: Math.floor(size.height / 3),
          keys: [drawKeys({space: 'keep or release', '↑↓': 'move', enter: 'back'})]
        },
        size
      ),
    press(key, {height}) {
      const [{session}, passage] = [state, passages[cursor] as Passage]
      tryEdit(state, () =>
        key === 'space' ? decidePassage(session, row.source, passage, !isKept(session, passage)) : undefined
      )
      cursor = moveCursor(key, cursor, height >> 1, passages.length - 1)
      return key === 'enter' || key === 'q' || undefined
    }
  })
  return state.session
}
