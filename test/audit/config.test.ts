import fc from 'fast-check'
import {format, resolveConfig} from 'prettier'
import {expect, test} from 'vitest'
import {z} from 'zod'
import {readConfig} from '../../src/config/config.js'
import {configSchema} from '../../src/config/schema.js'
import {validate} from '../../src/config/validate.js'
import {Refusal} from '../../src/refusal.js'
import {config, snapshotOf} from './project.js'

const read = (text: string): unknown => readConfig(snapshotOf({'skillshift.config.json': text}), '')

test('the nearest config applies, with or without a BOM', () => {
  const snapshot = snapshotOf({
    ...config({budget: 1, rules: true}),
    'a/skillshift.config.json': '\uFEFF{"version": 1, "budget": 2}'
  })
  expect(readConfig(snapshot, 'b')).toMatchObject({budget: 1, folder: ''})
  expect(readConfig(snapshot, 'a/b')).toEqual({version: 1, budget: 2, folder: 'a', path: 'a/skillshift.config.json'})
  expect(readConfig(snapshotOf({}), 'a')).toEqual({version: 1, folder: ''})
})

test.each([
  ['{"version": 1, "budgte": 1}', 'budgte: unknown key. Did you mean "budget"?'],
  ['{"verison": 1}', 'Did you mean "version"?'],
  [
    '{"version": 1, "check": {"budgets": [{"tokens": 1, "agnt": "codex"}]}}',
    'check.budgets[0].agnt: unknown key. Did you mean "agent"?'
  ],
  ['{"version": 1, "check": {"severities": {"dead-links": "off"}}}', 'Did you mean "dead-link"?'],
  ['{"version": 1, "agents": ["codex", "vim"]}', 'agents[1]: expected one of'],
  ['{"version": 1, "budget": -1}', 'budget: too small'],
  ['{"version": 2, "future": true}', 'version: 2 is newer'],
  ['{}', 'version: expected 1'],
  ['{\n"version": 1,\n}', 'skillshift.config.json:3: it is not valid JSON'],
  ['null', 'expected object']
])('refuses %s', (text, message) => expect(() => read(text)).toThrow(message))

test('suggests keys through unions and optionals of any schema', () => {
  const part = z.discriminatedUnion('to', [
    z.strictObject({to: z.literal('root')}),
    z.strictObject({to: z.literal('skill'), name: z.string()})
  ])
  const schema = z.strictObject({parts: z.array(part).default([])})
  expect(() => validate(schema, '{"parts": [{"to": "skill", "nme": "a"}]}', 'plan.json')).toThrow(
    'plan.json: parts[0].nme: unknown key. Did you mean "name"?'
  )
})

test('any text is read or refused', () => {
  const keys = fc.constantFrom('check', 'cost', 'requests', 'budget', 'agents', '__proto__', 'constructor')
  const settings = fc.dictionary(keys, fc.jsonValue()).map((value) => JSON.stringify({version: 1, ...value}))
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json(), settings), (text) => {
      try {
        expect(read(text)).toMatchObject({version: 1})
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal)
      }
    })
  )
})

// `npx vitest run test/audit/config.test.ts --update` writes it again.
test('the published JSON Schema is current', async () => {
  const filepath = 'schemas/config.schema.json'
  const text = await format(JSON.stringify(z.toJSONSchema(configSchema)), {
    ...(await resolveConfig(filepath)),
    filepath
  })
  await expect(text).toMatchFileSnapshot(`../../${filepath}`)
})
