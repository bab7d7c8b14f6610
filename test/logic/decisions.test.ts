import fs from 'node:fs'
import fc from 'fast-check'
import {toStrictJsonSchema} from 'openai/lib/transform'
import prettier from 'prettier'
import {describe, expect, test} from 'vitest'
import * as z from 'zod'
import {readDocument} from '../../src/document/document.js'
import {phrases} from '../../src/document/phrases.js'
import {checkDecision} from '../../src/logic/decision/check.js'
import {applyRules, toJavaScript} from '../../src/logic/decision/expression.js'
import {renderDecision} from '../../src/logic/decision/render.js'
import {decisionGuide, decisionSchema} from '../../src/logic/decision/schema.js'
import {findLogic} from '../../src/logic/sections.js'
import {toCents} from '../../src/logic/templates/cents.mjs'
import {countTokens} from '../../src/tokens/count.js'
import {fixture, makeProject} from '../support/project.js'
import {refund, row} from './refund.js'
import {folderWith, hostile, node} from './scripts.js'

const place = {stem: 'policy', folder: 'skill', isForApi: false, phrases: phrases.en}
const text = fixture('refund-policy.md')

function install({files}, page) {
  const folder = folderWith({'SKILL.md': page, ...Object.fromEntries(files.map((file) => [file.path, file.text]))})
  const run = (args) => node(['scripts/policy.mjs', ...args.split(' ')], {cwd: folder})
  const test = () => node(['scripts/policy.test.mjs'], {cwd: folder})
  return {folder, run, test, answer: (args) => JSON.parse(run(args).stdout)}
}

