import {unique} from '../../collections.js'
import {fill} from '../../document/phrases.js'
import {writeCode} from '../../edits/markdown.js'
import type {Script, ScriptPlace} from '../script.js'
import {stripTemplate} from '../templates/body.js'
import centsSource from '../templates/cents.mjs?raw'
import testRuntime from '../templates/decision-test.mjs?raw'
import runtime from '../templates/decision.mjs?raw'
import {listFingerprints} from '../templates/wording.mjs'
import wordingSource from '../templates/wording.mjs?raw'
import {applyRules, listConstants, quoteString, toJavaScript} from './expression.js'
import type {Decision, Input, Rule} from './schema.js'

const mostSamples = 2000

/** Writes a script's path from the project's root, as one word for a shell. */
function quotePath({folder}: ScriptPlace, file: string): string {
  const path = `${folder}/${file}`
  if (/^[\w./@+~][\w./@+-]*$/.test(path)) return path
  return `'${path.startsWith('/') ? '' : './'}${path.replaceAll("'", "'\\''")}'`
}

function renderInput({name, about, values}: Input): string {
  const choices = values.length > 0 ? `, values: [${values.map(quoteString).join(', ')}]` : ''
  return `  ${name.includes('-') ? quoteString(name) : name}: {about: ${quoteString(about)}${choices}}`
}

function renderRule({quote, outcome, when, amount}: Rule, inputs: Input[]): string {
  const toFunction = (code: string): string => `(${/\binput\b/.test(code) ? 'input' : ''}) => ${code}`
  const fields = [
    `rule: ${quoteString(quote.replace(/^[\s|]+|[\s|]+$/g, ''))}`,
    `when: ${toFunction(toJavaScript(when, 'condition', inputs))}`,
    `outcome: ${quoteString(outcome)}`,
    ...(amount ? [`amount: ${toFunction(toJavaScript(amount, 'number', inputs))}`] : [])
  ]
  return `  {\n    ${fields.join(',\n    ')}\n  }`
}

/** Tries the values around the rules' limits, and keeps the first and the last that reach each rule. */
function sampleLimits(decision: Decision): string[][] {
  const samples = decision.inputs.reduce<string[][]>(
    (starts, {name, values}) => {
      const limits = decision.rules.flatMap(({when}) => (when.includes(`"${name}"`) ? listConstants(when) : []))
      const near = unique(limits.flatMap((limit) => [limit - 1, limit, limit + 1]).filter((value) => value >= 0))
      const tried = values.length > 0 ? values : near.sort((a, b) => a - b).map((it) => String(Number(it.toFixed(6))))
      const all = starts.flatMap((start) => (tried.length > 0 ? tried : ['100']).map((value) => [...start, value]))
      return all.slice(0, mostSamples)
    },
    [[]]
  )
  const reached = samples.map((sample) => applyRules(decision, sample)?.rule)
  return decision.rules.flatMap((rule) =>
    unique([reached.indexOf(rule), reached.lastIndexOf(rule)]).flatMap((at) => samples.slice(at, at + 1))
  )
}

function renderTest(decision: Decision, stem: string): string {
  const renderCase = (values: string[]): string => {
    const args = decision.inputs.map(({name}, at) => quoteString(`--${name}=${values[at]}`))
    const {rule, amount} = applyRules(decision, values) ?? {}
    const result = rule ? [rule.outcome, ...(amount ? [amount] : [])].map(quoteString) : ['null']
    return `  [[${args.join(', ')}], ${result.join(', ')}]`
  }
  const cases = unique([...decision.cases.map(({inputs}) => inputs), ...sampleLimits(decision)].map(renderCase))
  return `// The text's examples, then cases at the limits of each rule. Check them against the policy, and run node --test.
import assert from 'node:assert/strict'
import {spawnSync} from 'node:child_process'
import {test} from 'node:test'
import {fileURLToPath} from 'node:url'

const script = ${quoteString(`./${encodeURIComponent(stem)}.mjs`)}

// Arguments, outcome (null where the rules give no answer) and amount.
const cases = [
${cases.join(',\n')}
]

${stripTemplate(testRuntime)}`
}

/**
 * Writes a checked decision as a script and its test.
 * `text` is its wording as the skill will hold it, from a heading to a heading. The script answers while that stands.
 */
export function renderDecision(decision: Decision, text: string, place: ScriptPlace): Script {
  const {inputs, rules, conditions} = decision
  const {stem, isForApi, phrases} = place
  const flags = inputs.map(({name, values}) => `--${name} <${values.join('|') || 'number'}>`).join(' ')
  const [currency, another] = unique(text.match(/\p{Sc}/gu) ?? [])
  const script = `#!/usr/bin/env node
// Applies the rules that this skill states. If they change, change them here too, and in the test beside this file.
// Exit status: 0 with the answer as JSON, 1 if the rules give no answer, 2 for a bad argument.
import {createHash} from 'node:crypto'
import fs from 'node:fs'
import {parseArgs} from 'node:util'

// Fingerprints of the text that these rules came from. After that changes, \`skillshift check\` gives the new ones.
const wording = ${quoteString(listFingerprints(text).join(' '))}

const usage = ${quoteString(`Usage: node ${stem}.mjs ${flags}`)}
const currency = ${currency && !another ? quoteString(currency) : 'undefined'}

const flags = {
${inputs.map(renderInput).join(',\n')}
}

// The first match decides.
const rules = [
${rules.map((rule) => renderRule(rule, inputs)).join(',\n')}
]

// What else the skill says. It is printed with each answer, and comes before it.
const conditions = [${conditions.map((one) => `\n  ${quoteString(one)}`).join()}${conditions.length > 0 ? '\n' : ''}]

${stripTemplate(centsSource)}
${stripTemplate(wordingSource).replace(/^import .*\n+/, '')}
${stripTemplate(runtime)}`
  const path = `scripts/${stem}.mjs`
  return {
    files: [
      {path, text: script, mode: 0o755},
      {path: `scripts/${stem}.test.mjs`, text: renderTest(decision, stem), mode: 0o644}
    ],
    sentence: isForApi
      ? fill(phrases.callDecision, writeCode(`${path} ${flags}`))
      : fill(phrases.runDecision, writeCode(`node ${quotePath(place, path)} ${flags}`))
  }
}

/** If a script's wording is no longer in its skill's pages, this gives the fingerprints of what they say now. */
export function findChangedWording(script: string, pages: string[]): string | undefined {
  const wording = /^const wording =\s*['"]([\da-f ]*)['"]/m.exec(script)?.[1]
  const present = wording === undefined ? [] : pages.flatMap(listFingerprints)
  return wording?.split(' ').some((part) => !present.includes(part)) ? present.join(' ') : undefined
}
