// How sure the offline judge must be. Text that stays by mistake costs tokens, and text that moves by mistake may be missed.
import {sum} from '../collections.js'
import {isPinned} from '../document/passages.js'
import type {Section} from '../document/sections.js'
import type {RatedStatement} from '../judge/rules.js'
import {judgementOf, type JudgedSource} from './judged.js'

export interface Caution {
  /** The least chance that few tasks need the text. */
  chance: number
  /** A statement with this chance of being a guardrail, or a convention, keeps its section in the root. */
  guardrail: number
  convention: number
  /** The least that a skill holds, so that it pays for its index line. */
  tokens: number
}

export const cautions = {
  project: {chance: 0.6, guardrail: 0.04, convention: 0.15, tokens: 160},
  /** A bot's topics are short and full of rules that bind only within them, and it has no listing to pay for. */
  bot: {chance: 0.3, guardrail: 0.5, convention: 0.6, tokens: 40},
  /** For a root that has been migrated. The chance is then that of the section alone. */
  later: {chance: 0.7, guardrail: 0.04, convention: 0.15, tokens: 120},
  /** For a root whose migration did not list what it left. It gave a keep marker to whatever reaches this. */
  unlisted: {chance: 0.9, guardrail: 0.04, convention: 0.15, tokens: 120}
} satisfies Record<string, Caution>

/** The likeliest statement of a section's own text that may be a rule. */
export function findPossibleRule(source: JudgedSource, section: Section, caution: Caution): RatedStatement | undefined {
  const {statements, manual} = judgementOf(source, section)
  const weigh = ({isHazard, chances}: RatedStatement): number =>
    isHazard
      ? Infinity
      : manual
        ? 0
        : Math.max(chances.guardrail / caution.guardrail, chances.convention / caution.convention)
  return statements.filter((statement) => weigh(statement) >= 1).sort((a, b) => weigh(b) - weigh(a))[0]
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
