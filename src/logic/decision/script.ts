import {boundaryCases} from './cases.js'
import type {Decision, Gap, Formula, Input, Range, Region, Branch} from './model.js'
import {bodyOf} from '../templates/body.js'
import runtime from '../templates/decision.mjs?raw'
import testRuntime from '../templates/decision-test.mjs?raw'
import {money} from '../templates/money.mjs'
import moneySource from '../templates/money.mjs?raw'

/** Writes a decision as `<stem>.mjs` and `<stem>.test.mjs`. `usage` is the script's flags. */
export function renderDecision(decision: Decision, stem: string): {script: string; test: string; usage: string} {
  const {inputs, rules, currency, provisos = []} = decision
  const usage = inputs.map((input) => `--${input.name} <${placeholderOf(input)}>`).join(' ')
  const calculates = rules.some((rule) => 'formula' in rule && rule.formula)
  const script = `#!/usr/bin/env node
// Applies the rules that this skill states. If they change, change them here too, and in the test beside this file.
// Exit status: 0 with the answer as JSON, 1 if the rules give no answer, 2 for a bad argument.

const usage = ${literal(`Usage: node ${stem}.mjs ${usage}`)}

const flags = {
${inputs.map((input) => `  ${keyOf(input.name)}: ${renderInput(input)}`).join(',\n')}
}

// What else the skill says. It is printed with each answer, and comes before it.
const provisos = [${provisos.map((text) => `\n  ${literal(text)}`).join()}${provisos.length > 0 ? '\n' : ''}]

// The first match decides.
const rules = [
${rules.map((rule) => renderRule(rule, currency)).join(',\n')}
]

${calculates ? `${bodyOf(moneySource)}\n` : ''}${bodyOf(runtime)}`
  return {script, test: renderTest(decision, stem), usage}
}

function renderTest(decision: Decision, stem: string): string {
  const cases = boundaryCases(decision).map(({values, rule}) => {
    const args = [...values].map(([name, value]) => `--${name} ${value}`).join(' ')
    const amount = rule?.formula && money({...rule.formula, of: Number(values.get(rule.formula.of ?? '') ?? 0)})
    return `  [${[literal(args), rule ? literal(rule.outcome) : 'null', ...(amount ? [literal(amount)] : [])].join(', ')}]`
  })
  return `// Cases on both sides of each boundary. Check them against the policy, then run this file with node --test.
import assert from 'node:assert/strict'
import {spawnSync} from 'node:child_process'
import {test} from 'node:test'
import {fileURLToPath} from 'node:url'

const script = ${literal(`./${encodeURIComponent(stem)}.mjs`)}

// Arguments, outcome (null where the rules give no answer) and amount.
const cases = [
${cases.join(',\n')}
]

${bodyOf(testRuntime)}`
}

function placeholderOf(input: Input): string {
  return input.type === 'choice'
    ? input.values.join('|')
    : input.type === 'amount'
      ? 'amount'
      : (input.unit ?? 'number')
}

function renderInput(input: Input): string {
  if (input.type === 'choice') return `{values: [${input.values.map(literal).join(', ')}]}`
  return `{type: ${literal(input.type)}, about: ${literal(input.about || input.name)}${input.signed ? ', signed: true' : ''}}`
}

function renderRule(rule: Branch | Gap, currency: string | undefined): string {
  const when = `when: ${renderRegion(rule.when)}`
  const fields =
    'reason' in rule
      ? [`unclear: ${literal(rule.reason)}`, when]
      : [`rule: ${literal(rule.text)}`, when, `outcome: ${literal(rule.outcome)}`]
  if ('formula' in rule && rule.formula) {
    fields.push(`amount: ${renderFormula(rule.formula)}`)
    if (currency) fields.push(`currency: ${literal(currency)}`)
    // "10% off" alone would not say whether the amount is the discount or what is left to pay.
    const {percent, of, fixed} = rule.formula
    if (percent !== undefined && !fixed && !/% of\b|\bfull\b/i.test(rule.outcome)) {
      fields.push(`calculation: ${literal(`${percent}% of ${of}`)}`)
    }
  }
  return `  {\n    ${fields.join(',\n    ')}\n  }`
}

function renderRegion(region: Region): string {
  const tests = [...region].flatMap(([name, limit]) => {
    if (!Array.isArray(limit)) return renderRange(valueOf(name), limit)
    const values = limit.map(literal).join(', ')
    return limit.length === 1 ? `${valueOf(name)} === ${values}` : `[${values}].includes(${valueOf(name)})`
  })
  return tests.length > 0 ? `(input) => ${tests.join(' && ')}` : '() => true'
}

function renderRange(value: string, {min, max, includesMin, includesMax}: Range): string[] {
  if (min === max) return [`${value} === ${min}`]
  return [
    ...(Number.isFinite(min) ? [`${value} ${includesMin ? '>=' : '>'} ${min}`] : []),
    ...(Number.isFinite(max) ? [`${value} ${includesMax ? '<=' : '<'} ${max}`] : [])
  ]
}

function renderFormula(formula: Formula): string {
  const fields = Object.entries(formula).flatMap(([key, value]: [string, number | string | undefined]) =>
    value === undefined ? [] : `${key}: ${typeof value === 'string' ? valueOf(value) : value}`
  )
  return `(${formula.of ? 'input' : ''}) => money({${fields.join(', ')}})`
}

function keyOf(name: string): string {
  return /^[a-z]+$/.test(name) ? name : literal(name)
}

function valueOf(name: string): string {
  return keyOf(name) === name ? `input.${name}` : `input[${literal(name)}]`
}

/** The only way in which source text enters the code. */
function literal(text: string): string {
  const escaped = JSON.stringify(text).slice(1, -1)
  return `'${escaped.replace(/\\.|'/g, (mark) => (mark === "'" ? "\\'" : mark === '\\"' ? '"' : mark))}'`
}
