// How sure the offline judge must be. Text that stays by mistake costs tokens, and text that moves by mistake may be missed.
import {sum} from '../collections.js'
import {isPinned} from '../document/passages.js'
import type {Section} from '../document/sections.js'
import type {SectionJudgement} from '../judge/judge.js'
import type {RatedStatement, Rule} from '../judge/rules.js'
import type {JudgedSource} from './judged.js'

export interface Caution {
  /** The least chance that few tasks need the text. */
  chance: number
  /** A statement with this chance of being a guardrail, or a convention, keeps its section in the root. */
  likeliest: Record<Rule['kind'], number>
  /** So does text in which this many are to be expected for each thousand tokens. */
  expected: Record<Rule['kind'], number>
  /** The least that a skill holds, so that it pays for its index line. */
  tokens: number
}

const ruleBars = {likeliest: {guardrail: 0.2, convention: 0.5}, expected: {guardrail: 0.28, convention: 1.1}}

export const cautions = {
  project: {...ruleBars, chance: 0.6, tokens: 160},
  /** A bot's topics are short and full of rules that bind only within them, and it has no listing to pay for. */
  bot: {chance: 0.3, tokens: 40, likeliest: {guardrail: 0.5, convention: 0.6}, expected: {guardrail: 9, convention: 9}},
  /** For a root that has been migrated. The chance is then that of the section alone. */
  later: {...ruleBars, chance: 0.7, tokens: 120},
  /** For a root whose migration did not list what it left. It gave a keep marker to whatever reaches this. */
  unlisted: {...ruleBars, chance: 0.9, tokens: 120}
} satisfies Record<string, Caution>

export function judgementOf({judgement}: JudgedSource, section: Section): SectionJudgement {
  return judgement.sections.get(section) as SectionJudgement
}

/** The likeliest rule in a section's own text, if that may hold one. */
export function findPossibleRule(source: JudgedSource, section: Section, caution: Caution = source.caution): RatedStatement | undefined {
  const {statements, manual, tokens} = judgementOf(source, section)
  const findLikeliest = (kind: Rule['kind']): RatedStatement | undefined => {
    const chances = statements.map((statement) => statement.chances[kind])
    const highest = chances.reduce((a, b) => Math.max(a, b), 0)
    const isPossible = highest >= caution.likeliest[kind] || 1000 * sum(chances) > caution.expected[kind] * tokens
    // A heading with no text of its own is judged by its likeliest reading alone.
    return (tokens > 0 ? isPossible : highest >= caution.likeliest[kind]) ? statements[chances.indexOf(highest)] : undefined
  }
  const hazard = statements.find(({isHazard}) => isHazard)
  return hazard ?? (manual ? undefined : (findLikeliest('guardrail') ?? findLikeliest('convention')))
}

/** Whether all of a section's own text can leave, so that nothing of it would be left hollow. */
export function isWhollyMovable({passages, blocks}: Section): boolean {
  return !passages.some(isPinned) && !blocks.some(({pin}) => pin === 'region' || pin === 'template')
}

export function countOwnTokens(source: JudgedSource, sections: Section[]): number {
  return sum(sections.map((section) => judgementOf(source, section).tokens))
}

/** The chance that few tasks need some sections, with each weighed by its size. */
export function averageChance(
  source: JudgedSource,
  sections: Section[],
  key: 'chance' | 'chanceAlone' = 'chance'
): number {
  const all = sections.map((section) => judgementOf(source, section))
  return sum(all.map((one) => (one.tokens + 1) * one[key])) / sum(all.map(({tokens}) => tokens + 1))
}
