// Compiles the one kind of policy that needs no judgement: rows that each give a range of one number and an outcome.
import type {List, Table} from 'mdast'
import {unique} from '../../collections.js'
import {toPlainText} from '../text.js'
import {anyNumber, isUnambiguous, readRange, skipsFractions, toComparisons, type Range} from './ranges.js'
import type {Decision, Input} from './schema.js'

interface Row {
  quote: string
  /** Each comes with the heading of its column, which is empty in a list. */
  terms: {text: string; column: string}[]
  outcome: string
}

interface Condition {
  range: Range
  /** What the range measures, in the author's words. */
  measure?: string
  isMoney?: boolean
  /** A word such as "opened" or "unopened". */
  state?: string
}

const otherwise = /^(?:otherwise|any|anything else|all other cases)$/i
/** Any of these makes a row say more than its range and its outcome. */
const qualifier =
  /\b(?:not|or|and|but|if|unless|except|only|per|each|every|first|next|extra|additional|plus|minus|less|off)\b|[/;(]/i

function readRows(node: List | Table): (Row | undefined)[] {
  if (node.type === 'table') {
    const [columns = [], ...rows] = node.children.map((row) => row.children.map((cell) => toPlainText(cell)))
    if (columns.some((column) => qualifier.test(column.replace(/\(\p{L}+\)/u, '')))) return []
    return rows.map((cells) => {
      const terms = cells.slice(0, -1).map((text, at) => ({text, column: columns[at] ?? ''}))
      return cells.length === columns.length
        ? {quote: cells.join(' | '), terms, outcome: cells.at(-1) ?? ''}
        : undefined
    })
  }
  return node.children.map(({children: [paragraph, more]}) => {
    const quote = paragraph?.type === 'paragraph' && !more ? toPlainText(paragraph) : ''
    const [, condition, outcome] = /^([^:→]+?) ?[:→] ([^:→]+?)\.?$/.exec(quote) ?? []
    const terms = condition?.split(/ and (?!over$)/).map((text) => ({text, column: ''}))
    return terms && outcome ? {quote, terms, outcome} : undefined
  })
}

function readCondition({terms}: Row): Condition | undefined {
  const condition: Condition = {range: anyNumber}
  for (const {text, column} of terms.filter(({text}) => !otherwise.test(text))) {
    const read = readRange(text)
    if (read && condition.range === anyNumber && !qualifier.test(read.rest) && !/\bno\b/.test(read.rest)) {
      const isKnown = (word: string): boolean => column.toLowerCase().includes(word)
      const words = read.rest.split(' ').filter((word) => !isKnown(word))
      const measure = [column, ...words].join(' ').replace(/^ | of$/g, '')
      Object.assign(condition, {range: read.range, measure, isMoney: read.isMoney})
    } else if (!condition.state && /^[a-z-]+$/i.test(text)) condition.state = text.toLowerCase()
    else return undefined
  }
  return condition
}

function toFlag(words: string): string {
  return (words.toLowerCase().match(/[a-z]+/g) ?? []).join('-')
}

/** Reads the calculation of an outcome, and what it is a share of. Other words are only quoted. */
function readOutcome(outcome: string): {factor?: number; base?: string; fixed?: number} {
  const [, percent, base] = /^(\d+(?:\.\d+)?)% of (?:the )?([a-z]+(?: [a-z]+)?)$/i.exec(outcome) ?? []
  if (percent && base) return {factor: Number(`${percent}e-2`), base: base.toLowerCase()}
  if (/^full refund$/i.test(outcome)) return {factor: 1}
  const fixed = /^\p{Sc}((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d\d)?)$/u.exec(outcome)?.[1]
  return fixed ? {fixed: Number(fixed.replaceAll(',', ''))} : {}
}

/** Whether the first row that matches is the one that the author means. */
function isOrderPlain(conditions: Condition[]): boolean {
  const last = conditions.at(-1)
  const hasDefault = last?.range === anyNumber && !last.state
  const rows = hasDefault ? conditions.slice(0, -1) : conditions
  return rows.every((earlier, at) =>
    rows.slice(at + 1).every(({range, state}) => {
      if (state && earlier.state && state !== earlier.state) return true
      const skips = skipsFractions(earlier.range, range) || skipsFractions(range, earlier.range)
      return isUnambiguous(earlier.range, range) && !(hasDefault && skips)
    })
  )
}

/** Compiles the decision that a list or table states, if every word of it is understood. */
export function compilePlain(node: List | Table, name: string): Decision | undefined {
  const rows = readRows(node)
  const read = rows.flatMap((row) => {
    const condition = row && !qualifier.test(row.outcome) && row.outcome.split(' ').length <= 6 && readCondition(row)
    return condition ? {...row, ...condition, ...readOutcome(row.outcome)} : []
  })
  if (read.length < 2 || read.length < rows.length || read.length > 80 || !isOrderPlain(read)) return undefined
  if (read.every(({factor, fixed}) => factor === undefined && fixed === undefined)) return undefined

  const ranged = read.filter(({range}) => range !== anyNumber)
  const measures = unique(ranged.map(({measure = '', isMoney}) => `${measure.replace(/s\b/g, '')} ${isMoney}`))
  const [state, opposite, third] = unique(read.flatMap((row) => row.state ?? [])).sort((a, b) => a.length - b.length)
  const bases = unique(read.flatMap(({base}) => base ?? []))
  const currencies = unique(read.flatMap(({quote}) => quote.match(/\p{Sc}/gu) ?? []))
  const isPair = [`un${state}`, `non-${state}`].includes(opposite ?? '') && !third
  if (measures.length !== 1 || bases.length > 1 || currencies.length > 1 || (state && !isPair)) return undefined

  const {measure = '', isMoney} = ranged.at(-1) ?? {}
  const [base = 'price'] = bases
  const flag = toFlag(measure) || (isMoney ? 'amount' : '')
  const inputs: Input[] = [
    ...(read.some(({factor}) => factor !== undefined) && toFlag(base) !== flag
      ? [{name: toFlag(base), about: base, values: []}]
      : []),
    {name: flag, about: measure || flag, values: []},
    ...(state ? [{name: toFlag(state), about: `${state} or ${opposite}`, values: ['yes', 'no']}] : [])
  ]
  const rules = read.map(({quote, outcome, range, factor, fixed, state: own}) => {
    const tests = [
      ...(state && own ? [{'==': [{var: toFlag(state)}, own === state ? 'yes' : 'no']}] : []),
      ...toComparisons(range, flag)
    ]
    const share = factor === 1 ? {var: toFlag(base)} : {'*': [{var: toFlag(base)}, factor]}
    const amount = JSON.stringify(factor === undefined ? fixed : share) ?? ''
    return {quote, outcome, when: JSON.stringify(tests.length > 0 ? {and: tests} : true), amount}
  })
  return {name, inputs, rules, conditions: [], cases: []}
}
