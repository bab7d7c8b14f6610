// A script answers for a whole section, so each other sentence there must be accounted for. One that could change the
// number, or the standing of the rules, stops the script. One that only says who is eligible is quoted with each answer.
import type {Nodes} from 'mdast'
import {lineOf, walk} from '../../document/markdown.js'
import {splitSentences} from '../hook/sentences.js'
import {plainText, words} from '../text.js'
import {NotUnderstood, type Decision} from './model.js'
import {stem, unitOf} from './units.js'
import {fillers, firstMatch, measures, numberWords, outcomeWords} from './words.js'

export interface Sentence {
  text: string
  line: number
  /** In a heading above the rules, or in the block next to them. */
  isNear: boolean
}

const arithmetic =
  /\b(?:cap(?:s|ped)?|max(?:imum)?|min(?:imum)?|ceiling|floor|at (?:most|least)|(?:more|less) than|exceed\w*|round\w*|nearest|doubl\w+|tripl\w+|half|halv\w+|twice|multipl\w+|fees?|surcharges?|deduct\w*|subtract\w*|reduc\w+|increas\w+|minus|plus|add(?:s|ed|itional)?|extra|on top|in addition|combin\w+|stack\w*|pro[- ]?rat\w+|bands?|portion|waiv\w+|whichever|free|per|vat|limited to)\b/i
/** It speaks of the rules themselves, or of when they hold. */
const aboutRules =
  /\b(?:table|list|rates?|rules?|polic(?:y|ies)|tariffs?|tiers?|schedule|thresholds?|periods|figures|amounts|prices|values|numbers|these|below|above|following)\b|\b(?:this|it) (?:\w+ ){0,2}appl/i
const standing =
  /\b(?:old|older|former|previous|legacy|deprecated|outdated|obsolete|supersed\w+|replaced|retired|archived?|historical|draft|proposed|planned|examples?|sample|illustrat\w+|effective|until|expired?|suspended|no longer (?:appl|valid|in|used|offer)\w*|(?:19|20)\d\d)\b/i
const limiting =
  /\b(?:only|except|unless|instead|however|but|regardless|otherwise|always|also|exempt|exclu\w+|overrid\w+)\b/i
const negation = /\b(?:not|no|never|cannot|nothing)\b|n't/i
/** How long something else takes. */
const duration = /\b(?:takes?|lasts?|arrives?|appears?|valid for|runs? at)\b/i
const leadInWords =
  words(`use apply applie follow following as below table list rule rate policy tariff tier schedule these this here our
  are depend depending based according work out decide determine calculate set how much what whether and or default standard current see`)

const stemsIn = (text: string): string[] => (text.toLowerCase().match(/\p{L}+|[$€£%]/gu) ?? []).map(stem)

export function sentencesIn(node: Nodes, isNear: boolean): Sentence[] {
  const sentences: Sentence[] = []
  walk(node, (inner) => {
    if (!/^(?:paragraph|heading|tableCell)$/.test(inner.type)) return true
    sentences.push(...splitSentences(plainText(inner)).map((text) => ({text, line: lineOf(inner), isNear})))
    return false
  })
  return sentences
}

/** The dimension of each quantity in a text, such as `time` for "ten days". */
function quantitiesIn(text: string): string[] {
  const number = `\\d[\\d,.]*|\\b(?:${[...numberWords.keys(), 'hundred', 'thousand'].join('|')}|an?)\\b`
  const found = text
    .toLowerCase()
    .matchAll(new RegExp(`([$€£]) ?\\d|(?:${number})[ -]?(?:business |working |calendar )?(%|\\p{L}+)`, 'gu'))
  return [...found].flatMap(([, sign, unit]) => unitOf(sign ?? unit ?? '')?.dimension ?? [])
}

/** The sentences to quote with each answer. Throws on one that is not accounted for. */
export function accountFor({node, rules}: Decision, title: string, sentences: Sentence[]): string[] {
  const own = sentencesIn(node, true)
    .map(({text}) => text)
    .join(' ')
  const known = new Set(stemsIn(`${own} ${title}`))
  const dimensions = new Set([...quantitiesIn(own), ...stemsIn(own).flatMap((word) => unitOf(word)?.dimension ?? [])])
  const hasAmounts = rules.some((rule) => 'formula' in rule && rule.formula)
  const isKnown = (word: string): boolean =>
    [known, fillers, leadInWords, outcomeWords, measures].some((set) => set.has(word))
  const bears = ({text, isNear}: Sentence): boolean => {
    const quantities = quantitiesIn(text)
    const isPlain = !/\d/.test(text) && stemsIn(text).every(isKnown)
    if (isPlain || firstMatch.test(text)) return false
    if (standing.test(text) && (isNear || aboutRules.test(text))) return true
    if (aboutRules.test(text) && (isNear || limiting.test(text) || negation.test(text))) return true
    // Where the rules give no amount, text further off can only add to them.
    if (!isNear && !hasAmounts) return false
    if (hasAmounts && (arithmetic.test(text) || quantities.some((one) => one === 'money' || one === 'percent')))
      return true
    if (duration.test(text)) return false
    const hasOtherUnit = /\b(?:business|working|weekends?|holidays)\b/i.test(text) && dimensions.has('time')
    return (
      quantities.some((one) => dimensions.has(one)) || hasOtherUnit || (isNear && hasAmounts && limiting.test(text))
    )
  }
  const obstacle = sentences.find(bears)
  if (obstacle)
    throw new NotUnderstood(obstacle.line, `"${obstacle.text.replace(/^(.{117}).{4,}/, '$1…')}" may bear on the answer`)
  return sentences.map(({text}) => text).filter((text) => limiting.test(text) || negation.test(text))
}
