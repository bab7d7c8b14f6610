import {groupBy, sum} from '../collections.js'
import type {Document} from '../document/document.js'
import {detectLanguage, type Language} from '../document/language.js'
import {findManualPages, type Manual} from '../document/manual.js'
import type {Section} from '../document/sections.js'
import {findLogic, type Logic} from '../logic/sections.js'
import {toChance, logOdds, type Features, type Model} from './model.js'
import type {Models} from './models.js'
import {rateStatements, type RatedStatement} from './rules.js'
import {
  featuresInFile,
  mixedFeatures,
  movableText,
  sectionFeatures,
  countFragmentTokens,
  type FirstLook
} from './section-features.js'

/** What the offline judge makes of one section's own text. */
export interface SectionJudgement {
  /** This text of the section can become a script. */
  logic: Logic[]
  tokens: number
  /** That few tasks need it, judged among the rest of the file. */
  chance: number
  /** The same from its own words and headings alone, so it holds whatever else moves. */
  chanceAlone: number
  /** That its subsections are unrelated. */
  mixed: number
  manual?: Manual
  statements: RatedStatement[]
}

/** What the offline judge makes of one source. */
export interface Judgement {
  /** Undefined if skillshift has no words for it. */
  language?: Language
  sections: Map<Section, SectionJudgement>
  statements: RatedStatement[]
  statementsBySection: Map<Section | undefined, RatedStatement[]>
}

/** Rules that compile to a script, and the pages of a pasted manual, need no model to tell. */
const plainChance = 0.95

function firstLooks(
  {sections}: Document,
  statementsIn: ReadonlyMap<Section | undefined, RatedStatement[]>,
  model: Model
): Map<Section, FirstLook> {
  return new Map(
    sections.map((section) => {
      const [tokens, own] = [countFragmentTokens(movableText(section)), statementsIn.get(section) ?? []]
      const share = (kind: RatedStatement['kind']): number =>
        sum(own.map(({chances}) => chances[kind])) / (own.length + 1)
      const look = {
        odds: logOdds(model, sectionFeatures(section, tokens)),
        tokens,
        guardrails: share('guardrail'),
        standing: share('convention')
      }
      return [section, look]
    })
  )
}

/** A `handbook` is a bot's prompt that is not migrated as one, so a later run may not know it for one. */
export type Genre = 'project' | 'handbook' | 'bot'

export function judgeDocument(document: Document, models: Models, genre: Genre = 'project'): Judgement {
  const statements = rateStatements(document, models)
  const statementsIn = groupBy(statements, ({section}) => section)
  const looks = firstLooks(document, statementsIn, genre === 'bot' ? models.topic : models.moves)
  const inFile = featuresInFile(looks)
  const manuals = findManualPages(document)
  const tokensOf = (section: Section): number => looks.get(section)?.tokens ?? 0
  const sections = new Map<Section, SectionJudgement>()
  for (const [at, [section, {odds, tokens}]] of [...looks].entries()) {
    const logic = findLogic(section)
    const manual = manuals.get(section) ?? (section.parent && sections.get(section.parent)?.manual)
    const least = manual || logic.some((found) => 'decision' in found) ? plainChance : 0
    const oddsInFile =
      genre === 'bot'
        ? odds
        : genre === 'handbook'
          ? logOdds(models.topic, sectionFeatures(section, tokens))
          : logOdds(models.movesInFile, inFile[at] as Features)
    sections.set(section, {
      logic,
      tokens,
      manual,
      statements: statementsIn.get(section) ?? [],
      chance: Math.max(least, toChance(oddsInFile)),
      chanceAlone: Math.max(least, toChance(odds)),
      mixed:
        section.children.length > 1 && !manual ? toChance(logOdds(models.mixed, mixedFeatures(section, tokensOf))) : 0
    })
  }
  return {language: detectLanguage(document), sections, statements, statementsBySection: statementsIn}
}
