import fs from 'node:fs'
import path from 'node:path'
import {describe, expect, test} from 'vitest'
import {policies} from './policies.js'
import {escaped, hostile, list, scriptFor, table} from './scripts.js'

const handbook = fs.readFileSync(new URL('../../fixtures/handbook.md', import.meta.url), 'utf8').split('\n## ')[2]

test.each(Object.entries(policies))('%s', (_, [markdown, answers]) => {
  const {run} = scriptFor(markdown)
  const given = Object.keys(answers).map((args) => {
    const {status, stdout, stderr} = run(args)
    if (status !== 0) return [args, status === 1 && !stdout && stderr.includes('Do not guess') ? null : stderr]
    const {amount, outcome} = JSON.parse(stdout)
    return [args, amount ?? outcome]
  })
  expect(Object.fromEntries(given)).toEqual(answers)
})

describe("the handbook's refund script", () => {
  test('answers with the amount and the rule', () => {
    const {run, usage} = scriptFor(handbook)
    expect(usage).toBe('--price <amount> --days <number> --opened <yes|no>')
    expect(JSON.parse(run('--price 24.50 --days 20 --opened no').stdout)).toEqual({
      outcome: 'full refund',
      amount: '24.50',
      rule: 'Unopened and within 30 days: full refund.',
      subjectTo: expect.arrayContaining([expect.stringContaining('Engraved items')])
    })
    expect(JSON.parse(run('--price=1.15 --days=14 --opened=YES').stdout).amount).toBe('0.58')
    expect(JSON.parse(run('--price 24.50 --days 15 --opened yes').stdout).amount).toBe('0.00')
    expect(run('--help').stdout).toContain('Opened and within 14 days: 50% of the price.')
  })

  test.each([
    ['--price 5 --days 1', 'Missing --opened'],
    ['--price 5.001 --days 1 --opened no', '--price must be'],
    ['--price 1e3 --days 1 --opened no', '--price must be'],
    ['--price 5 --days -1 --opened no', 'must not be negative'],
    ['--price 5 --days 1 --opened maybe', 'one of: yes, no'],
    ['--price 5 --opened no --days', '--days must be'],
    ['--price 5 --price 6', 'twice'],
    ['--constructor 5', 'Unknown argument']
  ])('refuses %s', (args, message) => {
    expect(scriptFor(handbook).run(args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message)
    })
  })

  test('comes with a test that passes, and fails once a boundary moves', () => {
    const {folder, runTests} = scriptFor(handbook)
    expect(runTests().status).toBe(0)
    const script = path.join(folder, 'policy.mjs')
    fs.writeFileSync(script, fs.readFileSync(script, 'utf8').replace('<= 14', '< 14'))
    expect(runTests().status).toBe(1)
  })
})

test.each(['a shared boundary', 'a base and a rate past a threshold', 'negative numbers'])(
  'the generated test passes for %s',
  (name) => {
    expect(scriptFor(policies[name]?.[0] ?? '').runTests().status).toBe(0)
  }
)

test.each(hostile)('text stays data: %j', (text) => {
  const cell = escaped(text)
  const flat = text.replace(/\s+/g, ' ')
  const listed = scriptFor(list(`Up to 5 days: ${cell}`, `5-9 days: not ${cell}`))
  expect(JSON.parse(listed.run('--days 1').stdout)).toEqual({outcome: flat, rule: `Up to 5 days: ${flat}`})
  expect(listed.run('--days 5').stderr).toContain(flat)

  const rows = [`a ${cell} | Under 5 | ${cell}`, `a ${cell} | 5+ | b`, `b | Any | c`]
  const tabled = scriptFor(table(`kind ${cell} | size ${cell.replaceAll('&#36;', '')} | ${cell}`, ...rows))
  expect(tabled.usage).toMatch(/^[a-z\d <>|-]+$/)
  expect(tabled.runTests().status).toBe(0)
  expect(tabled.run('--help').stdout).toContain(flat)
  expect(fs.readdirSync(tabled.folder)).toEqual(['policy.mjs', 'policy.test.mjs'])
})
