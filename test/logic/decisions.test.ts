import fc from 'fast-check'
import {expect, test} from 'vitest'
import {matches} from '../../src/logic/decision/regions.js'
import {renderDecision} from '../../src/logic/decision/script.js'
import {decisionsIn, escaped, hostile, list, scriptFor, table} from './scripts.js'

test.each([
  list('Node 20 or later', 'Postgres 16'),
  list('Timeout: up to 30 seconds', 'Retries: at most 3'),
  list('Over 500 lines: split the file', 'More than 4 parameters: take an object'),
  list('84.8% pass rate - measured in May', '2.8-4.4x faster - with the cache', '32% fewer tokens - on average'),
  table('Code | Meaning', '404 | Not found', '500 | Server error'),
  table('Plan | Users | Price', 'Free | Up to 3 | $0', 'Team | Up to 50 | $20'),
  table('Task | Takes', 'Build | 1-2 minutes', 'Deploy | 5-10 minutes')
])('says nothing about %j', (markdown) => {
  expect(decisionsIn(markdown)).toEqual({decisions: [], problems: []})
})

test.each([
  [list('Within 30 days: refund', 'After 30 days unless faulty: decline'), 2, 'not fully understood'],
  [list('Within 30 days: refund unless opened', 'Otherwise: decline'), 1, 'a condition of its own'],
  [list('Not returned within 30 days: charge', 'Otherwise: nothing'), 1, 'not fully understood'],
  [list('Gold or silver members over $50: free', 'Otherwise: $5'), 1, 'not fully understood'],
  [list('Within 30 days: refund', 'Within 3 months: credit'), 2, 'do not convert'],
  [list('Within 5 business days: refund', 'Within 30 days: credit'), 2, 'do not convert'],
  [list('Within 7 days of delivery: refund', 'Within 30 days of purchase: credit'), 2, 'different quantities'],
  [list('Cancelled within 2 days: refund', 'Returned within 30 days: credit'), 2, 'different quantities'],
  [list('Children (under 12): $5', 'Adults (12 and over): $9'), 1, 'names a range'],
  [list('Up to 6 months: $10 per month', 'Over 6 months: $8 per month'), 1, 'multiply'],
  [list('Up to 1 lb: $4', 'Over 1 lb: $4 + $0.50/lb'), 2, 'the excess'],
  [list('Under $50: €5', 'Otherwise: free'), 1, 'mixes'],
  [list('Under €1.000: a', 'Over €5: b', 'Otherwise: c'), 1, 'not fully understood'],
  [list('Under 5 kg: $2', 'Over 5 kg: $2 per started kg'), 2, 'calculation'],
  [list('Over $50: free shipping', 'Over $100: a gift'), 2, 'already covers'],
  [list('Otherwise: no', 'Under 5 days: yes'), 1, 'not the last'],
  [list('Under 5 days: yes', 'Over 9 days: no', 'Be polite'), 3, 'one condition'],
  [list('Laptops over $500: insure', 'Over $900: escort'), 1, 'is a condition'],
  [`These rates are marginal.\n\n${list('Up to $100: 1% fee', 'Over $100: 2% fee')}`, 3, 'add up'],
  [table('Zone | Weight | Fee', 'A | Under 1 kg | $1', ' | 1 kg+ | $2', 'A | 1 kg+ | $3'), 4, 'empty condition'],
  [list(...Array.from({length: 2000}, (_, day) => `Within ${day} days: ${day}`)), 1, 'more than 80']
])('says what stopped conversion %#', (markdown, line, reason) => {
  expect(decisionsIn(markdown)).toEqual({decisions: [], problems: [{line, message: expect.stringContaining(reason)}]})
})

test('the usage gives the unit that a flag does not name', () => {
  const {decisions} = decisionsIn(list('Up to 500 g: £3', 'Up to 2 kg: £5'))
  expect(decisions.map((decision) => renderDecision(decision, 'postage').usage)).toEqual(['--weight <grams>'])
})

test('reports gaps and overlaps with their lines', () => {
  const [decision] = decisionsIn(list('Under 5 kg: $1', 'Over 5 kg and up to 10 kg: $2', '10-20 kg: $3')).decisions
  expect(decision?.problems).toEqual([
    {line: 2, message: expect.stringContaining('no rule covers the case where weight is exactly 5')},
    {line: 3, message: expect.stringContaining('overlaps line 2 where weight is exactly 10')},
    {line: 3, message: expect.stringContaining('weight is over 20')}
  ])
})

test.each(hostile)('a condition that holds %j is not converted', (text) => {
  expect(decisionsIn(list(`Under 5 days ${escaped(text)}: a`, 'Over 5 days: b', 'Otherwise: c')).decisions).toEqual([])
})

