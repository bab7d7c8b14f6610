import type {Formula} from './model.js'
import {numeral, stem, unitOf, type MeasureUnit} from './units.js'
import {outcomeWords} from './words.js'

export interface Amount extends Omit<Formula, 'of'> {
  /** What a percentage is of, where the text says. */
  base?: string
  per?: MeasureUnit
  currencies: string[]
  /** "Free" and "full refund" are amounts only beside others. */
  implied: boolean
  isRefund: boolean
  /** It is due each month or year. */
  recurs?: boolean
}

const code = 'usd|eur|gbp|cad|aud|chf'
const money = new RegExp(
  String.raw`([$€£]|\b(?:${code}) ?)(${numeral})(?![a-z])|(?<![\d.,])(${numeral}) ?([€£$]|(?:${code}|dollars?|euros?)\b)`,
  'g'
)
const sum = String.raw`¤(\d+(?:\.\d+)?)`
const cap = new RegExp(
  String.raw`,? \(?(?:with )?(?:an? )?(?:up to(?: a maximum of)?|capped at|at most|max(?:imum|\.)?(?: of)?) ${sum}\)?`
)
const floor = new RegExp(String.raw`,? \(?(?:with )?(?:an? )?(?:at least|min(?:imum|\.)?(?: of)?) ${sum}\)?`)
const share =
  /(?<![\d.,])(\d{1,3}(?:\.\d{1,4})?) ?(?:%|percent\b)(?:(?: refund| back)? of (?:the |their |your )?((?:(?!as |plus |is |in |back|refunded)[a-z]+ ?){1,3}))?/
const rate = new RegExp(
  String.raw`${sum}(?: (?:per|a|an|for each|for every|each) | ?/ ?)([a-z]+)(?: late)?(?: (?:over|above|beyond|after)(?: the first)? (\d+(?:\.\d+)?)(?: ?([a-z]+))?)?`
)

/** Reads an outcome as an amount, if every word of it is accounted for. */
export function parseAmount(outcome: string, header: string): Amount | undefined {
  const amount: Amount = {currencies: [], implied: false, isRefund: /\brefund/i.test(`${header} ${outcome}`)}
  const sign = /[$€£%]|\b(?:usd|eur|gbp)\b/i.exec(header)?.[0]
  const perHeader = /(?<=\bper |\/ ?)[a-z]+|\bunit(?= (?:price|cost))/.exec(header.toLowerCase())?.[0]
  let text = (sign && /^[\d.,]+$/.test(outcome) ? `${outcome} ${sign}` : outcome)
    .toLowerCase()
    .replace(/\.$/, '')
    .replaceAll('¤', '?')
    .replace(money, (_, before?: string, first?: string, second?: string, after?: string) => {
      amount.currencies.push(unitOf((before ?? after ?? '').trim())?.name ?? '')
      return `¤${(first ?? second ?? '').replaceAll(',', '')}`
    })
    .replace(/\bhalf (?:of )?(?=the )/, '50% of ')
    .replace(/\bhalf refund\b/, '50% refund')
  if (perHeader && /^¤[\d.]+(?: each)?$/.test(text)) text = `${text.replace(' each', '')} per ${perHeader}`
  const take = (pattern: RegExp): (string | undefined)[] | undefined => {
    const match = pattern.exec(text)
    text = text.replace(pattern, ' ')
    return match?.slice(1)
  }

  const [atMost] = take(cap) ?? []
  const [atLeast] = take(floor) ?? []
  const isFull =
    take(/\bfull refund\b|\brefund(?:ed)? in full\b|\bfully refunded\b|\brefund the (?:full )?price\b/) ??
    (amount.isRefund ? take(/^full$/) : undefined)
  const isReduced = isFull && take(/,? \b(?:minus|less)\b/)
  const [percent, base] = take(share) ?? []
  // A price "per month" is the price, not a rate to multiply.
  amount.recurs = take(/(?: (?:per|a) | ?\/ ?)(?:month|mo|year)$/) !== undefined
  const [each, per, above, aboveUnit] = take(rate) ?? []
  const [fixed] = take(new RegExp(sum)) ?? []
  const isNothing = take(
    /\bfree(?: of charge)?\b|^none$|^nothing$|\bno (?=(?:\w+ )?(?:refund|charge|fee|discount|credit|compensation|penalty)$)/
  )
  const isAdded = take(/\bplus\b|\+/)
  const rest = text.split(/[ ,]+/).filter(Boolean)
  if (rest.some((word) => !outcomeWords.has(stem(word)))) return undefined

  const parts = [percent, each, fixed].filter(Boolean).length
  if (parts !== (isAdded ? 2 : isNothing || (isFull && !isReduced) ? 0 : 1)) return undefined
  if ((percent && each) || (isNothing && isFull) || (isFull && (each || isAdded))) return undefined
  if (fixed && /\.\d{3}/.test(fixed)) return undefined
  if ((atMost || atLeast) && !percent && !each && !isFull) return undefined
  if (atMost) amount.atMost = Number(atMost)
  if (atLeast) amount.atLeast = Number(atLeast)
  if (isNothing) return {...amount, fixed: 0, implied: true}
  if (isFull) {
    if (Number(percent) > 100) return undefined
    const less = fixed ? {fixed: -Number(fixed), atLeast: amount.atLeast ?? 0} : {}
    return {...amount, ...less, percent: Number((100 - Number(percent ?? 0)).toFixed(4)), base, implied: !isReduced}
  }
  if (fixed) amount.fixed = Number(fixed)
  if (percent) {
    const saysOfWhat =
      base || amount.isRefund || /\b(?:off|discount|fee|commission|credit|back)\b/i.test(`${header} ${outcome}`)
    return saysOfWhat ? {...amount, percent: Number(percent), base: base?.trim()} : undefined
  }
  if (!each) return amount
  const unit = unitOf(per ?? '') ?? unitOf(`${per}s`)
  if (!unit || (aboveUnit && unitOf(aboveUnit)?.name !== unit.name)) return undefined
  return {...amount, rate: Number(each), per: unit, ...(above ? {above: Number(above)} : {})}
}

/** An outcome that asks for a calculation. One that cannot be read must not pass as plain text. */
export function needsArithmetic(outcome: string): boolean {
  return /% of\b|[$€£][\d.,]+ ?(?:\/|\+|[x×*] |(?:per|each|plus|for each|for every)\b)|\b(?:minus|less|plus) (?:an? )?[$€£\d]/i.test(
    outcome
  )
}
