import {unique} from '../../collections.js'
import type {Passage} from '../../document/passages.js'
import type {JudgedSource} from '../../plan/judged.js'
import {clean, color, fit} from '../terminal.js'
import {decidePassage} from './edits.js'
import {atMost, cell, filled, inline, keyHelp, noticeLines, rule, wrap, type Size} from './lines.js'
import {totalLine} from './list-lines.js'
import {noticeOf} from './list.js'
import type {EditResult} from './row-screens.js'
import {titleOf, type Row} from './rows.js'
import type {Session} from './session.js'
import {moved, showView} from './view.js'

function stays({resolved}: Session, {fragments}: Passage): boolean {
  return resolved.remainders.some((left) => fragments.every((fragment) => left.fragments.includes(fragment)))
}

/** The passage as it would stand in the root, below its place. */
function passageLines(source: JudgedSource, passage: Passage, count: number, width: number): string[] {
  const {file, line} = source.locate(passage.line)
  const text = passage.fragments.flatMap((fragment) => clean(fragment.text.slice(0, 4000)).split('\n'))
  const place = color.dim(fit(inline(`${file}:${line}  ${passage.section?.path.join(' › ') ?? ''}`), width))
  return filled(atMost([place, ...text.flatMap((part) => wrap(part, width))], count, width), count)
}

/** Lists the passages of a section that moves, and lets the user keep or release each. */
export async function askPassages(start: Session, row: Row): Promise<EditResult> {
  const sections = new Set(row.section ? [row.section, ...row.members] : [])
  const passages = unique(row.move?.parts.map(({passage}) => passage) ?? []).filter(
    ({section}) => section && sections.has(section)
  )
  if (passages.length === 0) return 'Only a section that moves has passages to keep or release.'
  let [session, cursor, notice]: [Session, number, string | undefined] = [start, 0, undefined]
  const roomOf = ({height}: Size): number => Math.max(2, Math.floor((height - 5) * 0.6))
  await showView({
    lines(size) {
      const [{width, height}, room] = [size, roomOf(size)]
      const top = Math.max(0, Math.min(cursor - (room >> 1), passages.length - room))
      const lines = passages.slice(top, top + room).map((passage, at) => {
        const fate = stays(session, passage) ? color.green('stays') : color.dim('moves')
        return `${top + at === cursor ? color.cyan('❯') : ' '} ${fate}  ${cell(passage.fragments[0]?.text.slice(0, 400) ?? '', width - 9)}`
      })
      const below = notice
        ? filled(noticeLines(notice, width), height - room - 5)
        : passageLines(row.source, passages[cursor] as Passage, height - room - 5, width)
      const keys = keyHelp([
        ['space', 'keep or release'],
        ['↑↓', 'move'],
        ['enter', 'back']
      ])
      return [
        color.bold(fit(inline(titleOf(row)), width)),
        totalLine(session),
        ...filled(lines, room),
        rule(`${cursor + 1}/${passages.length}`, width),
        ...below,
        rule('', width),
        keys
      ]
    },
    press(key, size) {
      const passage = passages[cursor] as Passage
      notice = undefined
      cursor = moved(key, cursor, roomOf(size), passages.length - 1) ?? cursor
      try {
        if (key === 'space') session = decidePassage(session, row.source, passage, !stays(session, passage))
      } catch (error) {
        notice = noticeOf(error)
      }
      return key === 'enter' || key === 'q' || undefined
    }
  })
  return session
}
