import {groupBy, sum} from '../src/collections.js'
import {readDocument, type Document} from '../src/document/document.js'
import {normalize} from '../src/document/endings.js'
import {listFamily, type Section} from '../src/document/sections.js'
import {listWords} from '../src/document/titles.js'
import type {Models} from '../src/judge/models.js'
import {ruleFeatures, listStatements, type PlacedStatement} from '../src/judge/rule-features.js'
import {mixedFeatures, movableText, sectionFeatures, countFragmentTokens} from '../src/judge/section-features.js'
import {exampleOf, type Example, type Recipe} from './fit.js'
import {isWithin, shouldMove, type LabelledText} from './labels.js'

export const recipes: Record<keyof Models, Recipe> = {
  moves: {slots: 2 ** 16, decay: 0.6, boost: 1},
  movesInFile: {slots: 2 ** 10, decay: 1, boost: 1},
  topic: {slots: 2 ** 14, decay: 0.2, boost: 1},
  mixed: {slots: 2 ** 12, decay: 1.5, boost: 1},
  guardrail: {slots: 2 ** 17, decay: 1.5, boost: 6},
  standing: {slots: 2 ** 17, decay: 2, boost: 4}
}

/** Handbooks, and what real maintainers did, are scarce. Their sections count this many times. */
const scarceWeights: Partial<Record<LabelledText['set'], number>> = {split: 3, written: 2}
/** Written text has far more rules than real files do. */
const writtenWeights = {rule: 0.35, other: 4}

/** One labelled text as the models see it. An example that the labels leave open has no weight. */
export interface Sample {
  labelled: LabelledText
  document: Document
  tokens: Map<Section, number>
  statements: PlacedStatement[]
  /** `moves` has one for each section, and `guardrail` and `standing` one for each statement. */
  examples: Record<Exclude<keyof Models, 'movesInFile'>, Example[]>
}

function rulesOfKind(
  kind: string,
  {rules = [], text}: LabelledText,
  statements: PlacedStatement[]
): Set<PlacedStatement> {
  const lines = normalize(text).split('\n')
  const found = rules
    .filter((rule) => rule.kind === kind)
    .flatMap(({at: [line, first, count]}) => {
      const words = listWords(lines.slice(line - 1, line + 3).join(' ')).slice(first, first + count)
      const there = statements.filter((one) => one.line <= line && line <= one.lastLine)
      const shared = (one: PlacedStatement): number => words.filter((word) => listWords(one.text).includes(word)).length
      return there.sort((a, b) => shared(b) - shared(a)).slice(0, 1)
    })
  return new Set(found)
}

function ruleExamples(
  labelled: LabelledText,
  statements: PlacedStatement[]
): Pick<Sample['examples'], 'guardrail' | 'standing'> {
  const [guardrails, standing] = [
    rulesOfKind('guardrail', labelled, statements),
    rulesOfKind('standing', labelled, statements)
  ]
  const guardrail = statements.map((one) => {
    const [features, label] = [ruleFeatures(one), Number(guardrails.has(one))]
    // Half of the lone sentences are rules. A feature that no real file has takes the blame, or all prose would.
    if (labelled.isLoneSentence) features.set('lone sentence', 3)
    const weight = labelled.set === 'written' ? (label ? writtenWeights.rule : writtenWeights.other) : 1
    return exampleOf(features, recipes.guardrail, label, labelled.rules ? weight : 0)
  })
  const wasSought = ({line}: PlacedStatement): boolean =>
    labelled.standingIn === 'all' ||
    (labelled.standingIn === 'skills' && labelled.skills.some(({lines}) => isWithin(lines, line)))
  return {
    guardrail,
    standing: statements.map((one, at) => ({
      ...(guardrail[at] as Example),
      label: Number(standing.has(one)),
      weight: Number(wasSought(one) && !guardrails.has(one))
    }))
  }
}

function moveExample(labelled: LabelledText, section: Section, tokens: number): Example {
  const known = movableText(section).flatMap(({line, text}) => {
    const moves = shouldMove(labelled, line)
    return moves === undefined ? [] : [{moves, size: text.length}]
  })
  const size = sum(known.map((part) => part.size))
  const share = sum(known.filter(({moves}) => moves).map((part) => part.size)) / size || 0
  return exampleOf(
    sectionFeatures(section, tokens),
    recipes.moves,
    share,
    Math.min(2.5, Math.sqrt(size / 500)) * (scarceWeights[labelled.set] ?? 1)
  )
}

export function sampleOf(labelled: LabelledText): Sample {
  const document = readDocument(normalize(labelled.text))
  const {sections} = document
  const tokens = new Map(sections.map((section) => [section, countFragmentTokens(movableText(section))]))
  const tokensOf = (section: Section): number => tokens.get(section) ?? 0
  const skillOf = ({passages: [first]}: Section): LabelledText['skills'][number] | undefined =>
    first && labelled.skills.find(({lines}) => isWithin(lines, first.line))
  const mixed = sections
    .filter(({children}) => children.length > 1)
    .flatMap((section) => {
      const sizes = [...groupBy(listFamily(section).filter(skillOf), skillOf).values()].map((some) =>
        sum(some.map(tokensOf))
      )
      const isMoving = sum(sizes) > sum(listFamily(section).map(tokensOf)) / 2
      return isMoving
        ? [exampleOf(mixedFeatures(section, tokensOf), recipes.mixed, Number(Math.max(...sizes) < 0.8 * sum(sizes)))]
        : []
    })
  const statements = listStatements(document)
  const moves = sections.map((section) => moveExample(labelled, section, tokensOf(section)))
  // A topic that holds a rule for every conversation counts as one that stays.
  const topic = (labelled.set === 'written' && !labelled.isLoneSentence ? sections : []).map((section, at) => {
    const hasRule = labelled.rules?.some(({at: [line]}) =>
      section.passages.some((one) => isWithin([[one.line, one.lastLine]], line))
    )
    const isTopic = (moves[at] as Example).label > 0.5
    return exampleOf(sectionFeatures(section, tokensOf(section)), recipes.topic, Number(isTopic && !hasRule))
  })
  return {
    labelled,
    document,
    tokens,
    statements,
    examples: {moves, topic, mixed, ...ruleExamples(labelled, statements)}
  }
}
