/** A number as a text states it. Money and percentages are its amounts. */
export interface Stated {
  text: string
  value: number
  kind: 'money' | 'percent' | 'plain'
}

const counts = 'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen'.split(
  ' '
)
const tens = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const numberWords = new Map([
  ...counts.map((word, at) => [word, at] as const),
  ...tens.map((word, at) => [word, 20 + 10 * at] as const),
  ['half', 0.5],
  ['twice', 2],
  ['double', 2]
])
const currency = String.raw`\p{Sc}|\b(?:USD|EUR|GBP|CAD|AUD|CHF|JPY|INR)`
const number = new RegExp(
  String.raw`(?<before>(?:${currency}) ?)?(?<digits>\d+(?:[.,]\d+)*)` +
    String.raw`(?:(?<percent>\s?(?:[%％]|per ?cent\b))|(?<after>\s?(?:${currency}|dollars?\b|euros?\b|[元円])(?! ?\d)))?` +
    String.raw`|\b(?<![a-z]-)(?<word>${[...numberWords.keys()].join('|')})\b(?<share> per ?cent\b)?`,
  'giu'
)

/** A comma before three digits groups thousands, and any other is a decimal comma, as in `1.250,50`. */
function readDigits(digits: string): number {
  return Number(/,\d\d?$/.test(digits) ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', ''))
}

export function findNumbers(text: string): Stated[] {
  return [...text.matchAll(number)].map(
    ({0: found, groups: {before, digits, percent, after, share, word = ''} = {}}) => ({
      text: found,
      value: digits ? readDigits(digits) : (numberWords.get(word.toLowerCase()) ?? NaN),
      kind: percent || share ? 'percent' : before || after ? 'money' : 'plain'
    })
  )
}

export function findAmounts(text: string): Stated[] {
  return findNumbers(text).filter(({kind}) => kind !== 'plain')
}

/** Whether a rule's constant stands for a stated number. 15% may be written 15 or 0.15, but never 0.85. */
export function standsFor(constant: number, {value, kind}: Stated): boolean {
  return constant === value || (kind === 'percent' && Math.abs(value / 100 - constant) < 1e-9)
}
