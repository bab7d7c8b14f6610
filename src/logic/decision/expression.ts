import jsonLogic from 'json-logic-js'
import {toCents} from '../templates/cents.mjs'
import type {Decision, Input, Rule} from './schema.js'

type Type = 'number' | 'condition' | 'choice'

/** An expression as JavaScript. `level` is its operator's precedence, which decides on brackets. */
interface Code {
  text: string
  type: Type
  level: number
}

/** Says why an expression is not in the part of JsonLogic that a script can hold. */
export class BadExpression extends Error {}

const atom = 9
const comparison = {takes: 'number', gives: 'condition', level: 4, most: 2} as const
const arithmetic = {takes: 'number', gives: 'number'} as const
const operators = new Map<string, {takes: Type; gives: Type; level: number; most?: number; sign?: string}>([
  ['or', {takes: 'condition', gives: 'condition', level: 2, sign: '||'}],
  ['and', {takes: 'condition', gives: 'condition', level: 3, sign: '&&'}],
  ...['<', '<=', '>', '>='].map((sign) => [sign, comparison] as const),
  ['+', {...arithmetic, level: 5}],
  ['-', {...arithmetic, level: 5, most: 2}],
  ['*', {...arithmetic, level: 6}],
  ['/', {...arithmetic, level: 6, most: 2}]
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
  if (typeof logic === 'number') return {text: String(logic), type: 'number', level: logic < 0 ? 0 : atom}
  if (typeof logic === 'boolean') return {text: String(logic), type: 'condition', level: atom}
  const [entry, another] = typeof logic === 'object' && logic ? Object.entries(logic) : []
  if (!entry || another) return refuse('is neither a number nor one operation')
  const [name, args] = [entry[0], [entry[1]].flat() as unknown[]]
  const translateOperand = (arg: unknown, type: Type, above = -1): string => {
    const code = translate(arg, inputs)
    if (code.type !== type) refuse(`has a ${code.type} where it needs a ${type}`)
    return code.level > above ? code.text : `(${code.text})`
  }
  const [first, second, third] = args
  if (name === 'var' && args.length === 1) {
    const {name, values} = inputs.find((input) => input.name === first) ?? refuse('names no input')
    const text = name.includes('-') ? `input[${quoteString(name)}]` : `input.${name}`
    return {text, type: values.length > 0 ? 'choice' : 'number', level: atom}
  }
  if (/^(?:[=!]==?|in)$/.test(name) && args.length === 2) {
    const sign = name.startsWith('!') ? '!==' : '==='
    if (name !== 'in' && translate(first, inputs).type === 'number')
      return {
        text: `${translateOperand(first, 'number', 4)} ${sign} ${translateOperand(second, 'number', 4)}`,
        type: 'condition',
        level: 4
      }
    const choice = translateOperand(first, 'choice')
    const {values = []} = inputs.find((input) => input.name === String((first as {var: unknown}).var)) ?? {}
    const wanted = name === 'in' && Array.isArray(second) ? (second as string[]) : [second as string]
    if (!wanted.every((value) => values.includes(value)) || (name === 'in') !== Array.isArray(second))
      refuse(`must compare the input with ${name === 'in' ? 'a list' : 'one'} of its values`)
    const list = wanted.map(quoteString).join(', ')
    return {
      text: name === 'in' ? `[${list}].includes(${choice})` : `${choice} ${sign} ${list}`,
      type: 'condition',
      level: 4
    }
  }
  if (name === '!' && args.length === 1)
    return {text: `!${translateOperand(first, 'condition', 7)}`, type: 'condition', level: 8}
  if (name === 'if' && args.length >= 3 && args.length % 2 === 1) {
    const {type} = translate(second, inputs)
    const otherwise = translateOperand(args.length > 3 ? {if: args.slice(2)} : third, type)
    return {
      text: `${translateOperand(first, 'condition', 1)} ? ${translateOperand(second, type, 1)} : ${otherwise}`,
      type,
      level: 1
    }
  }
  if (/^(?:min|max)$/.test(name) && args.length > 0)
    return {
      text: `Math.${name}(${args.map((arg) => translateOperand(arg, 'number')).join(', ')})`,
      type: 'number',
      level: atom
    }
  if (/^<=?$/.test(name) && args.length === 3)
    return translate({and: [{[name]: [first, second]}, {[name]: [second, third]}]}, inputs)
  const {takes, gives, level, most = Infinity, sign = name} = operators.get(name) ?? refuse('is not a known operation')
  if (args.length < (takes === 'number' ? 2 : 1) || args.length > most) refuse('has the wrong number of operands')
  if (name === '*' && args.includes(0)) refuse('multiplies by zero')
  const operands = args.map((arg, at) =>
    translateOperand(arg, takes, at === 0 || takes === 'condition' ? level - 1 : level)
  )
  return {text: operands.join(` ${sign} `), type: gives, level}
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
