import jsonLogic from 'json-logic-js'
import {toCents} from '../templates/cents.mjs'
import type {Decision, Input, Rule} from './schema.js'

type Type = 'number' | 'condition' | 'choice'

/** An expression as JavaScript. As an operand it is put in brackets, unless it stands alone as a number does. */
interface Code {
  text: string
  type: Type
  standsAlone?: boolean
}

/** Says why an expression is not in the part of JsonLogic that a script can hold. */
export class BadExpression extends Error {}

const logical = {takes: 'condition', gives: 'condition', least: 1, most: Infinity} as const
const comparison = {takes: 'number', gives: 'condition', least: 2, most: 2} as const
const arithmetic = {takes: 'number', gives: 'number', least: 2, most: Infinity} as const
const operators = new Map<string, {takes: Type; gives: Type; least: number; most: number; sign?: string}>([
  ['or', {...logical, sign: '||'}],
  ['and', {...logical, sign: '&&'}],
  ['!', {...logical, most: 1}],
  ...['<', '<=', '>', '>=', '===', '!=='].map((name) => [name, comparison] as const),
  ...['+', '*'].map((name) => [name, arithmetic] as const),
  ...['-', '/'].map((name) => [name, {...arithmetic, most: 2}] as const),
  ...['min', 'max'].map((name) => [name, {...arithmetic, least: 1}] as const)
])

/** An author's or a model's text enters a script only through this function. */
export function quoteString(text: string): string {
  const escaped = JSON.stringify(text).slice(1, -1)
  return `'${escaped.replace(/\\.|'/g, (mark) => (mark === "'" ? "\\'" : mark === '\\"' ? '"' : mark))}'`
}

function translate(logic: unknown, inputs: Input[]): Code {
  const refuse = (why: string): never => {
    throw new BadExpression(`${JSON.stringify(logic)} ${why}`)
  }
  if (typeof logic === 'number') return {text: String(logic), type: 'number', standsAlone: logic >= 0}
  if (typeof logic === 'boolean') return {text: String(logic), type: 'condition', standsAlone: true}
  const [entry, another] = typeof logic === 'object' && logic ? Object.entries(logic) : []
  if (!entry || another) return refuse('is neither a number nor one operation')
  const [name, args] = [entry[0].replace(/^[=!]=$/, '$&='), [entry[1]].flat() as unknown[]]
  const [first, second, third] = args
  const translateOperand = (arg: unknown, type: Type, isBare = false): string => {
    const code = translate(arg, inputs)
    if (code.type !== type) refuse(`has a ${code.type} where it needs a ${type}`)
    return code.standsAlone || isBare ? code.text : `(${code.text})`
  }
  if (name === 'var' && args.length === 1) {
    const {name, values} = inputs.find((input) => input.name === first) ?? refuse('names no input')
    const text = name.includes('-') ? `input[${quoteString(name)}]` : `input.${name}`
    return {text, type: values.length > 0 ? 'choice' : 'number', standsAlone: true}
  }
  if (/^(?:[=!]==|in)$/.test(name) && args.length === 2 && translate(first, inputs).type === 'choice') {
    const choice = translateOperand(first, 'choice')
    const {values = []} = inputs.find((input) => input.name === String((first as {var: unknown}).var)) ?? {}
    const wanted = [second].flat() as string[]
    if (!wanted.every((value) => values.includes(value)) || (name === 'in') !== Array.isArray(second))
      refuse(`must compare the input with ${name === 'in' ? 'a list' : 'one'} of its values`)
    const list = wanted.map(quoteString).join(', ')
    return {text: name === 'in' ? `[${list}].includes(${choice})` : `${choice} ${name} ${list}`, type: 'condition'}
  }
  if (name === 'if' && args.length >= 3 && args.length % 2 === 1) {
    const {type} = translate(second, inputs)
    const otherwise = translateOperand(args.length > 3 ? {if: args.slice(2)} : third, type, true)
    return {text: `${translateOperand(first, 'condition')} ? ${translateOperand(second, type)} : ${otherwise}`, type}
  }
  if (/^<=?$/.test(name) && args.length === 3)
    return translate({and: [{[name]: [first, second]}, {[name]: [second, third]}]}, inputs)
  const {takes, gives: type, least, most, sign = name} = operators.get(name) ?? refuse('is not a known operation')
  if (args.length < least || args.length > most) refuse('has the wrong number of operands')
  if (name === '*' && args.includes(0)) refuse('multiplies by zero')
  if (name === '!') return {text: `!${translateOperand(first, takes)}`, type, standsAlone: true}
  const isCall = name === 'min' || name === 'max'
  const operands = args.map((arg) => translateOperand(arg, takes, isCall || args.length === 1))
  return {text: isCall ? `Math.${name}(${operands.join(', ')})` : operands.join(` ${sign} `), type, standsAlone: isCall}
}

/** Translates JsonLogic to readable JavaScript over `input`. It throws `BadExpression` for what it does not know. */
export function toJavaScript(json: string, type: Type, inputs: Input[]): string {
  let logic: unknown
  try {
    logic = JSON.parse(json)
  } catch {
    throw new BadExpression(`${json || 'an empty string'} is not JSON`)
  }
  const code = translate(logic, inputs)
  if (code.type !== type) throw new BadExpression(`${json} is not a ${type}`)
  return code.text
}

/** Lists the numbers that an expression holds. */
export function listConstants(json: string): number[] {
  const numbers: number[] = []
  JSON.parse(json || 'null', (_, value: unknown) => (typeof value === 'number' && numbers.push(Math.abs(value)), value))
  return numbers
}

/** Has JsonLogic itself work out what the script must answer. Where the script declines, there is no result. */
export function applyRules({inputs, rules}: Decision, given: string[]): {rule: Rule; amount?: string} | undefined {
  const data = Object.fromEntries(
    inputs.map(({name, values}, at) => [name, values.length > 0 ? given[at] : Number(given[at])])
  )
  const rule = rules.find(({when}) => jsonLogic.apply(JSON.parse(when), data))
  if (!rule?.amount) return rule && {rule}
  const amount = toCents(jsonLogic.apply(JSON.parse(rule.amount), data))
  return amount === undefined ? undefined : {rule, amount}
}
