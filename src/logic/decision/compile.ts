import {unique} from '../../collections.js'
import type {PolicyRow, Term} from './condition.js'
import {formulasOf} from './formulas.js'
import {NotUnderstood, type ChoiceInput, type Input, type Region, type Branch} from './model.js'
import {resolvePhrases} from './phrases.js'
import {flagName, quantitiesOf} from './quantities.js'
import {intersect} from './regions.js'

export interface Compiled {
  inputs: Input[]
  rules: Branch[]
  currency?: string
}

/** Gives the rows' terms names and units in common. */
export function compile(written: PolicyRow[]): Compiled {
  const rows = resolvePhrases(written)
  const quantities = quantitiesOf(rows)
  const {formulas, inputs: operands, currency} = formulasOf(rows, quantities)
  const choices = choicesOf(rows)
  const inputs = [...operands, ...quantities.map(({input}) => input), ...choices.values()]
  const twice = inputs.find(({name}, index) => inputs.findIndex((other) => other.name === name) !== index)
  if (twice) throw new NotUnderstood(rows[0]?.line ?? 1, `two different inputs would both be called "${twice.name}"`)

  const regionOf = (term: Term): Region => {
    if (term.kind === 'choice') return new Map([[choices.get(term.name)?.name ?? '', term.values]])
    return new Map(
      quantities.flatMap(({input, ranges}) => {
        const range = term.kind === 'measure' && ranges.get(term)
        return range ? [[input.name, range] as const] : []
      })
    )
  }
  const rules = rows.map(({line, text, path, terms, outcome}, index): Branch => {
    const when = terms.reduce<Region | undefined>((sofar, term) => sofar && intersect(sofar, regionOf(term)), new Map())
    if (!when) throw new NotUnderstood(line, 'no case can meet this condition')
    return {line, text, path, when, outcome, formula: formulas[index]}
  })
  return {inputs, rules, currency}
}

function choicesOf(rows: PolicyRow[]): Map<string, ChoiceInput> {
  const terms = rows.flatMap((row) => row.terms.filter((term) => term.kind === 'choice'))
  return new Map(
    unique(terms.map(({name}) => name)).map((name) => {
      let values = unique(terms.flatMap((term) => (term.name === name ? term.values : [])))
      const isOpen = rows.some((row) => !row.terms.some((term) => term.kind === 'choice' && term.name === name))
      if (values.every((value) => value === 'yes' || value === 'no')) values = ['yes', 'no']
      // A misspelt value must be an error, so reaching the default takes a value of its own.
      else if (isOpen) values = unique([...values, 'other'])
      return [name, {name: flagName(name) || 'category', type: 'choice', values}]
    })
  )
}
