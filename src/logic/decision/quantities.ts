import {groupBy, unique} from '../../collections.js'
import type {Measure, PolicyRow} from './condition.js'
import {NotUnderstood, type NumberInput, type Range} from './model.js'
import {slug, stem, times, unitOf, type MeasureUnit} from './units.js'
import {priceWords, topics} from './words.js'

/** One number that the rules compare, with each comparison in the same unit. */
export interface Quantity {
  input: NumberInput
  unit?: MeasureUnit
  /** What the text calls it, if anything. */
  label?: string
  ranges: Map<Measure, Range>
}

const vagueHeader = /^(?:if|when|condition|case|situation|scenario|rule|range|threshold|criteri\w+)s?$/i

export function quantitiesOf(rows: PolicyRow[]): Quantity[] {
  const lines = new Map(
    rows.flatMap(({terms, line}) =>
      terms.filter((term) => term.kind === 'measure').map((term) => [term, line] as const)
    )
  )
  const measures = [...lines.keys()]
  const dimensionOf = (measure: Measure): string => {
    const own = unitsOf(measure)[0]?.dimension
    const peers = measures.filter(({header, subject}) => header === measure.header && subject === measure.subject)
    const theirs = unique(peers.flatMap(unitsOf).map(({dimension}) => dimension))
    if (!own && theirs.length > 1) throw new NotUnderstood(lines.get(measure) ?? 1, 'a number here has no unit')
    return own ?? theirs[0] ?? ''
  }
  return [...groupBy(measures, (measure) => `${measure.header ?? ''}|${dimensionOf(measure)}`).values()]
    .flatMap((group) => {
      const named = groupBy(group, ({subject}) => subject)
      return named.size > 1 && !named.has(undefined) ? [...named.values()] : [group]
    })
    .map((group) => quantityOf(group, Math.max(...group.map((measure) => lines.get(measure) ?? 1))))
}

export function isPrice(label: string): boolean {
  const words = slug(label).split('-').map(stem)
  return priceWords.has(words.at(-1) ?? '') && !words.some((word) => /^(?:shipping|delivery|tax|deposit)$/.test(word))
}

export function flagName(text: string): string {
  const name = slug(text.normalize('NFD').replace(/[^ -~]/g, ''))
    .split('-')
    .slice(0, 4)
    .join('-')
  return /^[a-z].{0,39}$/.test(name) && name !== 'help' ? name : ''
}

function quantityOf(group: Measure[], line: number): Quantity {
  const written = group.flatMap(unitsOf)
  const unit = written.toSorted((a, b) => a.size - b.size)[0]
  const other = written.find(({scale}) => scale !== unit?.scale)
  if (other) throw new NotUnderstood(line, `${unit?.name} and ${other.name} do not convert exactly`)
  if (unique(written).length > 1 && !unit?.counted && group.some((measure) => unitsOf(measure).length === 0)) {
    throw new NotUnderstood(line, 'a number has no unit, and the others have several')
  }
  const subjects = unique(group.flatMap(({subject}) => subject ?? []))
  const anchors = unique(group.flatMap(({anchor}) => anchor ?? []))
  const distinct = anchors.filter((anchor) => !anchors.some((longer) => longer.startsWith(`${anchor} `)))
  const mentioned = topics.map((rivals) => {
    const firsts = unique(group.map(({source}) => rivals.find((rival) => rival.test(source))))
    return firsts.flatMap((rival) => (rival && group.find(({source}) => rival.test(source))?.source) ?? [])
  })
  for (const names of [subjects, distinct, ...mentioned]) {
    if (names.length > 1) throw new NotUnderstood(line, `"${names[0]}" and "${names[1]}" may be different quantities`)
  }

  const scaled = (value: number, from: MeasureUnit | undefined): number =>
    times(value, (from?.size ?? 1) / (unit?.size ?? 1))
  const ranges = new Map(
    group.map((measure) => {
      const [minUnit, maxUnit] = unitsOf(measure)
      const {min, max} = measure.range
      return [measure, {...measure.range, min: scaled(min, minUnit ?? unit), max: scaled(max, maxUnit ?? unit)}]
    })
  )
  const all = [...ranges.values()]
  const bounds = all.flatMap(({min, max}) => [min, max]).filter(Number.isFinite)
  if (bounds.some((bound) => Math.abs(bound) >= 1e9)) throw new NotUnderstood(line, 'a number is too large')
  // "Up to 120" then "121-180" counts in whole steps. For weights and money it leaves a gap.
  const steps = all.some((a) => a.includesMax && all.some((b) => b.includesMin && b.min === a.max + 1))
  const isWhole = bounds.every(Number.isInteger) && (unit?.counted || (steps && (!unit || unit.dimension === 'time')))
  if (!isWhole && [...ranges].some(([{bare}, {min}]) => bare && min !== 0)) {
    throw new NotUnderstood(line, 'a number stands alone, and may mean "exactly", "up to" or "from"')
  }

  const header = vagueHeader.test(group[0]?.header ?? '') ? undefined : group[0]?.header
  const label = header?.replace(/\(.*\)/, '').trim() || subjects[0]
  const isMoney = unit?.dimension === 'money'
  const fallback = unit?.dimension === 'time' || unit?.counted ? unit.name : isMoney ? 'amount' : unit?.dimension
  const input: NumberInput = {
    name: flagName(label ?? '') || flagName(fallback ?? '') || 'value',
    type: isMoney ? 'amount' : isWhole ? 'integer' : 'number',
    about: [label && `${label}${unit ? ',' : ''}`, unit && `in ${unit.name}`, distinct[0]].filter(Boolean).join(' '),
    signed: unit?.dimension === 'temperature' || bounds.some((bound) => bound < 0) || all.some(isBelowZero)
  }
  if (unit && !isMoney && !unit.counted && !input.name.includes(slug(unit.name))) input.unit = unit.name
  return {input, unit, label, ranges}
}

function isBelowZero(range: Range): boolean {
  return range.max === 0 && !range.includesMax
}

/** A cell without a unit takes its header's: "Weight (kg)", "Minutes on site". */
function unitsOf({minUnit, maxUnit, header = ''}: Measure): MeasureUnit[] {
  if (minUnit && maxUnit) return [minUnit, maxUnit]
  const words = header.toLowerCase().match(/(?:business|working) days|[$€£%]|°[cf]|[a-z]{2,}|(?<=\()[gsh](?=\))/g) ?? []
  const found = words.flatMap((word) => (word === 'min' ? [] : (unitOf(word) ?? [])))
  const unit = found.find(({counted}) => !counted) ?? (words.length === 1 ? found[0] : undefined)
  return unit ? [unit, unit] : []
}