describe("an agent's decision", () => {
  test("gives the handbook's three amounts, and passes its own test", () => {
    expect(checkDecision(decisionSchema.parse(refund()), text)).toEqual([])
    const script = install(renderDecision(refund(), text, place), text)
    expect(script.answer('--price 200 --days 40 --condition unused --member yes').amount).toBe('160.00')
    expect(script.answer('--price 200 --days 40 --condition unused --member no').amount).toBe('152.05')
    expect(script.answer('--price 180 --days 21 --condition used --member no')).toEqual({
      outcome: '50% of the price',
      amount: '82.05',
      currency: '$',
      rule: 'Used | 0-30 | 50% of the price',
      subjectTo: ['Refunds over $500 need a supervisor']
    })
    expect(script.run('--price 20 --days 40 --condition used --member no').status).toBe(1)
    expect(script.run('--price 200 --days 30.5 --condition used --member no').status).toBe(1)
    expect(script.run('--price 200 --days 3 --condition used').status).toBe(2)
    expect(script.test().status).toBe(0)
  })

  test('is refused after any change of one percentage, and after any swap of two', () => {
    for (const at of [0, 1, 2, 3]) {
      for (let percent = 0; percent <= 100; percent++) {
        const decision = refund()
        decision.rules[at].amount = row('Used', 0, 30, percent).amount
        expect(checkDecision(decision, text).length > 0).toBe(decision.rules[at].amount !== refund().rules[at].amount)
      }
      for (let other = 0; other < at; other++) {
        const {rules, ...rest} = refund()
        ;[rules[at].amount, rules[other].amount] = [rules[other].amount, rules[at].amount]
        expect(checkDecision({...rest, rules}, text)).not.toEqual([])
      }
    }
  })

  test.each([
    [(it) => it.cases.pop(), "An example in the text has $82.05, which is no case's input or result."],
    [(it) => it.cases.shift() && it.conditions.push('gets $160.00'), 'An example in the text has $160.00'],
    [(it) => (it.cases[0].amount = '150'), 'should give 150, but the rules give 160.00.'],
    [(it) => it.conditions.pop(), 'The text has $500, which no rule uses.'],
    [(it) => it.conditions.push('Refund all of it.'), 'The text does not say "Refund all of it."'],
    [(it) => (it.rules[4].when = '{">":[{"var":"days"},45]}'), 'Rule 5 uses 45, which is not in the text.'],
    [(it) => (it.rules[4].outcome = 'store credit'), 'must be a part of its quote'],
    [(it) => (it.rules[4].when = 'days > 60'), 'In rule 5, days > 60 is not JSON.'],
    [(it) => (it.rules[4].when = '{"!":{"var":"member"}}'), 'has a choice where it needs a condition'],
    [(it) => (it.rules[4].when = '{"==":[{"var":"member"},true]}'), 'one of its values'],
    [(it) => (it.rules[4].when = '{"log":"x"}'), 'is not a known operation'],
    [(it) => (it.rules[4].amount = '{"var":"constructor"}'), 'names no input'],
    [(it) => (it.inputs[0].name = 'a; b'), 'needs a name of its own'],
    [(it) => it.cases[0].inputs.pop(), 'for each of: price, days, condition, member.']
  ])('is refused: %#', (change, problem) => {
    const decision = refund()
    change(decision)
    expect(checkDecision(decision, text).join('\n')).toContain(problem)
  })

  test('has a short guide whose example is valid, and a schema that strict mode takes', () => {
    expect(countTokens(decisionGuide)).toBeLessThanOrEqual(300)
    const example = decisionSchema.parse(JSON.parse(decisionGuide.split('\n')[1])[0])
    expect(checkDecision(example, 'Members pay 5% of the price. Fees over $90 need approval.')).toEqual([])
    const schema = z.toJSONSchema(decisionSchema)
    expect(toStrictJsonSchema(structuredClone(schema))).toEqual(schema)
  })

  test.each(hostile)('keeps %j as text', (words) => {
    const rules = [{quote: words, outcome: words, when: 'true', amount: ''}]
    const decision = {name: '', inputs: [{name: 'a', about: words, values: []}], rules, conditions: [words], cases: []}
    const script = install(renderDecision(decision, words, place), words)
    expect(script.answer('--a 1')).toEqual({outcome: words, rule: words, subjectTo: [words]})
  })

  test('means the same as JavaScript and as JsonLogic', () => {
    const operation = (names, ...args) =>
      fc.tuple(fc.constantFrom(...names), ...args).map(([name, ...operands]) => ({[name]: operands}))
    const {number} = fc.letrec((tie) => ({
      number: fc.oneof(
        {maxDepth: 4},
        fc.oneof(fc.constantFrom(-3, 0.5, 1, 2, 7), fc.constant({var: 'x'})),
        operation(['+', '-', '*', '/', 'min', 'max'], tie('number'), tie('number')),
        operation(['if'], tie('condition'), tie('number'), tie('number'))
      ),
      condition: fc.oneof(
        {maxDepth: 3},
        fc.boolean(),
        operation(['<', '<=', '>', '>=', '==', '!='], tie('number'), tie('number')),
        operation(['and', 'or'], tie('condition'), tie('condition')),
        operation(['!'], tie('condition'))
      )
    }))
    const inputs = [{name: 'x', values: []}]
    const agrees = (logic) => {
      const amount = JSON.stringify(logic)
      const value = new Function('input', `return ${toJavaScript(amount, 'number', inputs)}`)({x: 7})
      expect(toCents(value)).toBe(applyRules({inputs, rules: [{when: 'true', amount}]}, ['7'])?.amount)
    }
    fc.assert(fc.property(number, agrees), {seed: 1, numRuns: 1000})
  })
})

