import {unique} from '../../collections.js'
import type {Passage} from '../../document/passages.js'
import {cleanLine, color} from '../terminal.js'
import {decidePassage} from './edits.js'
import {drawTotal} from './list-lines.js'
import {choose} from './questions.js'
import {nameRow, type Row} from './rows.js'
import {tryEdit, type EditResult, type EditState, type Session} from './session.js'

function isKept({resolved}: Session, {fragments}: Passage): boolean {
  return resolved.remainders.some((left) => fragments.every((fragment) => left.fragments.includes(fragment)))
}

/** Lists the passages of a section that moves, and lets the user keep or release each. */
export async function askPassages(start: Session, row: Row): Promise<EditResult> {
  const sections = new Set<unknown>(row.section ? [row.section, ...row.members] : [])
  const passages = unique(row.move?.parts.map(({passage}) => passage) ?? []).filter((it) => sections.has(it.section))
  if (passages.length === 0) return 'Only a section that moves has passages to keep or release.'
  const state: EditState = {session: start}
  for (let last: Passage | undefined; ;) {
    const {session, notice} = state
    const choices = passages.map((value) => {
      const text = cleanLine(
        value.fragments
          .map(({text}) => text)
          .join(' ')
          .slice(0, 1000)
      )
      return {value, name: `${isKept(session, value) ? 'stays' : 'moves'}  ${text}`, description: text}
    })
    const above = [color.bold(cleanLine(nameRow(row))), drawTotal(session)]
    const passage = await choose({above, message: 'Choose a passage to keep or release it.', notice}, choices, last)
    if (!passage) return session
    tryEdit(state, () => decidePassage(session, row.source, passage, !isKept(session, passage)))
    last = passage
  }
}
