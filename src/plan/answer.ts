import type {Package} from '../layout/sources.js'
import {Refusal, refuseAll} from '../refusal.js'
import {listOwnSources} from './judged.js'
import {numberLines} from './numbering.js'
import type {SkillWords} from './plan.js'
import {findDecisionFaults, joinFragments} from './scripts.js'

export type Lines = [first: number, last: number]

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
  const numbering = numberLines(read)
  const fault = (field: string, reason: string): Refusal =>
    new Refusal(`${subject}: ${field}`, reason, 'Take it from the output of `skillshift brief`.')
  const checkLine = (field: string, line: number): Refusal[] =>
    line > numbering.last ? [fault(field, `the text ends at line ${numbering.last}, before ${line}`)] : []
  const checkRange = (field: string, [first, last]: Lines): Refusal[] =>
    first > last ? [fault(field, `${first} is after ${last}`)] : checkLine(field, first)
  const readText = (lines: Lines[]): string =>
    joinFragments(
      listOwnSources(read).flatMap((source) =>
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
