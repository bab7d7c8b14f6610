import {groupBy, sum, unique} from '../collections.js'
import {makeSlug} from '../describe/slug.js'
import {listFragments, type Part} from '../document/parts.js'
import type {Section} from '../document/sections.js'
import {countFragmentTokens} from '../judge/section-features.js'
import type {Note} from '../note.js'
import {findNameProblem, reservedWord} from '../runtimes/skill-spec.js'
import type {When} from '../triggers/when.js'
import type {Answer, AnswerSkill, Lines} from './answer.js'
import {assignParts, type Assignment} from './assign.js'
import {listEntries, type Choices, type Proposed} from './entries.js'
import {listOwnSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {listTakenNames, explainWhyNameIsRefused} from './names.js'
import {numberLines, type Numbering} from './numbering.js'
import type {Options, Plan} from './plan.js'
import {
  chooseDestination,
  describeDemand,
  leastGain,
  makePlan,
  mostDemand,
  notWorthSplitting,
  type Proposal
} from './propose.js'
import {measureDemand, proposeWhen, proposeWords} from './words.js'

/** A skill of the answer with the text that it gets. `sections` are those of its first source. */
interface Filled {
  skill: AnswerSkill
  source: JudgedSource
  parts: Part[]
  sections: Section[]
  when: When
  /** The share of recent commits that would load it, by the agent's own triggers. */
  demand: number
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

/** The answer's name if it is valid and free, and otherwise the nearest that is. */
function chooseAnswerName(name: string, existing: ReadonlySet<string>, taken: ReadonlySet<string>): string | undefined {
  if (!explainWhyNameIsRefused(name, existing)) return name
  const words = (findNameProblem(name) ? makeSlug(name) : name).split('-')
  const slug = words.filter((word) => !reservedWord.test(word)).join('-')
  return [slug, `${slug}-guide`].find((one) => !explainWhyNameIsRefused(one, taken))
}

function joinNamesakes(skills: AnswerSkill[]): AnswerSkill[] {
  return [...groupBy(skills, ({name}) => name).values()].map((same) => ({
    ...(same[0] as AnswerSkill),
    lines: same.flatMap(({lines}) => lines),
    reminders: same.flatMap(({reminders = []}) => reminders)
  }))
}

function fillSkills(judged: JudgedPackage, assignments: Assignment[]): Filled[] {
  const uses = assignments.flatMap(({source, chosen}) =>
    [...chosen].flatMap(([text, some]) => ('passage' in text ? some.map((skill) => ({skill, source, part: text})) : []))
  )
  return [...groupBy(uses, ({skill}) => skill)].map(([skill, own]) => {
    const {source} = own[0] as (typeof uses)[number]
    const sections = unique(own.flatMap((use) => (use.source === source && use.part.passage.section) || []))
    const given = Object.values(skill.when ?? {}).flat().length > 0 ? skill.when : undefined
    const isForced = sections.some(({marker}) => marker === 'move')
    const demand = given && !isForced ? measureDemand(judged, given) : 0
    return {
      skill,
      source,
      parts: own.map(({part}) => part),
      sections,
      demand,
      when: given ?? proposeWhen(judged, source, sections)
    }
  })
}

/** Whether the skills that the history has left of an answer are still worth an index. */
function isWorthSplitting(sources: JudgedSource[], moving: Filled[]): boolean {
  const freed = sum(moving.map(({parts, demand}) => countFragmentTokens(listFragments(parts)) * (1 - demand)))
  const total = sum(sources.map(({document}) => countFragmentTokens(document.fragments)))
  return sources.some(({isMigrated}) => isMigrated) || freed >= leastGain * total
}

/** The name of each skill, with a note where it is not the answer's. */
function nameSkills(judged: JudgedPackage, moving: Filled[]): {names: string[]; notes: Note[]} {
  const existing = listTakenNames(judged.afterBridge, judged.layout)
  const taken = new Set([...existing, ...moving.map(({skill}) => skill.name)])
  const notes: Note[] = []
  const names = moving.map(({skill, source, sections, when}) => {
    const wanted = judged.hosts.some((host) => host.name === skill.name)
      ? skill.name
      : chooseAnswerName(skill.name, existing, taken)
    const name = wanted ?? proposeWords(judged, source, sections, when, taken).name
    const message = `The answer's skill "${skill.name}" is named ${name}, since ${explainWhyNameIsRefused(skill.name, existing)}.`
    if (name !== skill.name && skill.lines.length > 0) notes.push({file: source.name, message})
    taken.add(name)
    return name
  })
  return {names, notes}
}

/** A plan names a skill by its own text, so each takes the lead in one of the parts that it shares. */
function giveEachSkillAnEntry(choices: Choices, skills: Proposed[]): void {
  const lists = [...choices].flatMap(([text, list]) => ('passage' in text ? [list] : []))
  for (const skill of skills.filter((one) => !lists.some(([first]) => first === one))) {
    const shared = lists.find((list) => list.includes(skill) && lists.filter(([first]) => first === list[0]).length > 1)
    if (shared) shared.unshift(...shared.splice(shared.indexOf(skill), 1))
    else
      for (const list of [...choices.values()].filter((one) => one.includes(skill))) list.splice(list.indexOf(skill), 1)
  }
}

function explainDemand({skill, source, parts, sections, demand}: Filled): Note {
  const line = sections[0]?.heading.line ?? parts[0]?.line ?? 1
  return {...source.locate(line), message: `The text of "${skill.name}" stays, since it ${describeDemand(demand)}.`}
}

/** The plan that an answer comes to, with a note on each thing in it that could not be followed. */
export function planFromAnswer(judged: JudgedPackage, answer: Answer, options: Options, judge: string): Proposal {
  const [sources, numbering] = [listOwnSources(judged), numberLines(judged)]
  const locateRange = mapRanges(sources, numbering)
  const locate = (number: number): {file: string; line: number}[] =>
    locateRange([number, Infinity]).map(({file, lines: [line]}) => ({file, line}))
  const {assignments, notes: unfollowed} = assignParts(judged, joinNamesakes(answer.skills), numbering, options)
  const filled = fillSkills(judged, assignments)
  const [tooOften, rare] = [
    filled.filter(({demand}) => demand > mostDemand),
    filled.filter(({demand}) => demand <= mostDemand)
  ]
  const pays = tooOften.length === 0 || isWorthSplitting(sources, rare)
  const moving = pays ? rare : []
  const {names, notes: renamed} = nameSkills(judged, moving)
  const proposed = new Map(
    moving.map(({skill, when}, at): [AnswerSkill, Proposed] => {
      const {description, trigger, requests, decisions, reminders = []} = skill
      const name = names[at] as string
      const placed = reminders.flatMap(({line, text}) => locate(line).map((place) => ({line: place.line, text})))
      const words = {description, trigger, when, requests, decisions, reminders: placed.length > 0 ? placed : undefined}
      const mustBeSkill = judged.hosts.some((host) => host.name === name) || Boolean(decisions?.length)
      const destination = chooseDestination(judged, when, mustBeSkill, options)
      return [skill, {name, confidence: 1, reasons: ['is moved by the answer'], ...destination, ...words}]
    })
  )
  const choices: Choices = new Map(
    assignments.flatMap(({chosen}) =>
      [...chosen].map(([text, some]) => [text, some.flatMap((skill) => proposed.get(skill) ?? [])] as const)
    )
  )
  giveEachSkillAnEntry(choices, [...proposed.values()])
  // The brief, whose hash the answer has, asks for no skills where a split would not pay.
  const isDeclined = answer.isDeclined ?? ((answer.hash !== undefined || !pays) && proposed.size === 0)
  const explain = (): {confidence: number; reasons: string[]} => ({confidence: 1, reasons: ['is kept by the answer']})
  const entries = isDeclined ? [] : sources.flatMap((source) => listEntries(source, choices, explain))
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
  const leftOut = (answer.leftOut ?? []).map((message) => ({file: sources[0]?.name ?? judged.target, message}))
  const notes = [...leftOut, ...unfollowed, ...tooOften.map(explainDemand), ...renamed]
  return {plan, notes, isChosen: true, reason: pays ? undefined : notWorthSplitting}
}
