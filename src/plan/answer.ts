import {groupBy, sum, unique} from '../collections.js'
import {slugOf} from '../describe/slug.js'
import {listFragments, type Part} from '../document/parts.js'
import type {Section} from '../document/sections.js'
import type {Package} from '../layout/sources.js'
import type {Note} from '../note.js'
import {Refusal, refuseAll} from '../refusal.js'
import {nameProblem, reservedWord} from '../runtimes/skill-spec.js'
import {listEntries, type Choices, type Proposed} from './entries.js'
import {listParts, ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {takenNames, whyNameIsRefused} from './names.js'
import {numberingOf, type Numbering} from './numbering.js'
import type {Options, Plan, SkillWords} from './plan.js'
import {chooseDestination, describeDemand, makePlan, mostDemand, type Proposal} from './propose.js'
import {findRulings, rulingOver} from './rulings.js'
import {findDecisionFaults, joinFragments} from './scripts.js'
import {measureDemand, proposeWhen, proposeWords} from './words.js'

type Lines = [first: number, last: number]

export interface AnswerSkill extends SkillWords {
  name: string
  lines: Lines[]
}

/** What an agent says about a package, by the line numbers of its brief. It is untrusted. */
export interface Answer {
  version: 1
  hash?: string
  /** Text in no skill stays. */
  skills: AnswerSkill[]
  /** Lines that must stay always-on. */
  rules: number[]
  /** Lines of headings whose opening text says nothing of their subsections. */
  loose?: number[]
  tidy?: {lines: Lines; text?: string; why: string}[]
  notes?: {line: number; text: string}[]
  /** Nobody has judged this package, so it stays as it is. */
  isDeclined?: boolean
  /** A sentence on each wrong part that was taken out of the agent's reply. */
  leftOut?: string[]
}

/** Refuses an answer that cannot be about this text, and names all that shows it. */
export function checkAnswer({hash, skills, rules, tidy = []}: Answer, read: Package, subject: string): void {
  const numbering = numberingOf(read)
  const fault = (field: string, reason: string): Refusal =>
    new Refusal(`${subject}: ${field}`, reason, 'Take it from the output of `skillshift brief`.')
  const checkLine = (field: string, line: number): Refusal[] =>
    line > numbering.last ? [fault(field, `the text ends at line ${numbering.last}, before ${line}`)] : []
  const checkRange = (field: string, [first, last]: Lines): Refusal[] =>
    first > last ? [fault(field, `${first} is after ${last}`)] : checkLine(field, first)
  const readText = (lines: Lines[]): string =>
    joinFragments(
      ownSources(read).flatMap((source) =>
        source.document.fragments.filter(({line}) =>
          lines.some(
            ([first, last]) => first <= numbering.numberOf(source, line) && numbering.numberOf(source, line) <= last
          )
        )
      )
    )
  refuseAll([
    ...(hash && hash !== numbering.hash ? [fault('hash', 'the text has changed since this answer was given')] : []),
    ...skills.flatMap(({lines, reminders = [], decisions = []}, at) => [
      ...lines.flatMap((range, nth) => checkRange(`skills[${at}].lines[${nth}]`, range)),
      ...reminders.flatMap(({line}, nth) => checkLine(`skills[${at}].reminders[${nth}].line`, line)),
      ...(decisions.length > 0 ? findDecisionFaults(decisions, readText(lines), `${subject}: skills[${at}].`) : [])
    ]),
    ...rules.flatMap((line, at) => checkLine(`rules[${at}]`, line)),
    ...tidy.flatMap(({lines}, at) => checkRange(`tidy[${at}].lines`, lines))
  ])
}

/** Gives the file and lines, as a plan has them, of a range in the brief. A blank line at its start is left out. */
function mapRanges(sources: JudgedSource[], {numberOf}: Numbering): (range: Lines) => {file: string; lines: Lines}[] {
  const spans = sources
    .flatMap((source) =>
      source.document.fragments.map(({line, lastLine}) => ({
        source,
        line,
        first: numberOf(source, line),
        size: lastLine - line
      }))
    )
    .sort((a, b) => a.first - b.first)
  return ([from, to]) => {
    const span = spans.find(({first, size}) => first + size >= from)
    if (!span || span.first > to) return []
    const shift = span.source.numberOf(span.line) - span.first
    return [{file: span.source.name, lines: [Math.max(from, span.first) + shift, to + shift]}]
  }
}

/** A part goes to each skill whose ranges hold at least half of its lines. */
function snapRanges(
  source: JudgedSource,
  skills: AnswerSkill[],
  {numberOf}: Numbering
): Map<Part | Section, AnswerSkill[]> {
  const findHolding = (fragments: {line: number; lastLine: number}[]): AnswerSkill[] =>
    skills.filter(({lines}) => {
      // A brief numbers only the first line of a paragraph or a fence, so a range that has that line takes all of it.
      const isHeld = ({line}: {line: number}): boolean =>
        lines.some(([first, last]) => first <= numberOf(source, line) && numberOf(source, line) <= last)
      return sum(fragments.map((one) => (one.lastLine - one.line + 1) * (isHeld(one) ? 1 : -1))) >= 0
    })
  // The text above the first heading says what the file is, unless there are no headings.
  const [first] = source.parts
  const parts = source.parts.filter(
    (part) => part.passage.section ?? (source.document.sections.length === 0 || part !== first)
  )
  return new Map<Part | Section, AnswerSkill[]>([
    ...parts.map((part) => [part, findHolding(part.fragments)] as const),
    ...source.document.sections.map(
      (section) => [section, findHolding([{line: section.heading.line, lastLine: section.heading.line}])] as const
    )
  ])
}

/** Whether a skill gets most of the text that the answer gives it. If not, its words would promise what it lacks. */
function isFollowed(
  skill: AnswerSkill,
  snapped: {source: JudgedSource; chosen: Map<Part | Section, AnswerSkill[]>}[],
  {numberOf}: Numbering
): boolean {
  const sizes = snapped.flatMap(({source, chosen}) =>
    source.parts.flatMap((part) =>
      part.fragments
        .filter(({line}) =>
          skill.lines.some(([first, last]) => first <= numberOf(source, line) && numberOf(source, line) <= last)
        )
        .map(({text}) => (chosen.get(part)?.includes(skill) ? text.length : -text.length))
    )
  )
  return sum(sizes) > 0
}

/** A marker or a pattern wins over the answer. */
function obeyRulings(
  judged: JudgedPackage,
  source: JudgedSource,
  chosen: Map<Part | Section, AnswerSkill[]>,
  options: Options
): Note[] {
  const rulings = findRulings(judged, source, options)
  const ruled = new Map<unknown, AnswerSkill[]>()
  return source.document.sections.flatMap((section) => {
    const [ruling, parts] = [rulingOver(section, rulings), listParts(source, section)]
    const [skill] = parts.flatMap((part) => chosen.get(part) ?? [])
    if (!ruling || (ruling.decision === 'move' && skill)) return []
    if (!ruled.has(ruling)) ruled.set(ruling, ruling.decision === 'move' ? [{name: '', lines: []}] : [])
    for (const text of [section, ...parts]) chosen.set(text, ruled.get(ruling) ?? [])
    const message = `"${section.title}" stays, although the answer put it in "${skill?.name}": it ${ruling.reason}.`
    return skill ? [{...source.locate(section.heading.line), message}] : []
  })
}

/** The answer's name if it is valid and free, and otherwise the nearest that is. */
function chooseName(name: string, existing: ReadonlySet<string>, taken: ReadonlySet<string>): string | undefined {
  if (!whyNameIsRefused(name, existing)) return name
  const words = (nameProblem(name) ? slugOf(name) : name).split('-')
  const slug = words.filter((word) => !reservedWord.test(word)).join('-')
  return [slug, `${slug}-guide`].find((one) => !whyNameIsRefused(one, taken))
}

/** The plan that an answer comes to, with a note on each thing in it that could not be followed. */
export function planFromAnswer(judged: JudgedPackage, answer: Answer, options: Options, judge: string): Proposal {
  const [sources, numbering] = [ownSources(judged), numberingOf(judged)]
  const locateRange = mapRanges(sources, numbering)
  const locate = (number: number): {file: string; line: number}[] =>
    locateRange([number, Infinity]).map(({file: name, lines: [line]}) => ({file: name, line}))
  // Skills of one name are one skill.
  const skills = [...groupBy(answer.skills, ({name}) => name).values()].map((same) => ({
    ...(same[0] as AnswerSkill),
    lines: same.flatMap(({lines}) => lines),
    reminders: same.flatMap(({reminders = []}) => reminders)
  }))
  const snapped = sources.map((source) => ({source, chosen: snapRanges(source, skills, numbering)}))
  const file = sources[0]?.name ?? judged.target
  const hasText = new Set<AnswerSkill>(skills.filter((skill) => isFollowed(skill, snapped, numbering)))
  for (const [text, some, chosen] of snapped.flatMap(({chosen: all}) =>
    [...all].map((pair) => [...pair, all] as const)
  ))
    chosen.set(
      text,
      some.filter((skill) => hasText.has(skill))
    )
  const notes: Note[] = [
    ...(answer.leftOut ?? []).map((message) => ({file, message})),
    ...skills
      .filter((skill) => !hasText.has(skill))
      .map(({name}) => ({
        file,
        message: `The lines of "${name}" are mostly parts of text that cannot be cut or moved, so that skill is not made.`
      })),
    ...snapped.flatMap(({source, chosen}) => obeyRulings(judged, source, chosen, options))
  ]
  const uses = snapped.flatMap(({source, chosen}) =>
    [...chosen].flatMap(([text, some]) => ('passage' in text ? some.map((skill) => ({skill, source, part: text})) : []))
  )
  const existing = takenNames(judged.bridged, judged.layout)
  const taken = new Set([...existing, ...skills.map(({name}) => name)])
  const proposed = new Map<AnswerSkill, Proposed>()
  for (const [skill, own] of groupBy(uses, (use) => use.skill)) {
    const {source} = own[0] as (typeof uses)[number]
    const {description, trigger, requests, decisions, reminders = []} = skill
    const sections = unique(own.flatMap((use) => (use.source === source && use.part.passage.section) || []))
    const when =
      skill.when && Object.values(skill.when).flat().length > 0 ? skill.when : proposeWhen(judged, source, sections)
    const demand =
      sections.some(({marker}) => marker === 'move') || skill.lines.length === 0 ? 0 : measureDemand(judged, when)
    if (demand > mostDemand && skill.when) {
      const line = sections[0]?.heading.line ?? listFragments([own[0]?.part as Part])[0]?.line ?? 1
      notes.push({
        ...source.locate(line),
        message: `The text of "${skill.name}" stays, since it ${describeDemand(demand)}.`
      })
      continue
    }
    const isHost = judged.hosts.some(({name}) => name === skill.name)
    const name =
      (isHost ? skill.name : chooseName(skill.name, existing, taken)) ??
      proposeWords(judged, source, sections, when, taken).name
    if (name !== skill.name && skill.lines.length > 0)
      notes.push({
        file,
        message: `The answer's skill "${skill.name}" is named ${name}, since ${whyNameIsRefused(skill.name, existing)}.`
      })
    taken.add(name)
    const placed = reminders.flatMap(({line, text}) => locate(line).map((place) => ({line: place.line, text})))
    const words = {description, trigger, when, requests, decisions, reminders: placed.length > 0 ? placed : undefined}
    const destination = chooseDestination(judged, when, isHost || Boolean(decisions?.length), options)
    proposed.set(skill, {name, confidence: 1, reasons: ['is moved by the answer'], ...destination, ...words})
  }
  const choices: Choices = new Map(
    snapped.flatMap(({chosen}) =>
      [...chosen].map(([text, some]) => [text, some.flatMap((skill) => proposed.get(skill) ?? [])] as const)
    )
  )
  // A plan names a skill by its own text, so each takes the lead in one of the parts that it shares.
  const lists = [...choices].flatMap(([text, list]) => ('passage' in text ? [list] : []))
  for (const skill of [...proposed.values()].filter((one) => !lists.some(([first]) => first === one))) {
    const shared = lists.find((list) => list.includes(skill) && lists.filter(([first]) => first === list[0]).length > 1)
    shared?.unshift(...shared.splice(shared.indexOf(skill), 1))
    if (!shared)
      for (const list of [...choices.values()].filter((one) => one.includes(skill))) list.splice(list.indexOf(skill), 1)
  }
  // The brief, whose hash the answer has, asks for no skills where a split would not pay.
  const isDeclined = answer.isDeclined ?? (answer.hash !== undefined && proposed.size === 0)
  const entries = isDeclined
    ? []
    : sources.flatMap((source) =>
        listEntries(source, choices, () => ({confidence: 1, reasons: ['is kept by the answer']}))
      )
  const plan: Plan = {
    ...makePlan(judged, entries, options),
    rules: unique(answer.rules).flatMap(locate),
    loose: answer.loose?.flatMap(locate),
    tidy: answer.tidy?.flatMap(({lines, text, why}) =>
      locateRange(lines).map((place) => ({...place, text: text || undefined, why}))
    ),
    notes: answer.notes?.flatMap(({line, text}) => locate(line).map((place) => ({...place, text}))),
    judge
  }
  return {plan, notes, isChosen: true}
}