test('any wording of a ladder picks the rung that arithmetic picks', () => {
  const wordings: [string, (value: number, bound: number) => boolean][] = [
    ...['Within # days', 'Up to # days', '≤ # days', '# days or less', 'No more than # days'].map(
      (text): (typeof wordings)[number] => [text, (value, bound) => value <= bound]
    ),
    ...['Under # days', '<# days', 'If fewer than # days'].map((text): (typeof wordings)[number] => [
      text,
      (value, bound) => value < bound
    ])
  ]
  const rung = fc.record({bound: fc.integer({min: 1, max: 40}), wording: fc.constantFrom(...wordings)})
  const ladders = fc.uniqueArray(rung, {minLength: 1, maxLength: 6, selector: ({bound}) => bound})
  fc.assert(
    fc.property(ladders, fc.integer({min: 0, max: 41}), (unsorted, days) => {
      const rungs = unsorted.toSorted((a, b) => a.bound - b.bound)
      const items = rungs.map(({bound, wording}, at) => `${wording[0].replace('#', String(bound))}: step ${at}`)
      const [decision] = decisionsIn(list(...items, 'Otherwise: step -1')).decisions
      const expected = rungs.findIndex(({bound, wording}) => wording[1](days, bound))
      const winner = decision?.rules.find(({when}) => matches(when, new Map([['days', days]])))
      expect(winner).toMatchObject({outcome: `step ${expected}`})
    }),
    {seed: 5, numRuns: 200}
  )
})

test('a jumble of policy words never throws, and yields only scripts that parse', () => {
  const pick = (choices: string) => fc.constantFrom(...choices.split('|'))
  const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((words) => words.join(' '))
  const comparison = joined(
    pick('over|under|within|at least|from|≥|'),
    pick('0|5|5-10|7.5|-3|$20|1,000|ten|9+'),
    pick('days|kg|||items|%')
  )
  const condition = fc.oneof(
    comparison,
    joined(pick('opened and|not member,|gold|help,|constructor,|or'), comparison),
    pick('otherwise|any|')
  )
  const outcome = pick(
    'free|$5|10% off|full refund|$2 per kg|5% of the price, up to $3|no|' + hostile.map(escaped).join('|')
  )
  const rows = fc.array(fc.tuple(condition, outcome), {minLength: 2, maxLength: 4})
  let converted = 0
  fc.assert(
    fc.property(rows, fc.boolean(), (cells, isTable) => {
      const markdown = isTable
        ? table('Case | Fee', ...cells.map((row) => row.join(' | ')))
        : list(...cells.map((row) => row.join(': ').trim()))
      for (const decision of decisionsIn(markdown).decisions) {
        const {script, usage} = renderDecision(decision, 'policy')
        expect(() => new Function(script.replace(/^#!.*/, ''))).not.toThrow()
        expect(script).not.toMatch(/NaN|Infinity|input\[''\]/)
        expect(usage).toMatch(/^(?:--[a-z][a-z\d-]* <[a-z\d|-]+> ?)+$/)
        converted++
      }
    }),
    {seed: 5, numRuns: 1000}
  )
  expect(converted).toBeGreaterThan(20)
})

const discounts = list('Orders up to $100: 5% of the total', 'Orders over $100: 10% of the total')

test.each([
  'It never comes to more than $30.',
  'Round down to a whole dollar.',
  'A handling fee is taken off first.',
  'Members get double.',
  'This was our policy until last spring.',
  'The rates above are for wholesale.',
  'Only for new customers.'
])('%j stops the script, and is named', (sentence) => {
  expect(decisionsIn(`${discounts}\n\n${sentence}`)).toEqual({
    decisions: [],
    problems: [{line: 4, message: expect.stringContaining(sentence)}]
  })
})

test('a plain lead-in does not, and a sentence that rules cases out is quoted with the answer', () => {
  const {run} = scriptFor(`Use the following rates:\n\n${discounts}\n\nThank them.\n\nGift cards are not eligible.`)
  expect(JSON.parse(run('--amount 200').stdout)).toMatchObject({
    amount: '20.00',
    subjectTo: ['Gift cards are not eligible.']
  })
})

test('a later rule for a case of its own is not hidden by an earlier one', () => {
  const {run} = scriptFor(
    list('Within 30 days: 50% of the price', 'Defective and within 90 days: full refund', 'Otherwise: no refund')
  )
  expect(run('--price 10 --days 5 --defective yes').status).toBe(1)
})

test('pounds that may be money are not read as a weight', () => {
  expect(decisionsIn(list('Under 40 pounds: £4', '40 pounds or more: free')).decisions).toEqual([])
})
