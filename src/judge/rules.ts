import type {Document} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {isPlainHazard} from './floor.js'
import {toChance, logOdds} from './model.js'
import {shippedModels, type Models} from './models.js'
import {ruleFeatures, listStatements, type PlacedStatement} from './rule-features.js'

/** Words that must stay always-on when their section moves. */
export interface Rule {
  /** Any task can break a guardrail. A convention binds nearly every change, or is a duty that no request prompts. */
  kind: 'guardrail' | 'convention'
  text: string
  line: number
  fragment: Fragment
}

export interface RatedStatement extends PlacedStatement, Rule {
  chances: Record<Rule['kind'], number>
  isRule: boolean
  /** It is below the floor: no judge can overrule it. */
  isHazard: boolean
}

/** These decide what stays of a section that the user has told to move. The bar rises with the text that would stay. */
const leastChance = {guardrail: 0.055, convention: 0.24}
/** In characters. */
const usualFragment = 400

export function isBelowFloor({text, lead, form, section}: PlacedStatement): boolean {
  return isPlainHazard(text, form === 'heading' ? '' : lead || (section?.title ?? ''))
}

export function rateStatements(document: Document, models: Pick<Models, 'guardrail' | 'standing'>): RatedStatement[] {
  return listStatements(document).map((statement) => {
    const {fragment} = statement
    const features = ruleFeatures(statement)
    const guardrail = toChance(logOdds(models.guardrail, features))
    const convention = toChance(logOdds(models.standing, features))
    const cost = Math.min(8, Math.max(1, fragment.text.length / usualFragment))
    const isHazard = isBelowFloor(statement)
    const isGuardrail = isHazard || guardrail >= leastChance.guardrail * cost
    const isRule = isGuardrail || convention >= leastChance.convention * cost
    const kind = isHazard || guardrail >= convention ? 'guardrail' : 'convention'
    // Spreading an object into one with more keys is many times slower.
    return Object.assign(statement, {chances: {guardrail, convention}, kind, isRule, isHazard} as const)
  })
}

/** The statements that are more likely guardrails than not. */
export function findGuardrails(document: Document): Rule[] {
  return rateStatements(document, shippedModels).filter(({isHazard, chances}) => isHazard || chances.guardrail >= 0.5)
}
