import {unique} from '../../collections.js'
import {BadExpression, applyRules, listConstants, toJavaScript} from './expression.js'
import {findAmounts, findNumbers, standsFor, type Stated} from './numbers.js'
import type {Decision, Rule} from './schema.js'

/** Arithmetic needs these, whatever the text says. */
const freeConstants = [0, 1, 100]
const workedExample = /^ *>|\bexamples?\b|\be\.g\.|\bfor instance\b/im

/** A quote may differ from the text in emphasis, wrapping and a table's bars. */
function flatten(text: string): string {
  return text
    .replace(/^[ >]*>|[*_`\\]/gm, '')
    .replace(/[\s|]+/g, ' ')
    .trim()
}

/** A choice is typed on a command line, so one of several words is joined with hyphens wherever the decision has it. */
export function joinChoices(decision: Decision): Decision {
  const choices = decision.inputs.flatMap(({values}) => values)
  const join = (value: string): string => (choices.includes(value) ? value.trim().replace(/\s+/g, '-') : value)
  const joinWithin = (logic: string): string => logic.replace(/"([^"\\]*)"/g, (_, value: string) => `"${join(value)}"`)
  return {
    ...decision,
    inputs: decision.inputs.map((input) => ({...input, values: input.values.map(join)})),
    rules: decision.rules.map((rule) => ({...rule, when: joinWithin(rule.when), amount: joinWithin(rule.amount)})),
    cases: decision.cases.map((one) => ({...one, inputs: one.inputs.map(join)}))
  }
}

function checkInputs({inputs, cases}: Decision): string[] {
  const problems = inputs.flatMap(({name, values}, at) => {
    if (
      !/^[a-z][a-zA-Z\d]*(?:[-_][a-z\d]+)*$/.test(name) ||
      name === 'help' ||
      inputs.findIndex((it) => it.name === name) < at
    )
      return `The input "${name}" needs a name of its own, in lower-case words with hyphens.`
    const odd = values.find((value) => !/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(value))
    return odd === undefined ? [] : `The value "${odd}" of the input "${name}" must be one word; hyphens are allowed.`
  })
  const fits = (value: string, at: number): boolean =>
    inputs[at]?.values.length ? inputs[at].values.includes(value) : /^\d{1,9}(?:\.\d{1,6})?$/.test(value)
  const misfit = cases.find((one) => one.inputs.length !== inputs.length || !one.inputs.every(fits))
  if (!misfit) return problems
  const names = inputs.map(({name}) => name).join(', ')
  return [
    ...problems,
    `The case ${JSON.stringify(misfit.inputs)} needs a plain number or a choice for each of: ${names}.`
  ]
}

function checkExpressions({inputs, rules}: Decision): string[] {
  return rules.flatMap(({when, amount}, at) => {
    try {
      toJavaScript(when, 'condition', inputs)
      if (amount) toJavaScript(amount, 'number', inputs)
      return []
    } catch (error) {
      if (error instanceof BadExpression) return `In rule ${at + 1}, ${error.message}.`
      throw error
    }
  })
}

function checkQuotes({rules, conditions}: Decision, text: string): string[] {
  const holds = (whole: string, part: string): boolean => flatten(part) !== '' && flatten(whole).includes(flatten(part))
  return [
    ...[...rules.map(({quote}) => quote), ...conditions]
      .filter((quote) => !holds(text, quote))
      .map((quote) => `The text does not say "${quote}". Copy its words exactly.`),
    ...rules
      .filter(({quote, outcome}) => !holds(quote, outcome))
      .map(({quote, outcome}) => `The outcome "${outcome}" must be a part of its quote, "${quote}".`)
  ]
}

function checkCases(decision: Decision): string[] {
  return decision.cases.flatMap(({inputs, amount}) => {
    const given = applyRules(decision, inputs)?.amount
    if (given === undefined ? amount === '' : amount !== '' && Number(given) === Number(amount)) return []
    return `The case ${JSON.stringify(inputs)} should give ${amount || 'no amount'}, but the rules give ${given ?? 'none'}.`
  })
}

function checkConstants({rules}: Decision, text: string): string[] {
  const stated = findNumbers(text)
  return rules.flatMap(({when, amount}, at) =>
    [when, amount]
      .flatMap(listConstants)
      .filter((constant) => !freeConstants.includes(constant) && !stated.some((number) => standsFor(constant, number)))
      .map(
        (constant) => `Rule ${at + 1} uses ${constant}, which is not in the text. Work it out from numbers that are.`
      )
  )
}

/** Two rules that swapped their rates would pass the other checks, unless an example met one of them. */
function checkOwnAmounts({rules}: Decision): string[] {
  const findRates = ({quote}: Rule): Stated[] =>
    findAmounts(quote).filter(({kind, value}) => kind === 'percent' && value !== 100)
  return rules.flatMap((rule, at) => {
    if (!rule.amount) return []
    const constants = listConstants(rule.amount)
    const isUsed = ({kind, value}: Stated): boolean =>
      (constants.includes(value) && (kind === 'money' || constants.includes(100))) ||
      (kind === 'percent' && (value === 100 || constants.some((one) => Math.abs(one * 100 - value) < 1e-9)))
    const unused = findAmounts(rule.outcome).find((amount) => !isUsed(amount))
    if (unused) return `Rule ${at + 1} says ${unused.text}, but its amount does not use that.`
    const own = findRates(rule).map(({value}) => value)
    const borrowed = rules.flatMap(findRates).find((rate) => isUsed(rate) && !own.includes(rate.value))
    return borrowed ? `Rule ${at + 1} uses ${borrowed.text}, which its quote does not have.` : []
  })
}

/** An example's amounts must come out of the rules, so quoting it as a condition does not account for them. */
function checkAmountsUsed({rules, conditions, cases}: Decision, text: string): string[] {
  const constants = [1, ...rules.flatMap(({when, amount}) => [when, amount].flatMap(listConstants))]
  const inCases = cases.flatMap(({inputs, amount}) => [...inputs, amount]).map(Number)
  const quoted = [...conditions, ...rules.filter(({amount}) => !amount).map(({outcome}) => outcome)].map(flatten)
  return text.split(/\n\s*\n/).flatMap((paragraph) => {
    const isExample = workedExample.test(paragraph)
    const unquoted = isExample ? paragraph : quoted.reduce((rest, one) => rest.replaceAll(one, ' '), flatten(paragraph))
    return findAmounts(unquoted)
      .filter((amount) => !constants.some((constant) => standsFor(constant, amount)))
      .filter((amount) => amount.kind === 'percent' || !inCases.includes(amount.value))
      .map((amount) =>
        isExample
          ? `An example in the text has ${amount.text}, which is no case's input or result.`
          : `The text has ${amount.text}, which no rule uses. Use it, or quote its sentence as a condition.`
      )
  })
}

/** Lists the ways in which a decision differs from its text. Only one with no problems may be rendered. */
export function checkDecision(decision: Decision, text: string): string[] {
  const malformed = [...checkInputs(decision), ...checkExpressions(decision)]
  if (malformed.length > 0) return malformed
  const wording = text.replace(/<!--[^]*?-->/g, '')
  return unique([
    ...checkQuotes(decision, wording),
    ...checkCases(decision),
    ...checkConstants(decision, wording),
    ...checkOwnAmounts(decision),
    ...checkAmountsUsed(decision, wording)
  ])
}
