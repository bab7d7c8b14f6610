import {memoize} from '../collections.js'
import type {Document} from '../document/document.js'
import type {Sentence} from '../document/sentences.js'
import * as words from './guardrail-words.js'
import {statementsOf, type Lead, type Statement} from './statements.js'

/** A sentence that must stay always-on when its section moves. */
export interface Rule {
  /** Any task can break a guardrail. A convention binds every change to some files, and no request prompts a duty. */
  kind: 'guardrail' | 'convention' | 'duty'
  /** The rule sentence as plain text. */
  text: string
  line: number
  statement: Statement
  /** Its place among the statement's sentences. */
  at: number
  /** The lead-in without which it says something else. */
  lead?: Lead
}

/** The patterns look for two things in one sentence, which means little in a very long one. */
const longestSentence = 700
const leadsProhibition = words.pattern`(?:never|not|n'ts?|avoid|forbidden|prohibited|off[-_]limits|禁止(?:事項|事项)?|금지(?:_?사항)?|запрещено|nunca|jamais|niemals|prohibido|proibido|interdit|verboten)(?:_(?:do|ever|allowed|to_do|these|this|any|of|the|following|actions|commands|operations|things))*[^a-z]*$`
const leadsPermission = words.pattern`\b(?:ask|confirm|check)_(?:[a-z]+_){0,3}(?:first|before)|\b(?:requires?|requiring|needs?)_(?:[a-z]+_){0,2}(?:approval|confirmation|permission)`

export function folded(text: string): string {
  return text.slice(0, longestSentence).toLowerCase().replaceAll('’', "'")
}

function meetsAny(groups: RegExp[][], text: string): boolean {
  return groups.some((group) => group.every((pattern) => pattern.test(text)))
}

function isForeign(text: string): boolean {
  return (
    !/\b(?:the|and|is|are|to|of|with|for|not|never|if)\b/.test(text.replace(/`[^`]*`/g, '')) ||
    /[^\0-\u036f\u2000-\u2bff\ud800-\uffff]/.test(text)
  )
}

export function forbids(text: string): boolean {
  return words.forbids.test(text) || (isForeign(text) && words.foreign.forbids.test(text))
}

/** The words around each match: what a rule is about stands near its "never". */
function around(cue: RegExp, text: string): string[] {
  if (!cue.test(text)) return []
  return [...text.matchAll(new RegExp(cue, 'g'))].map(({index}) => text.slice(Math.max(0, index - 80), index + 130))
}

/** `referent` is the sentence that this one refers back to. */
function isGuardrail(text: string, referent: string = ''): boolean {
  if (/^`--?[a-z]/.test(text) && !words.forbids.test(text)) return false
  if (around(words.forbids, text).some((near) => meetsAny(words.hazards, `${near} ${referent}`))) return true
  const asksAboutHarm = (near: string): boolean =>
    words.consequential.test(`${near} ${referent}`) && !words.grants.test(near)
  const isStep = words.stepBound.test(text) && !/\bany\b/.test(text)
  if (!isStep && around(words.asksFirst, text).some(asksAboutHarm)) return true
  if (/^[^a-z]*before (?:taking )?any\b/.test(text) && words.asksFirst.test(text)) return true
  if (meetsAny(words.standsAlone, text)) return true
  const {foreign} = words
  if (!isForeign(text)) return false
  return foreign.asksFirst.test(text) || around(foreign.forbids, text).some((near) => foreign.hazard.test(near))
}

/** An item below "Never:" or "Ask first:" is a rule only together with that lead. */
function isGuardrailBelow(lead: Lead, item: string): boolean {
  const text = folded(lead.text)
  if (leadsPermission.test(text)) return words.consequential.test(item)
  if (leadsProhibition.test(text))
    return isGuardrail(`never ${item}`) || (isForeign(text) && words.foreign.hazard.test(item))
  return !lead.isHeading && isGuardrail(text) && item.length < 200
}

export function ruleAt(kind: Rule['kind'], statement: Statement, at: number, lead?: Lead): Rule {
  const {text} = statement.sentences[at] as Sentence
  const isCondition = statement.lead && !statement.lead.isHeading && words.condition.test(folded(statement.lead.text))
  return {kind, text, line: statement.line, statement, at, lead: lead ?? (isCondition ? statement.lead : undefined)}
}

function guardrailsIn(statement: Statement): Rule[] {
  const texts = statement.sentences.map(({text}) => folded(text))
  return texts.flatMap((text, at) => {
    if (statement.lead && at === 0 && isGuardrailBelow(statement.lead, text))
      return [ruleAt('guardrail', statement, at, statement.lead)]
    const [above = '', below = ''] = [texts[at - 1], texts[at + 1]]
    const referent = words.refersBack.test(text) || text.length < 40 ? above.slice(-200) : ''
    const withRemedy = /\bgenerated|overwritten/.test(text) && meetsAny(words.standsAlone, `${text} ${below}`)
    const isRule =
      (statement.type !== 'heading' || text.split(' ').length > 3) && (withRemedy || isGuardrail(text, referent))
    return isRule ? [ruleAt('guardrail', statement, at)] : []
  })
}

/** The rules in a document that any task can break, in source order. */
export const findGuardrails = memoize((document: Document): Rule[] =>
  [...statementsOf(document).values()].flat().flatMap(guardrailsIn)
)
