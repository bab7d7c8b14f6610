import {groupBy, sum, unique} from '../collections.js'
import {slugOf} from '../describe/slug.js'
import type {Passage} from '../document/passages.js'
import {familyOf, type Section} from '../document/sections.js'
import {tokensIn} from '../judge/section-features.js'
import type {Note} from '../note.js'
import {Refusal, refuseAll} from '../refusal.js'
import {nameProblem, reservedWord} from '../runtimes/skill-spec.js'
import {entriesOf} from './answer-entries.js'
import {ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {savingsIn} from './kept.js'
import {takenNames, whyNameIsRefused} from './names.js'
import {numberingOf, type Numbering} from './numbering.js'
import type {Options, Plan, PlanRule} from './plan.js'
import {planWith, wordsFor} from './propose.js'
import {rulesUnder} from './rules.js'
import {obstacleOf, rulingOver, rulingsIn} from './rulings.js'

export interface AnswerSkill {
  name: string
  trigger?: string
  description?: string
  lines: [first: number, last: number][]
}

/** What an agent says about a package, by the line numbers of its brief. It is untrusted. */
export interface Answer {
  version: 1
  hash?: string
  /** Text in no skill stays. */
  skills: AnswerSkill[]
  /** Lines that must stay always-on. */
  rules: number[]
  /** Lines of headings that say nothing of the subsections that move from under them. */
  loose?: number[]
}

/** The share of a skill's text that must move for the answer's words about it to hold. */
const leastLeft = 0.7

/** The skills that each passage goes to, and each heading that has no text of its own. */
export type Choices = Map<Passage | Section, AnswerSkill[]>

/** Refuses an answer that cannot be about this text, and names all that shows it. */
export function checkAnswer(
  {hash, skills, rules}: Answer,
  numbering: Omit<Numbering, 'numberOf'>,
  subject: string
): void {
  const fault = (field: string, reason: string): Refusal =>
    new Refusal(`${subject}: ${field}`, reason, 'Take it from the output of `skillshift brief`.')
  const beyond = (line: number): string => `the text ends at line ${numbering.last}, before ${line}`
  refuseAll([
    ...(hash && hash !== numbering.hash ? [fault('hash', 'the text has changed since this answer was given')] : []),
    ...skills.flatMap(({lines}, at) =>
      lines.flatMap(([first, last], range) => {
        const reason = first > last ? `${first} is after ${last}` : first > numbering.last ? beyond(first) : undefined
        return reason ? [fault(`skills[${at}].lines[${range}]`, reason)] : []
      })
    ),
    ...rules.flatMap((line, at) => (line > numbering.last ? [fault(`rules[${at}]`, beyond(line))] : []))
  ])
}

/** A rule on a blank line is taken for the text below it. */
function rulesOf(sources: JudgedSource[], lines: number[], {numberOf}: Numbering): PlanRule[] {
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
  return unique(lines).flatMap((number) => {
    const span = spans.find(({first, size}) => first + size >= number)
    return span
      ? [{file: span.source.name, line: span.source.numberOf(span.line) + Math.max(0, number - span.first)}]
      : []
  })
}

/** A passage goes to each skill whose ranges hold at least half of its lines. */
function snapRanges(source: JudgedSource, skills: AnswerSkill[], {numberOf}: Numbering): Choices {
  // A brief numbers only the first line of a paragraph or a fence, so a range that ends there takes all of it.
  const ends = new Map(source.document.fragments.map(({line, lastLine}) => [numberOf(source, line), lastLine - line]))
  const holding = (line: number, lastLine: number): AnswerSkill[] => {
    const [first, size] = [numberOf(source, line), lastLine - line + 1]
    const heldBy = ({lines}: AnswerSkill): number =>
      lines.reduce(
        (held, [from, to]) =>
          held + Math.max(0, Math.min(to + (ends.get(to) ?? 0) + 1, first + size) - Math.max(from, first)),
        0
      )
    return skills.filter((skill) => 2 * heldBy(skill) >= size)
  }
  const {passages, sections} = source.document
  const empty = sections.filter((section) => section.passages.length + section.children.length === 0)
  return new Map<Passage | Section, AnswerSkill[]>([
    ...passages.map((passage) => [passage, holding(passage.line, passage.lastLine)] as [Passage, AnswerSkill[]]),
    ...empty.map(
      (section) => [section, holding(section.heading.line, section.heading.line)] as [Section, AnswerSkill[]]
    )
  ])
}

/** Takes back what cannot move, and says why. */
function holdBack(judged: JudgedPackage, source: JudgedSource, choices: Choices, plan: Plan, options: Options): Note[] {
  const rulings = rulingsIn(judged, source, options)
  const savings = savingsIn(source, rulesUnder(plan, source).passages, true)
  const skillsOf = (section: Section | undefined): AnswerSkill[] =>
    (section?.passages ?? []).flatMap((passage) => choices.get(passage) ?? [])
  const notes: Note[] = []
  const hold = (parts: (Passage | Section)[], line: number, reason: string): void => {
    const [skill] = parts.flatMap((part) => choices.get(part) ?? [])
    const message = `This stays, although the answer put it in "${skill?.name}": it ${reason}.`
    if (skill && notes.at(-1)?.message !== message) notes.push({...source.locate(line), message})
    for (const part of parts) choices.delete(part)
  }
  const opening = source.document.passages.filter(({section}) => !section)
  hold(opening, opening.find((passage) => choices.get(passage)?.length)?.line ?? 1, 'stands above the first section')
  for (const section of source.document.sections) {
    const ruling = rulingOver(section, rulings)
    // A step of a procedure is repeated in its skill even if all of it stays.
    const isAmongOthers =
      /^(?:\S+ )?\d/.test(section.title) &&
      familyOf(section.parent ?? section).some(
        (other) => savings.get(other) && skillsOf(other).some((skill) => skillsOf(section).includes(skill))
      )
    const isAllRules = savings.get(section) === 0 && !isAmongOthers && skillsOf(section).length > 0
    const reason =
      ruling?.decision === 'keep'
        ? ruling.reason.replace(/^another tool manages it/, 'is managed by another tool')
        : (obstacleOf(section) ?? (isAllRules ? 'is mostly rules or imports' : undefined))
    if (reason) hold([section, ...section.passages], section.heading.line, reason)
    // What the user has said must move does so, whatever the answer.
    if (reason || ruling?.decision !== 'move' || skillsOf(section).length > 0) continue
    const [inherited] = rulings.has(section) ? [] : skillsOf(section.parent)
    const own = [inherited ?? {name: '', lines: []}]
    for (const passage of section.passages) choices.set(passage, own)
  }
  return notes
}

/** The plan that an answer comes to, with a note on each thing in it that could not be followed. */
export function planFromAnswer(
  judged: JudgedPackage,
  answer: Answer,
  options: Options,
  judge: string
): {plan: Plan; notes: Note[]} {
  const [sources, numbering] = [ownSources(judged), numberingOf(judged)]
  const plan = {
    ...planWith(judged, [], options),
    rules: rulesOf(sources, answer.rules, numbering),
    loose: answer.loose && rulesOf(sources, answer.loose, numbering),
    judge
  }
  // Skills of one name are one skill.
  const skills = [...groupBy(answer.skills, ({name}) => name).values()].map((same) => ({
    ...(same[0] as AnswerSkill),
    lines: same.flatMap(({lines}) => lines)
  }))
  const chosen = sources.map((source) => ({source, choices: snapRanges(source, skills, numbering)}))
  const hasText = new Set(chosen.flatMap(({choices}) => [...choices.values()].flat()))
  const file = sources[0]?.name ?? judged.target
  const sizeOf = (skill: AnswerSkill): number =>
    sum(
      chosen.flatMap(({choices}) =>
        [...choices].map(([part, to]) => ('fragments' in part && to.includes(skill) ? tokensIn(part.fragments) : 0))
      )
    )
  const asked = new Map(skills.map((skill) => [skill, sizeOf(skill)]))
  const notes: Note[] = [
    ...skills
      .filter((skill) => !hasText.has(skill))
      .map(({name}) => ({file, message: `The lines of "${name}" hold no whole passage, so that skill is not made.`})),
    ...chosen.flatMap(({source, choices}) => holdBack(judged, source, choices, plan, options))
  ]
  const uses = chosen.flatMap(({source, choices}) =>
    [...choices].flatMap(([part, some]) =>
      some.map((skill) => ({skill, source, section: ('heading' in part ? part : part.section) as Section}))
    )
  )
  // A plan names a skill by its own text, so each takes the lead in one of the passages that it shares.
  const lists = chosen.flatMap(({choices}) => [...choices.values()])
  for (const skill of skills.filter((one) => !lists.some(([first]) => first === one))) {
    const shared = lists.find((list) => list.includes(skill) && lists.filter(([first]) => first === list[0]).length > 1)
    shared?.unshift(...shared.splice(shared.indexOf(skill), 1))
    if (!shared) for (const list of lists.filter((one) => one.includes(skill))) list.splice(list.indexOf(skill), 1)
  }
  const existing = takenNames(judged.bridged, judged.layout)
  const taken = new Set([...existing, ...skills.map(({name}) => name)])
  for (const [skill, own] of groupBy(uses, (use) => use.skill)) {
    const {source} = own[0] as (typeof uses)[number]
    if (judged.hosts.some(({name}) => name === skill.name)) continue
    const problem = whyNameIsRefused(skill.name, existing)
    // Its words would promise text that is not there.
    if (sizeOf(skill) < leastLeft * (asked.get(skill) ?? 0)) {
      Object.assign(skill, {trigger: undefined, description: undefined})
      notes.push({file, message: `Much of "${skill.name}" stays, so its description and index line are generated.`})
    }
    if (!problem && skill.trigger && skill.description) continue
    const generated = wordsFor(
      judged,
      source,
      unique(own.filter((use) => use.source === source).map(({section}) => section)),
      taken
    )
    const slug = (nameProblem(skill.name) ? slugOf(skill.name) : skill.name)
      .split('-')
      .filter((word) => !reservedWord.test(word))
      .join('-')
    const name = problem
      ? ([slug, `${slug}-guide`].find((one) => !whyNameIsRefused(one, taken)) ?? generated.name)
      : skill.name
    if (problem && skill.lines.length > 0)
      notes.push({file, message: `The answer's skill "${skill.name}" is named ${name}, since ${problem}.`})
    taken.add(name)
    Object.assign(skill, {
      name,
      trigger: skill.trigger ?? generated.trigger,
      description: skill.description ?? generated.description
    })
  }
  // The brief, whose hash the answer has, asks for no skills where a split would not pay.
  const isDeclined = answer.hash !== undefined && uses.length === 0
  const sections = isDeclined ? [] : chosen.flatMap(({source, choices}) => entriesOf(source, choices, options))
  return {plan: {...plan, sections}, notes}
}
