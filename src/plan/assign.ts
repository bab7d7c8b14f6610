// An answer gives ranges of lines, and only whole parts of the text can move.
import {sum} from '../collections.js'
import type {Part} from '../document/parts.js'
import type {Section} from '../document/sections.js'
import type {Note} from '../note.js'
import type {AnswerSkill} from './answer.js'
import {listParts, listOwnSources, type JudgedPackage, type JudgedSource} from './judged.js'
import type {Numbering} from './numbering.js'
import type {Options} from './plan.js'
import {findRulings, findRulingOver} from './rulings.js'

/** The skills of an answer that each part or section of one source goes to. */
export interface Assignment {
  source: JudgedSource
  chosen: Map<Part | Section, AnswerSkill[]>
}

const hasLine = ({lines}: AnswerSkill, line: number): boolean =>
  lines.some(([first, last]) => first <= line && line <= last)

/** A part goes to each skill whose ranges hold at least half of its lines. */
function snapRanges(
  source: JudgedSource,
  skills: AnswerSkill[],
  {numberOf}: Numbering
): Map<Part | Section, AnswerSkill[]> {
  const findHolding = (fragments: {line: number; lastLine: number}[]): AnswerSkill[] =>
    skills.filter((skill) => {
      // A brief numbers only the first line of a paragraph or a fence, so a range that has that line takes all of it.
      const isHeld = ({line}: {line: number}): boolean => hasLine(skill, numberOf(source, line))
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
function isFollowed(skill: AnswerSkill, snapped: Assignment[], {numberOf}: Numbering): boolean {
  const sizes = snapped.flatMap(({source, chosen}) =>
    source.parts.flatMap((part) =>
      part.fragments
        .filter(({line}) => hasLine(skill, numberOf(source, line)))
        .map(({text}) => (chosen.get(part)?.includes(skill) ? text.length : -text.length))
    )
  )
  return sum(sizes) > 0
}

/** Text that the answer gives to no skill goes along with the rest of its part, but never if it may be a rule. */
function keepUnnamedRules({source, chosen}: Assignment, skills: AnswerSkill[], {numberOf}: Numbering): Note[] {
  const unnamed = new Set(
    source.judgement.statements
      .filter(
        ({isRule, fragment}) => isRule && !skills.some((skill) => hasLine(skill, numberOf(source, fragment.line)))
      )
      .map(({fragment}) => fragment)
  )
  return source.parts.flatMap((part) => {
    const [rule, [skill] = []] = [part.fragments.find((one) => unnamed.has(one)), chosen.get(part)]
    if (!rule || !skill) return []
    chosen.set(part, [])
    const message = `The answer leaves this possible rule here, so the text that it belongs to does not go to "${skill.name}".`
    return {...source.locate(rule.line), message}
  })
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
    const [ruling, parts] = [findRulingOver(section, rulings), listParts(source, section)]
    const [skill] = parts.flatMap((part) => chosen.get(part) ?? [])
    if (!ruling || (ruling.decision === 'move' && skill)) return []
    if (!ruled.has(ruling)) ruled.set(ruling, ruling.decision === 'move' ? [{name: '', lines: []}] : [])
    for (const text of [section, ...parts]) chosen.set(text, ruled.get(ruling) ?? [])
    const message = `"${section.title}" stays, although the answer put it in "${skill?.name}": it ${ruling.reason}.`
    return skill ? [{...source.locate(section.heading.line), message}] : []
  })
}

export function assignParts(
  judged: JudgedPackage,
  skills: AnswerSkill[],
  numbering: Numbering,
  options: Options
): {assignments: Assignment[]; notes: Note[]} {
  const assignments = listOwnSources(judged).map((source) => ({source, chosen: snapRanges(source, skills, numbering)}))
  const unnamed = assignments.flatMap((assignment) => keepUnnamedRules(assignment, skills, numbering))
  const unfilled = skills.filter((skill) => !isFollowed(skill, assignments, numbering))
  for (const {chosen} of assignments)
    for (const [text, some] of chosen)
      chosen.set(
        text,
        some.filter((skill) => !unfilled.includes(skill))
      )
  const file = assignments[0]?.source.name ?? judged.target
  const notes = [
    ...unnamed,
    ...unfilled.map(({name}) => ({
      file,
      message: `The lines of "${name}" are mostly parts of text that cannot be cut or moved, so that skill is not made.`
    })),
    ...assignments.flatMap(({source, chosen}) => obeyRulings(judged, source, chosen, options))
  ]
  return {assignments, notes}
}
