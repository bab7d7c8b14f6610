/** The numbers that a condition covers. An end that the text leaves open is infinite. */
export interface Range {
  min: number
  max: number
  includesMin: boolean
  includesMax: boolean
}

export const anyNumber: Range = {min: -Infinity, max: Infinity, includesMin: false, includesMax: false}

// In these forms # is a number, and the words around it are its subject and its unit.
const forms: [RegExp, (first: number, second: number) => Partial<Range>][] = [
  [/(?:from )?# ?(?:[-–]|to) ?#/, (min, max) => ({min, max, includesMin: true, includesMax: true})],
  [/(?:\bwithin|\bup to|\bat most|≤|<=) ?#|#(.*) or (?:less|fewer|under)$/, (max) => ({max, includesMax: true})],
  [/(?:\bat least|≥|>=) ?#|#\+|#(.*) (?:or more|or over|and over)$/, (min) => ({min, includesMin: true})],
  [/(?:\bunder|\bbelow|\bless than|\bfewer than|<) ?#/, (max) => ({max})],
  [/(?:\bover|\babove|\bafter|\bmore than|>) ?#/, (min) => ({min})]
]
const number = /\p{Sc}?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d\d?)?/gu

/** Reads a condition such as "Orders over $50" or "0-30 days". `rest` is all of its other words. */
export function readRange(condition: string): {range: Range; rest: string; isMoney: boolean} | undefined {
  const [first = NaN, second = NaN] = (condition.match(number) ?? []).map((it) => Number(it.replace(/[^\d.]/g, '')))
  const shape = condition.toLowerCase().replace(number, '#')
  const [form, read] = forms.find(([pattern]) => pattern.test(shape)) ?? []
  if (!form || !read) return undefined
  const rest = shape.replace(form, (_, between: unknown) => (typeof between === 'string' ? between : ''))
  const range = {...anyNumber, ...read(first, second)}
  if (!/^[a-z ]*$/.test(rest) || range.min > range.max) return undefined
  return {range, rest: rest.replace(/ +/g, ' ').trim(), isMoney: /\p{Sc}/u.test(condition)}
}

function isBelow(low: Range, high: Range): boolean {
  return low.max < high.min || (low.max === high.min && !(low.includesMax && high.includesMin))
}

/** Whether two rows read one way only: they share no number, or they narrow as "within 7" before "within 30" does. */
export function isUnambiguous(earlier: Range, later: Range): boolean {
  return (
    isBelow(earlier, later) ||
    isBelow(later, earlier) ||
    (earlier.min === -Infinity && later.min === -Infinity && earlier.max < later.max && later.max < Infinity) ||
    (earlier.max === Infinity && later.max === Infinity && earlier.min > later.min && later.min > -Infinity)
  )
}

/** "0-5" and "6-10" skip 5.5, which their author hardly meant for the row that says "otherwise". */
export function skipsFractions(low: Range, high: Range): boolean {
  return high.min - low.max > 0.011 && high.min - low.max <= 1
}

export function toComparisons({min, max, includesMin, includesMax}: Range, name: string): object[] {
  return [
    ...(Number.isFinite(min) ? [{[includesMin ? '>=' : '>']: [{var: name}, min]}] : []),
    ...(Number.isFinite(max) ? [{[includesMax ? '<=' : '<']: [{var: name}, max]}] : [])
  ]
}
