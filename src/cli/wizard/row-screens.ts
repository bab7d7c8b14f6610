import {longestTrigger} from '../../describe/describe.js'
import type {Host} from '../../plan/hosts.js'
import {takenNames, whyNameIsRefused} from '../../plan/names.js'
import type {Destination} from '../../plan/plan.js'
import {findDescriptionProblem} from '../../runtimes/skill-spec.js'
import {readWhen, triggerKinds, writeWhen} from '../../triggers/when.js'
import {clean, color, figure} from '../terminal.js'
import {addTo, editImport, merge, relabel, send} from './edits.js'
import {cell, inline} from './lines.js'
import {page} from './pager.js'
import {choose, enter, type Choice} from './questions.js'
import {textOf, titleOf, whyFixed, type ImportRow, type Row, type SectionRow} from './rows.js'
import type {Session} from './session.js'

/** The edited session, why there is none, or undefined when the user went back. */
export type EditResult = Session | string | undefined

function headingOf(row: Row): string[] {
  return [`${color.bold(inline(titleOf(row)))}  ${color.dim(`${figure(row.entry.tokens ?? 0)} tokens`)}`]
}

export async function readRow(row: Row): Promise<undefined> {
  const {file, line} = row.source.locate(row.section?.heading.line ?? 1)
  await page(`${file}:${line}  ${titleOf(row)}`, [clean(textOf(row))])
}

async function askAboutImport(session: Session, row: ImportRow): Promise<EditResult> {
  const destination = await choose<'root' | 'index'>(
    {above: headingOf(row), message: 'How should the agent get this file?'},
    [
      {value: 'root', name: 'Keep the import', description: 'The whole file is sent with every request.'},
      {value: 'index', name: 'An index line', description: 'It says when to read the file, which is not changed.'}
    ],
    row.entry.destination
  )
  return destination && destination !== row.entry.destination ? editImport(session, row, {destination}) : undefined
}

export async function askDestination(session: Session, row: Row): Promise<EditResult> {
  if (!row.section) return askAboutImport(session, row)
  if (whyFixed(row)) return whyFixed(row)
  const choices: Choice<Destination>[] = [
    {value: 'root', name: 'The root', description: 'It is sent with every request.'},
    {value: 'skill', name: 'A skill of its own', description: 'The agent opens it when the index says to.'}
  ]
  if (row.entry.paths) {
    const name = `A scoped rule for ${inline(row.entry.paths.join(', '))}`
    choices.push({value: 'rule', name, description: 'Claude Code loads it whenever it reads such a file.'})
  }
  const question = {above: headingOf(row), message: 'Where should this section go?'}
  const destination = await choose(question, choices, row.entry.destination)
  const isSame = destination === row.entry.destination && (row.move?.entries.length ?? 1) === 1 && !row.move?.host
  return destination && !isSame ? send(session, row, destination) : undefined
}

export async function askMerge(session: Session, row: Row): Promise<EditResult> {
  if (!row.section) return 'An imported file stays whole, so it cannot share a skill.'
  if (whyFixed(row)) return whyFixed(row)
  const rows = session.rows
  const others = rows.filter(
    (other): other is SectionRow =>
      other.section !== undefined && other !== row && !whyFixed(other) && !(row.move && other.move === row.move)
  )
  const hosts = session.judged.hosts.filter((host) => host !== row.move?.host)
  if (others.length + hosts.length === 0) return 'There is no other section to merge it with.'
  const above = new Set(rows.slice(0, rows.indexOf(row)))
  const other = await choose<SectionRow | Host>(
    {above: headingOf(row), message: 'Which section should it share a skill with?'},
    [
      ...others.map((value) => ({
        value,
        name: `${cell(value.section.title, 40)}  ${value.move?.name ?? '(stays now, and would move too)'}`
      })),
      ...hosts.map((value) => ({
        value,
        name: `${cell('(a skill that exists)', 40)}  ${inline(value.name)}`,
        description: inline(value.description)
      }))
    ],
    others.findLast((candidate) => above.has(candidate))
  )
  return other && ('entry' in other ? merge(session, row, other) : addTo(session, row, other.name))
}

function lineProblem(text: string): string | undefined {
  return /\p{Cc}/u.test(text) ? 'it cannot hold a tab or another control character' : undefined
}

function triggerProblem(text: string): string | undefined {
  if (!text) return 'the index line is missing'
  return text.length > longestTrigger ? `an index line has at most ${longestTrigger} characters` : lineProblem(text)
}

function nameChecker({judged, plan, resolved}: Session, own: string): (name: string) => string | undefined {
  const existing = takenNames(judged.afterBridge, judged.layout)
  const planned = new Set([...resolved.moves, ...plan.sections].map(({name}) => name))
  return (name) =>
    name !== own && planned.has(name)
      ? 'another section has this name; m on the list merges two'
      : whyNameIsRefused(name, existing)
}

export async function askLabel(
  session: Session,
  row: Row,
  field: 'name' | 'description' | 'trigger'
): Promise<EditResult> {
  const {move} = row
  if (!move) return whyFixed(row) ?? 'It stays in the root. Tick it with space first.'
  if (move.host) return 'It joins a skill that exists, whose words stay as they are. d gives it one of its own.'
  if (field !== 'trigger' && move.destination === 'index') return 'It has only an index line, which i edits.'
  if (field === 'description' && move.destination === 'rule')
    return 'A rule has no description; i edits its index line.'
  const {message, problemOf} = {
    name: {message: `Name of the ${move.destination}`, problemOf: nameChecker(session, move.name)},
    description: {
      message: 'Description: what the skill covers, and when to use it',
      problemOf: (text: string) => findDescriptionProblem(text) ?? lineProblem(text)
    },
    trigger: {message: 'Index line: when to read it', problemOf: triggerProblem}
  }[field]
  const text = await enter({above: headingOf(row), message}, move[field], problemOf)
  return text === undefined || text === move[field] ? undefined : relabel(session, row, {[field]: text})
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
    name: `${cell(value, 10)}${inline(written[`when-${value}`] ?? '')}`
  }))
  const kind = await choose({above: headingOf(row), message: 'Which triggers?'}, choices)
  if (!kind) return undefined
  const question = {above: headingOf(row), message: `${triggerQuestions[kind]}, with commas between`}
  const text = await enter(question, written[`when-${kind}`] ?? '', lineProblem)
  if (text === undefined) return undefined
  const when = readWhen({...written, [`when-${kind}`]: text})
  return relabel(session, row, {when})
}