describe('offline', () => {
  const find = (body, title = '## Policy') =>
    findLogic(readDocument(`# Shop\n\n${title}\n\n${body}\n`).sections.at(-1))[0]
  const list = '- Within 14 days: full refund.\n- Within 30 days: 80% of the price.\n- Otherwise: no refund.'
  const table = (head, ...rows) => [head, head.replace(/[^|]+/g, '---'), ...rows].map((it) => `| ${it} |`).join('\n')

  test.each([
    [list, '--price 10.05 --days 15', '8.04'],
    [table('Order total | Shipping', 'Under $50 | $6.99', '$50 or more | Free'), '--order-total 49.99', '6.99'],
    [table('Weight (kg) | Fee', '0-5 | €4', '6+ | €9'), '--weight-kg 6', '9.00'],
    [
      table(
        'State | Days | Refund',
        'Unused | 0-30 | Full refund',
        'Used | 0-30 | 50% of the price',
        'Any | over 30 | None'
      ),
      '--price 2.01 --days 30 --used yes',
      '1.01'
    ]
  ])('compiles %j', (body, args, amount) => {
    const script = install(find(body).render(place), body)
    expect(script.answer(args).amount).toBe(amount)
    expect(script.test().status).toBe(0)
  })

  test.each([
    [`${list}\n\nRefunds are capped.`],
    [`Count business days:\n\n${list}`],
    [list, '## Old policy'],
    [list, '## Prices\n\nMembers get double.\n\n### Refunds'],
    [list.replace('30 days', '3 months')],
    [list.replace('Within 14', 'Within 40')],
    [list.replace('Within 14', 'Defective and within 14')],
    [list.replace('full refund', 'full refund unless worn')],
    [list.replaceAll('Within', 'No more than')],
    ['- Over $100: $10.\n- Over $500: $15.'],
    ['- $0-$50: $5.\n- $51-$100: $3.\n- Otherwise: free.'],
    [table('Weight | Fee', '0-5 | $4', '5-10 | $9')],
    [table('Weight | Price per kg', '0-5 | $4', '6+ | $3')],
    [table('Lines | Size', 'under 50 | small', '50+ | large')]
  ])('leaves %j as text', (body, title) => {
    expect(find(body, title)).toBeUndefined()
  })

  test('a changed rule fails `check` and stops the script, until the new fingerprint is copied', () => {
    const project = makeProject({'CLAUDE.md': `# Shop\n\n## Refunds\n\n<!-- skillshift: move -->\n\n${list}\n`})
    expect(project.run('migrate', '--yes').status).toBe(0)
    const [page, script] = ['SKILL.md', 'scripts/refunds.mjs'].map((name) => `.claude/skills/refunds/${name}`)
    const statuses = () => [project.run('check').status, node([project.at(script), '--price=1', '--days=1']).status]
    expect(statuses()).toEqual([0, 0])
    project.write(page, project.read(page).replace('30 days', '60 days'))
    expect(statuses()).toEqual([1, 1])
    const [{fix}] = JSON.parse(project.run('check', '--json').stdout).findings
    project.write(script, project.read(script).replace(/(?<=const wording = ).*/, /'.*'/.exec(fix)[0]))
    expect(statuses()).toEqual([0, 0])
  })
})

test('a script answers while its words stand, however they are laid out', async () => {
  const rendered = renderDecision(refund(), text, place)
  const {folder, run} = install(rendered, text)
  const answers = (page) => {
    fs.writeFileSync(`${folder}/SKILL.md`, page)
    return run('--price 200 --days 1 --condition used --member no').status === 0
  }
  const skill = `---\nname: a\n---\n\n${text.replace('###', '#').replace(/\$(?=\d)/g, '\\$')}\n${rendered.sentence}\n\n## More\n\nText.\n`
  expect(answers(`\uFEFF${skill.replaceAll('\n', '\r\n')}`)).toBe(true)
  expect(answers(await prettier.format(skill, {parser: 'markdown', proseWrap: 'always', printWidth: 37}))).toBe(true)
  expect(answers(text.replace('$7.95 return', '$7.59 return'))).toBe(false)
  expect(answers(text.replace('unless', 'if'))).toBe(false)
  expect(answers(`${text}\nNo refund is more than $100.\n`)).toBe(false)
})
