import {unique} from '../../collections.js'
import type {PolicyRow} from './condition.js'
import {NotUnderstood, type Formula, type NumberInput} from './model.js'
import {needsArithmetic, parseAmount, type Amount} from './outcome.js'
import {flagName, isPrice, type Quantity} from './quantities.js'
import {exception} from './words.js'

export interface Formulas {
  /** One for each row. */
  formulas: (Formula | undefined)[]
  /** Inputs that only outcomes need. */
  inputs: NumberInput[]
  currency?: string
}

export function formulasOf(rows: PolicyRow[], quantities: Quantity[]): Formulas {
  const monies = quantities.filter(({unit}) => unit?.dimension === 'money')
  const amounts = rows.map(({amount: {text, header}, outcome, line}) => {
    if (exception.test(outcome)) throw new NotUnderstood(line, 'the outcome has a condition of its own')
    const amount = text.length <= 160 ? parseAmount(text, header) : undefined
    if (!amount && needsArithmetic(text || outcome)) {
      throw new NotUnderstood(line, `the calculation in "${outcome.slice(0, 80)}" is not fully understood`)
    }
    if (amount?.recurs && quantities.some(({unit}) => unit?.scale === 'calendar')) {
      throw new NotUnderstood(line, 'it is unclear whether to multiply the amount by the length of time')
    }
    return amount
  })
  const currencies = unique([
    ...monies.flatMap(({unit}) => unit?.name ?? []),
    ...amounts.flatMap((amount) => amount?.currencies ?? [])
  ])
  if (currencies.length > 1) throw new NotUnderstood(rows[0]?.line ?? 1, `it mixes ${currencies.join(' and ')}`)

  const inputs = new Map<string, NumberInput>()
  const add = (input: NumberInput): string => {
    if (!inputs.has(input.name)) inputs.set(input.name, input)
    return input.name
  }
  const prices = unique(amounts.flatMap((amount) => (amount?.base && isPrice(amount.base) ? amount.base : [])))
  const baseOf = ({base, isRefund}: Amount, line: number): string | undefined => {
    const named = monies.find(({input}) => base && input.name === flagName(base))
    const paid = monies.filter(({label}) => !label || isPrice(label))
    if (named) return named.input.name
    if (prices.length > 1 && !prices.every((one) => prices.some((other) => other !== one && sharesEnd(one, other)))) {
      throw new NotUnderstood(line, `"${prices[0]}" and "${prices[1]}" may be different amounts`)
    }
    if ((!base || isPrice(base)) && paid.length === 1) return paid[0]?.input.name
    // "10% off" with no sum in sight is already the whole answer.
    if (!base && !isRefund && prices.length === 0) return undefined
    const about = base && !isPrice(base) ? base : (prices[0] ?? 'price')
    return add({name: flagName(about) || 'base', type: 'amount', about: `the ${about}`, signed: false})
  }
  const countOf = ({per}: Amount, line: number): string | undefined => {
    if (!per) return undefined
    const [same, ...others] = quantities.filter(({unit}) => unit?.dimension === per.dimension)
    if (same?.unit?.name === per.name && others.length === 0) return same.input.name
    if (same || quantities.some(({unit}) => !unit)) {
      const only = quantities.length === 1 && !same && per.counted ? quantities[0] : undefined
      if (only && /^(?:quantity|qty|count)$/.test(only.input.name)) return only.input.name
      throw new NotUnderstood(line, `it is unclear which number of ${per.name} the rate applies to`)
    }
    const name = flagName(per.name) || 'units'
    return add({name, type: per.counted ? 'integer' : 'number', about: `in ${per.name}`, signed: false})
  }

  const figures = amounts.filter((amount) => amount && !amount.implied)
  const formulas = amounts.map((amount, index): Formula | undefined => {
    if (!amount || figures.length === 0) return undefined
    // Among refunds, a zero for "free cancellation" would read as no refund.
    if (amount.implied && !amount.isRefund && figures.every((figure) => figure?.isRefund)) return undefined
    const line = rows[index]?.line ?? 1
    const {fixed, percent, rate, above, atLeast, atMost} = amount
    const of = percent === undefined ? countOf(amount, line) : baseOf(amount, line)
    return percent !== undefined && !of ? undefined : {fixed, percent, rate, of, above, atLeast, atMost}
  })
  const isCalculated = formulas.some((formula, index) => formula && !amounts[index]?.implied)
  return {formulas: isCalculated ? formulas : [], inputs: [...inputs.values()], currency: currencies[0]}
}

/** "The price" and "the ticket price" are one thing. */
function sharesEnd(a: string, b: string): boolean {
  return a.endsWith(b) || b.endsWith(a)
}
