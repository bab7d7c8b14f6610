import type {Range, Region} from './model.js'

export const everything: Range = {min: -Infinity, max: Infinity, includesMin: false, includesMax: false}

export function point(value: number): Range {
  return {min: value, max: value, includesMin: true, includesMax: true}
}

export function isEmpty(range: Range): boolean {
  return range.min > range.max || (range.min === range.max && !(range.includesMin && range.includesMax))
}

export function has(range: Range, value: number): boolean {
  return (
    (value > range.min || (value === range.min && range.includesMin)) &&
    (value < range.max || (value === range.max && range.includesMax))
  )
}

function intersectRanges(a: Range, b: Range): Range {
  const min = Math.max(a.min, b.min)
  const max = Math.min(a.max, b.max)
  return {
    min,
    max,
    includesMin: (a.min < min || a.includesMin) && (b.min < min || b.includesMin),
    includesMax: (a.max > max || a.includesMax) && (b.max > max || b.includesMax)
  }
}

/** The cases in both regions, if there are any. */
export function intersect(a: Region, b: Region): Region | undefined {
  const both = new Map(a)
  for (const [name, limit] of b) {
    const other = a.get(name) ?? limit
    const common = Array.isArray(limit)
      ? limit.filter((value) => (other as string[]).includes(value))
      : intersectRanges(limit, other as Range)
    if (Array.isArray(common) ? common.length === 0 : isEmpty(common)) return undefined
    both.set(name, common)
  }
  return both
}

export function isInside(inner: Region, outer: Region): boolean {
  const both = intersect(inner, outer)
  return both !== undefined && describe(both) === describe(inner)
}

export function matches(region: Region, values: ReadonlyMap<string, number | string>): boolean {
  return [...region].every(([name, limit]) =>
    Array.isArray(limit) ? limit.includes(String(values.get(name))) : has(limit, Number(values.get(name)))
  )
}

export function describe(region: Region): string {
  return [...region]
    .map(([name, limit]) => `${name} is ${Array.isArray(limit) ? limit.join(' or ') : describeRange(limit)}`)
    .join(', and ')
}

function describeRange({min, max, includesMin, includesMax}: Range): string {
  if (min === max) return `exactly ${min}`
  const ends = [
    Number.isFinite(min) && `${includesMin ? 'at least' : 'over'} ${min}`,
    Number.isFinite(max) && `${includesMax ? 'at most' : 'under'} ${max}`
  ]
  return ends.filter(Boolean).join(' and ') || 'anything'
}
