import type {Range} from './model.js'
import {everything, point} from './regions.js'
import {numeral, times, unitOf, type MeasureUnit} from './units.js'
import {comparators, numberWords} from './words.js'

export interface Comparison {
  range: Range
  /** Each end has its own, as in "12 hours to 2 days". */
  minUnit?: MeasureUnit
  maxUnit?: MeasureUnit
  /** A number with no word of comparison, such as "2 items". */
  bare: boolean
}

/** Stands where a comparison was taken out. */
export const slot = '\uE000'

const {atMost, atLeast, under, over, orMore, orLess} = comparators
const quantityPattern = new RegExp(
  String.raw`(?<![\p{L}\d.])((?<![\d%\p{L}] ?)-|(?<=[<>≤≥=] ?|(?:to|below|above|under|over|than|and|between|from) )-)?` +
    String.raw`([$€£]|(?:usd|eur|gbp|cad|aud|chf) ?)?(${numeral})(k\b)?(\+)?`,
  'gu'
)
const unitPattern = /^ ?(%|[$€£](?!\d)|° ?[cf]\b|(?:business|working|calendar) days?\b|[a-z]+)/
const numberWord = new RegExp(String.raw`(?<![\w-])(?:${[...numberWords.keys()].join('|')})(?![\w-])`, 'g')
const quantity = '\uE001(\\d+)(\\+?)\uE001'
const comparisonPattern = new RegExp(
  String.raw`(?<![a-z])(?:between ${quantity} and ${quantity}` +
    String.raw`|(?:(${atMost})|(${atLeast})|(${under})|(${over})|(from|exactly))? ?${quantity}` +
    String.raw`(?: ?(?:-|to|through|up to) ?(${under})? ?${quantity}| (?:(${orMore})|(${orLess}))\b(?! than| to| ?\uE001)( [a-z]+(?: days)?)?)?)`,
  'g'
)

const comparatorWord = new RegExp(`(?<![a-z])(?:${Object.values(comparators).join('|')}|between)(?![a-z])`)
const anchorWords = / (?:of|since|from|in|and|with|prior|before|ahead|past)\b.*/

interface ComparedQuantity {
  value: number
  unit?: MeasureUnit
}

/** Takes the comparisons out of a condition, and leaves a `slot` for each. */
export function scanComparisons(condition: string): {rest: string; comparisons: Comparison[]} {
  const {text, quantities} = scanQuantities(normalise(condition))
  const comparisons: Comparison[] = []
  const rest = text.replace(comparisonPattern, (whole, ...groups: (string | undefined)[]) => {
    const [from, , to, , isAtMost, isAtLeast, isUnder, isOver, word, first, plus, excludesEnd, second, endPlus] = groups
    const [isOrMore, isOrLess, after = ''] = groups.slice(14, 17)
    const start = quantities[Number(from ?? first)]
    const end = quantities[Number(to ?? second)]
    const lateUnit = start?.unit ? undefined : unitOf(after.trim())
    const upper = [isAtMost, isUnder, isOrLess].filter(Boolean).length
    const lower = [isAtLeast, isOver, isOrMore, plus].filter(Boolean).length
    if (!start || endPlus || upper + lower > 1 || (end && (upper > 0 || plus))) return whole
    if (word === 'from' && !end && lower === 0) return whole

    let range = point(start.value)
    if (end) range = {min: start.value, max: end.value, includesMin: !isOver, includesMax: !excludesEnd}
    else if (upper) range = {...everything, max: start.value, includesMax: !isUnder}
    else if (lower) range = {...everything, min: start.value, includesMin: !isOver}
    const minUnit = start.unit ?? end?.unit ?? lateUnit
    comparisons.push({range, minUnit, maxUnit: end?.unit ?? minUnit, bare: !end && !word && upper + lower === 0})
    return ` ${slot}${lateUnit ? '' : after} `
  })
  return {rest: rest.replace(/ +/g, ' ').trim(), comparisons}
}

export function hasComparison(text: string): boolean {
  return text.length <= 160 && scanComparisons(text).comparisons.some(({bare}) => !bare)
}

/** "2-4x faster" and "27+ models" hold a comparison, but do not read as a condition. */
export function isFigure(text: string): boolean {
  return (
    !comparatorWord.test(text.toLowerCase()) &&
    /\uE000.*[a-z]+ [a-z]/.test(scanComparisons(text).rest.replace(anchorWords, ''))
  )
}

function normalise(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\uE000\uE001]/g, '?')
    .replace(/[–—−]/g, '-')
    .replace(/’/g, "'")
    .replace(/ ?\(inclusive\)|,? inclusive\b/g, '')
    .replace(/ (late|old|overdue|notice) (or (?:more|less))\b/g, ' $2 $1')
    .replace(numberWord, (word) => String(numberWords.get(word)))
    .replace(/\b(zone|tier|level|class|plan|band|group) (\d)\b(?! ?[-+.,]?\d|\+| (?:or|and|to)\b)/g, '$1_$2')
}

function scanQuantities(source: string): {text: string; quantities: ComparedQuantity[]} {
  const quantities: ComparedQuantity[] = []
  let text = ''
  let offset = 0
  for (const match of source.matchAll(quantityPattern)) {
    const [whole, minus, currency, digits = '', thousands, plus] = match
    if (match.index < offset || source[match.index - 1] === '_') continue
    const end = match.index + whole.length
    const [spelled = '', word = ''] = unitPattern.exec(source.slice(end)) ?? []
    const suffix = unitOf(word.replace('° ', '°'))
    const prefix = currency ? unitOf(currency.trim()) : undefined
    const takesSuffix = suffix !== undefined && (!prefix || prefix === suffix)
    const unit = prefix ?? suffix
    // "€1.000" is a thousand to half of its readers.
    if (unit?.dimension === 'money' && /\.\d{3}/.test(digits)) continue
    const value = times(Number(digits.replaceAll(',', '')), (thousands ? 1000 : 1) * (minus ? -1 : 1))
    text += source.slice(offset, match.index)
    offset = end + (takesSuffix ? spelled.length : 0)
    const latePlus = source[offset] === '+'
    if (latePlus) offset += 1
    text += `\uE001${quantities.push({value, unit}) - 1}${plus || latePlus ? '+' : ''}\uE001`
  }
  return {text: text + source.slice(offset), quantities}
}
