// The screens that read or edit one row of the list.
import {longestTrigger} from '../../describe/describe.js'
import {formatPlace} from '../../note.js'
import {explainWhyNameIsRefused, listTakenNames} from '../../plan/names.js'
import type {Destination} from '../../plan/plan.js'
import {findDescriptionProblem} from '../../runtimes/skill-spec.js'
import {readWhen, triggerKinds, writeWhen} from '../../triggers/when.js'
import {clean, cleanLine, color, figure} from '../terminal.js'
import {addToSkill, mergeSections, relabelRow, sendSection} from './edits.js'
import {drawCell} from './lines.js'
import {askForText, choose, type Choice} from './questions.js'
import {explainWhyLocked, nameRow, readRowText, type Row} from './rows.js'
import type {EditResult, Session} from './session.js'
import {showPager} from './view.js'

function drawHeading(row: Row): string[] {
  return [`${color.bold(cleanLine(nameRow(row)))}  ${color.dim(`${figure(row.entry.tokens ?? 0)} tokens`)}`]
}

export function readRow(_: Session, row: Row): Promise<undefined> {
  const place = formatPlace(row.source.locate(row.section?.heading.line ?? 1))
  return showPager(`${place}  ${nameRow(row)}`, [clean(readRowText(row))])
}

/** Each choice is the edit that it makes. To merge, the cursor starts on the section above. */
export async function askDestination(session: Session, row: Row, isMerge: boolean = false): Promise<EditResult> {
  if (!row.section) return 'An import either stays or becomes an index line. Space switches between them.'
  if (explainWhyLocked(row)) return explainWhyLocked(row)
  const {entry, move} = row
  const isAlone = (move?.entries.length ?? 1) === 1 && !move?.host
  const send = (destination: Destination) => (): EditResult =>
    destination === entry.destination && isAlone ? undefined : sendSection(session, row, destination)
  const choices: Choice<() => EditResult>[] = [
    {value: send('root'), name: 'The root', description: 'It is sent with every request.'},
    {value: send('skill'), name: 'A skill of its own', description: 'The agent opens it when the index says to.'}
  ]
  if (entry.paths) {
    const name = `A scoped rule for ${cleanLine(entry.paths.join(', '))}`
    choices.push({value: send('rule'), name, description: 'Claude Code loads it whenever it reads such a file.'})
  }
  let start = choices[['root', 'skill', 'rule'].indexOf(entry.destination)]
  for (const other of session.rows) {
    if (isMerge && other === row) start = choices.at(-1)
    if (!other.section || other === row || explainWhyLocked(other) || (move && other.move === move)) continue
    const name = `With ${drawCell(other.section.title, 35)}  ${other.move?.name ?? '(stays now, and would move too)'}`
    choices.push({value: () => mergeSections(session, row, other), name})
  }
  for (const {name, description} of session.judged.hosts.filter((host) => host !== move?.host))
    choices.push({value: () => addToSkill(session, row, name), name: `Your skill ${cleanLine(name)}`, description})
  const edit = await choose({above: drawHeading(row), message: 'Where should this section go?'}, choices, start?.value)
  return edit?.()
}

function checkLine(text: string): string | undefined {
  return /\p{Cc}/u.test(text) ? 'it cannot hold a tab or another control character' : undefined
}

function checkIndexLine(text: string): string | undefined {
  if (!text) return 'the index line is missing'
  return text.length > longestTrigger ? `an index line has at most ${longestTrigger} characters` : checkLine(text)
}

function makeNameCheck({judged, plan, resolved}: Session, own: string): (name: string) => string | undefined {
  const existing = listTakenNames(judged.afterBridge, judged.layout)
  const planned = new Set([...resolved.moves, ...plan.sections].map(({name}) => name))
  return (name) =>
    name !== own && planned.has(name)
      ? 'another section has this name; m on the list merges two'
      : explainWhyNameIsRefused(name, existing)
}

export async function askLabel(
  session: Session,
  row: Row,
  field: 'name' | 'description' | 'trigger'
): Promise<EditResult> {
  const {move} = row
  if (!move) return explainWhyLocked(row) ?? 'It stays in the root. Tick it with space first.'
  if (move.host) return 'It joins a skill that exists, whose words stay as they are. d gives it one of its own.'
  if (field !== 'trigger' && move.destination === 'index') return 'It has only an index line, which i edits.'
  if (field === 'description' && move.destination === 'rule')
    return 'A scoped rule has no description; i edits its index line.'
  const {message, findProblem} = {
    name: {message: `Name of the ${move.destination}`, findProblem: makeNameCheck(session, move.name)},
    description: {
      message: 'Description: what the skill covers, and when to use it',
      findProblem: (text: string) => findDescriptionProblem(text) ?? checkLine(text)
    },
    trigger: {message: 'Index line: when to read it', findProblem: checkIndexLine}
  }[field]
  const text = await askForText({above: drawHeading(row), message}, move[field], findProblem)
  return text === undefined || text === move[field] ? undefined : relabelRow(session, row, {[field]: text})
}

const triggerQuestions = {
  paths: 'Globs of the files that call for it',
  commands: 'Commands that call for it',
  words: 'Words of a request that call for it'
}

export async function askTriggers(session: Session, row: Row): Promise<EditResult> {
  const {move} = row
  if (!move || !row.section) return 'Only a section that moves has triggers.'
  if (move.host) return 'It joins a skill that exists. Edit the triggers in the front matter of that skill.'
  const written = writeWhen(move.when)
  const choices = triggerKinds.map((value) => ({
    value,
    name: `${drawCell(value, 10)}${cleanLine(written[`when-${value}`] ?? '')}`
  }))
  const kind = await choose({above: drawHeading(row), message: 'Which triggers?'}, choices)
  if (!kind) return undefined
  const question = {above: drawHeading(row), message: `${triggerQuestions[kind]}, with commas between`}
  const text = await askForText(question, written[`when-${kind}`] ?? '', checkLine)
  if (text === undefined) return undefined
  return relabelRow(session, row, {when: readWhen({...written, [`when-${kind}`]: text})})
}
