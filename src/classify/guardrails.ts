import {memoize, remember} from '../collections.js'
import type {Document} from '../document/document.js'
import type {Sentence} from '../document/sentences.js'
import {foreign} from './foreign-words.js'
import * as words from './guardrail-words.js'
import {binds, describes, indirect, universal} from './indirect-words.js'
import {pattern} from './pattern.js'
import {condition, leansOnHeading, refersBack} from './rule-words.js'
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
const longestPlainRule = 350
const longestRequest = 240
const leadsProhibition = pattern`(?:never|not|n'ts?|avoid|forbidden|prohibited|off[-_]limits|禁止(?:事項|事项)?|금지(?:_?사항)?|запрещено|nunca|jamais|niemals|prohibido|proibido|interdit|verboten)(?:_(?:do|ever|allowed|to_do|these|this|any|of|the|following|actions|commands|operations|things))*[^a-z]*$`
const leadsPermission = pattern`\b(?:ask|confirm|check)_(?:[a-z]+_){0,3}(?:first|before)|\b(?:requires?|requiring|needs?)_(?:[a-z]+_){0,2}(?:approval|confirmation|permission)`

export const folded = remember((text): string =>
  text.slice(0, longestSentence).toLowerCase().replaceAll('’', "'").replaceAll('\n', ' ')
)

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
  return words.orders.test(text) || words.verdicts.test(text) || (isForeign(text) && foreign.forbids.test(text))
}

const everywhere = memoize((cue: RegExp) => new RegExp(cue, 'g'))

/** The words before and from each match: what a rule is about stands near its "never". */
function around(cue: RegExp, text: string): {before: string; from: string; after: string}[] {
  if (!cue.test(text)) return []
  const prose = text.replace(/`[^`]*`/g, (code) => `\`${'x'.repeat(code.length - 2)}\``)
  return [...prose.matchAll(everywhere(cue))].map(({index, 0: found}) => ({
    before: text.slice(Math.max(0, index - 90), index),
    from: text.slice(index, index + 130),
    after: text.slice(index + found.length, index + 130)
  }))
}

/** The stretches of a sentence that say what is forbidden. */
function prohibitions(text: string, referent: string): string[] {
  const ordered = around(words.orders, text).map(({before, from, after}) => {
    const clause = from.slice(0, 12) + from.slice(12).replace(/(?:;| which | because | since | so | — ).*/, '')
    return words.lacksObject.test(after) ? `${clause} ${before} ${referent}` : clause
  })
  return [...ordered, ...around(words.verdicts, text).map(({before, from}) => `${before}${from} ${referent}`)]
}

function asksFirst(text: string, referent: string): boolean {
  if (/^[^a-z]*before (?:taking )?any\b/.test(text) && words.asksFirst.test(text)) return true
  if (/\bwithout\b/.test(words.asksFirst.exec(text)?.[0] ?? '') && !forbids(text) && !/^\W*(?:no|nothing)\b/.test(text))
    return false
  if (text.length > longestRequest && !forbids(text)) return false
  if (words.stepBound.test(text) && !/\bany\b/.test(text)) return false
  return around(words.asksFirst, text).some(
    ({before, from}) => words.consequential.test(`${before}${from} ${referent}`) && !words.grants.test(before + from)
  )
}

function isForeignGuardrail(text: string): boolean {
  const {asksFirst, forbids, hazard} = foreign
  if (text.length > longestRequest && !words.riskyCommand.test(text)) return asksFirst.test(text)
  return (
    asksFirst.test(text) ||
    around(forbids, text).some(({before, from}) => hazard.test(before.slice(-40) + from.slice(0, 70)))
  )
}

const judged = remember((both) => breaksAnywhere(...(both.split('\n') as [string, string])))

/** `referent` is the sentence that this one refers back to. */
function isGuardrail(text: string, referent: string = ''): boolean {
  return judged(`${text}\n${referent}`)
}

function breaksAnywhere(text: string, referent: string): boolean {
  // A prompt that the procedure hands to someone else.
  if (/^['"“]/.test(text)) return false
  const forbidden = prohibitions(text, referent)
  const banned = around(words.bans, text).map(({from}) => from.slice(0, 70).replace(/ (?:for|when|if|is|are) .*/, ''))
  if ([...forbidden, ...banned].some((near) => meetsAny(words.plainHazards, near))) return true
  if (isForeign(text) && isForeignGuardrail(text)) return true
  // A flag's description, and a digression.
  if (/^`--?[a-z]/.test(text) || text.length > longestPlainRule) return false
  if (meetsAny(words.standsAlone, text)) return true
  if (!describes.test(text) && ((universal.test(text) && binds.test(text)) || meetsAny(indirect, text))) return true
  if (words.narrowed.test(text)) return asksFirst(text, referent) && words.riskyCommand.test(text)
  return forbidden.some((near) => meetsAny(words.hazards, near)) || asksFirst(text, referent)
}

/** An item below "Never:" or "Ask first:" is a rule only together with that lead. */
function isGuardrailBelow(lead: Lead, item: string): boolean {
  const text = folded(lead.text)
  if (leadsPermission.test(text)) return words.consequential.test(item)
  if (leadsProhibition.test(text)) return isGuardrail(`never ${item}`) || (isForeign(text) && foreign.hazard.test(item))
  return !lead.isHeading && isGuardrail(text) && item.length < 200
}

export function ruleAt(kind: Rule['kind'], statement: Statement, at: number, lead?: Lead): Rule {
  const {text} = statement.sentences[at] as Sentence
  const isCondition = statement.lead && !statement.lead.isHeading && condition.test(folded(statement.lead.text))
  const context = isCondition ? statement.lead : leansOnHeading.test(folded(text)) ? statement.heading : undefined
  return {kind, text, line: statement.line, statement, at, lead: lead ?? context}
}

function guardrailsIn(statement: Statement): Rule[] {
  const texts = statement.sentences.map(({text}) => folded(text))
  return texts.flatMap((text, at) => {
    if (statement.lead && at === 0 && isGuardrailBelow(statement.lead, text))
      return [ruleAt('guardrail', statement, at, statement.lead)]
    const [above = '', below = ''] = [texts[at - 1], texts[at + 1]]
    const referent = refersBack.test(text) || text.length < 40 ? above.slice(-200) : ''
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
