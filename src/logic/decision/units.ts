import {words} from '../text.js'
import {fillers, unreadable} from './words.js'

export interface MeasureUnit {
  /** Plural, or a currency's sign or code. */
  name: string
  /** Units of one dimension measure the same thing. */
  dimension: string
  /** Units of one scale convert exactly, by their sizes. Days and months do not. */
  scale: string
  size: number
  counted: boolean
}

/** Dimension, scale, size, then the name and its other spellings. */
const measured: [string, string, number, string][] = [
  ['time', 'clock', 1, 'milliseconds ms'],
  ['time', 'clock', 1e3, 'seconds sec secs s'],
  ['time', 'clock', 6e4, 'minutes min mins'],
  ['time', 'clock', 36e5, 'hours hr hrs h'],
  ['time', 'clock', 864e5, 'days calendar-days calendar-day'],
  ['time', 'clock', 6048e5, 'weeks'],
  ['time', 'business', 1, 'business-days business-day working-days working-day'],
  ['time', 'calendar', 1, 'months'],
  ['time', 'calendar', 12, 'years yr yrs'],
  ['weight', 'metric', 1, 'grams g'],
  ['weight', 'metric', 1000, 'kg kgs kilograms kilogram kilos kilo'],
  ['weight', 'imperial', 1, 'oz ounces ounce'],
  ['weight', 'imperial', 16, 'lb lbs pounds pound'],
  ['distance', 'metric', 1, 'mm'],
  ['distance', 'metric', 10, 'cm'],
  ['distance', 'metric', 1e3, 'metres meters meter'],
  ['distance', 'metric', 1e6, 'km kilometres kilometre kilometers kilometer'],
  ['distance', 'imperial', 1, 'inches inch'],
  ['distance', 'imperial', 12, 'feet foot ft'],
  ['distance', 'imperial', 63360, 'miles mi'],
  ...['kb', 'mb', 'gb', 'tb'].map((name): [string, string, number, string] => ['size', name, 1, name]),
  ['energy', 'kwh', 1, 'kwh'],
  ['temperature', 'celsius', 1, 'celsius °c'],
  ['temperature', 'fahrenheit', 1, 'fahrenheit °f'],
  ['temperature', 'degrees', 1, 'degrees'],
  ['percent', 'percent', 1, 'percent %'],
  ['money', '$', 1, '$ usd dollars dollar'],
  ['money', '€', 1, '€ eur euros euro'],
  ['money', '£', 1, '£ gbp'],
  ['money', 'CAD', 1, 'CAD cad'],
  ['money', 'AUD', 1, 'AUD aud'],
  ['money', 'CHF', 1, 'CHF chf']
]

const units = new Map(
  measured.flatMap(([dimension, scale, size, list]) => {
    const [name = '', ...others] = list.split(' ')
    const unit: MeasureUnit = {name, dimension, scale, size, counted: false}
    return [name, stem(name), ...others].map((spelling) => [spelling, unit] as const)
  })
)

const countedWords = words('item unit seat user night guest person point line file ticket order copy piece page visit')

export function stem(word: string): string {
  if (word === 'people') return 'person'
  return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<![siu])s$/, '') : word
}

/** Any plural noun can be counted. */
export function unitOf(word: string): MeasureUnit | undefined {
  const known = units.get(word.replace(' ', '-'))
  if (known) return known
  const noun = stem(word)
  const isPlural = noun !== word && /^[a-z]+$/.test(word) && !fillers.has(noun) && !unreadable.has(word)
  if (!isPlural && !countedWords.has(noun)) return undefined
  return {name: noun === word ? `${word}s` : word, dimension: `count of ${noun}`, scale: noun, size: 1, counted: true}
}

export function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-')
}

export const numeral = String.raw`(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.\d{1,4})?(?!\d|[.,]\d)`

/** Multiplies without the error of binary fractions: 1.1 kg is 1100 g. */
export function times(value: number, factor: number): number {
  return Number((value * factor).toPrecision(15))
}
