// How sure the offline judge must be. Text that stays by mistake costs tokens, and text that moves by mistake may be missed.
import {sum} from '../collections.js'
import type {Block} from '../document/blocks.js'
import {refersBack} from '../document/cues.js'
import {isPinned} from '../document/passages.js'
import {listAncestors, listFamily, type Section} from '../document/sections.js'
import type {SectionJudgement} from '../judge/judge.js'
import type {RatedStatement, Rule} from '../judge/rules.js'
import type {JudgedSource} from './judged.js'

export interface Caution {
  /** The least chance that few tasks need the text. */
  chance: number
  /** A statement with this chance of being a guardrail, or a convention, keeps its section in the root. */
  mostChance: Record<Rule['kind'], number>
  /** So does text in which this many are to be expected for each thousand tokens. */
  mostPerThousand: Record<Rule['kind'], number>
  /** The least that a skill holds, so that it pays for its index line. */
  tokens: number
}

/** The share of a topic that its rules may keep in the root. */
const mostLeft = 0.4
/** In tokens. A shorter text is weighed as if it had so many, or any heading alone would seem dense with rules. */
const leastWeighed = 40

export const cautions = {
  project: {
    chance: 0.6,
    tokens: 150,
    mostChance: {guardrail: 0.2, convention: 0.5},
    mostPerThousand: {guardrail: 0.28, convention: 1}
  },
  /** A bot's topics are short and full of rules that bind only within them, and it has no listing to pay for. */
  bot: {
    chance: 0.65,
    tokens: 40,
    mostChance: {guardrail: 0.3, convention: 0.6},
    mostPerThousand: {guardrail: 9, convention: 9}
  }
} satisfies Record<string, Caution>

/** A release that did not list what it left gave a keep marker to each section that reaches the higher bar. */
export const laterChance = {listed: 0.7, unlisted: 0.9}

/** In a root that has been migrated, a section is judged by its own words alone, and so the judge must be surer. */
export function chooseCaution(isForBot: boolean, isMigrated: boolean, listsWhatStays: boolean): Caution {
  const first = isForBot ? cautions.bot : cautions.project
  return isMigrated
    ? {...first, chance: listsWhatStays ? laterChance.listed : laterChance.unlisted, tokens: first.tokens * 0.75}
    : first
}

export function getJudgement({judgement}: JudgedSource, section: Section): SectionJudgement {
  return judgement.sections.get(section) as SectionJudgement
}

/** The likeliest rule in the text of some sections, if that may hold one. */
export function findPossibleRule(
  source: JudgedSource,
  sections: Section[],
  caution: Caution = source.caution
): RatedStatement | undefined {
  const judgements = sections.map((section) => getJudgement(source, section))
  const hazard = judgements.flatMap(({statements}) => statements).find(({isHazard}) => isHazard)
  // A pasted manual is full of orders, and none of them is the author's.
  const statements = judgements.flatMap((one) => (one.manual ? [] : one.statements))
  const thousands = Math.max(countOwnTokens(source, sections), leastWeighed) / 1000
  const findLikeliest = (kind: Rule['kind']): RatedStatement | undefined => {
    const chances = statements.map((statement) => statement.chances[kind])
    const highest = chances.reduce((a, b) => Math.max(a, b), 0)
    const isPossible = highest >= caution.mostChance[kind] || sum(chances) > caution.mostPerThousand[kind] * thousands
    return isPossible ? statements[chances.indexOf(highest)] : undefined
  }
  return hazard ?? findLikeliest('guardrail') ?? findLikeliest('convention')
}

/** Each subsection asks about the sections above it, so the answer for each is kept. */
const freedomByJudgement = new WeakMap<SectionJudgement, boolean>()

function isFreeOfRules(source: JudgedSource, section: Section): boolean {
  const judgement = getJudgement(source, section)
  const isFree = freedomByJudgement.get(judgement) ?? !findPossibleRule(source, listFamily(section))
  freedomByJudgement.set(judgement, isFree)
  return isFree
}

/** The statements that stay always-on when the offline judge's plan moves their section. */
export function listStayingRules(source: JudgedSource, section: Section | undefined): RatedStatement[] {
  const {mostChance} = source.caution
  const isLikely = ({isHazard, chances}: RatedStatement): boolean =>
    isHazard || chances.guardrail >= mostChance.guardrail || chances.convention >= mostChance.convention
  const chain = section ? [...listAncestors(section), section] : []
  const isCleared = source.isForBot || chain.some((one) => isFreeOfRules(source, one))
  // Where the user has overruled the judge, anything that may be a rule stays.
  const isOverruled = !isCleared || chain.some(({marker}) => marker === 'move')
  return (source.judgement.statementsBySection.get(section) ?? []).filter(isOverruled ? ({isRule}) => isRule : isLikely)
}

/** Whether a bot's long topic can move although it holds rules, since each is in a paragraph that reads alone. */
export function canLeaveRules(source: JudgedSource, section: Section): boolean {
  const own = listStayingRules(source, section)
  const passages = new Set(own.map(({fragment}) => source.document.passageByFragment.get(fragment)))
  const blocks = [...passages].flatMap((passage) => passage?.blocks ?? section.blocks)
  const readsAlone = (block: Block): boolean =>
    block.node.type === 'paragraph' && !refersBack(block) && !/\b(?:above|below|step \d)/i.test(block.text)
  const sizeOf = (some: Block[]): number => sum(some.map(({text}) => text.length))
  return source.isForBot && blocks.every(readsAlone) && sizeOf(blocks) < sizeOf(section.blocks) * mostLeft
}

/** Whether all of a section's own text can leave, so that nothing of it would be left hollow. */
export function isWhollyMovable({passages, blocks}: Section): boolean {
  return !passages.some(isPinned) && !blocks.some(({pin}) => pin === 'region' || pin === 'template')
}

/** Rules that become a script are worth a skill however short they are. */
export function holdsDecision(source: JudgedSource, sections: Section[]): boolean {
  return sections.some((section) => getJudgement(source, section).logic.some((found) => 'decision' in found))
}

export function countOwnTokens(source: JudgedSource, sections: Section[]): number {
  return sum(sections.map((section) => getJudgement(source, section).tokens))
}

/** The chance that few tasks need some sections, with each weighed by its size. */
export function averageChance(
  source: JudgedSource,
  sections: Section[],
  key: 'chance' | 'chanceAlone' = 'chance'
): number {
  const all = sections.map((section) => getJudgement(source, section))
  return sum(all.map((one) => (one.tokens + 1) * one[key])) / sum(all.map(({tokens}) => tokens + 1))
}
