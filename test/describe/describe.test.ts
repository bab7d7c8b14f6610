import fc from 'fast-check'
import {expect, test} from 'vitest'
import {describe as describeSubject} from '../../src/describe/describe.js'
import {nameFor} from '../../src/describe/name.js'
import {subjectOf} from '../../src/describe/subject.js'
import {readDocument} from '../../src/document/document.js'
import {descriptionProblem, nameProblem} from '../../src/runtimes/skill-spec.js'
import {markdown} from '../migrate/memory.js'

function label(title, body, taken = []) {
  const document = readDocument(markdown('# T', `## ${title}`, body))
  const subject = subjectOf(document, document.sections)
  return {name: nameFor(subject, new Set(taken), ''), ...describeSubject(subject)}
}

test.each([
  ['4. Testing', 'testing'],
  ['2.1 🚀 Release Process (MANDATORY)', 'release-process'],
  ['Adding a New Provider', 'add-provider'],
  ['Running the end-to-end tests', 'run-end-to-end-tests'],
  ['Scheduling engine', 'scheduling-engine'],
  ['Billing overview', 'billing'],
  ['Review', 'review-guide'],
  ['Notes', 'payment-gateway-notes'],
  ['Migración de datos', 'migracion-de-datos'],
  ['Выпуск версии', 'vypusk-versii'],
  ['リリース手順', 'release-process'],
  ['数据库迁移', 'database-migration'],
  ['배포 절차', 'deploy-process']
])('"%s" is named %s', (title, name) => {
  expect(label(title, 'See `src/paymentGateway.ts`.').name).toBe(name)
})

test('a name that is taken gains a word, not a number', () => {
  expect(label('Testing', 'See `src/harness.ts`.', ['testing']).name).toBe('harness-testing')
})

test.each([
  [
    'Adding a provider',
    '1. Copy `src/providers/base.ts`.\n2. Register it.',
    'Explains how to add a provider, using src/providers/base.ts. Use when asked to add or create a provider.',
    'Adding a provider'
  ],
  [
    'Gen client',
    'Regenerates the typed client from the `schema`.',
    'Regenerates the typed client from the schema. Use when asked to regenerate the typed client from the schema.',
    'Gen client (regenerating the typed client from the schema)'
  ],
  [
    'Queue System',
    '### Retry Policy\n\nSee `src/queue/`.\n\n### Dead Letters\n\nText.',
    'Covers the queue system, including the retry policy and dead letters. Use when working on the queue system, or when a task involves src/queue/.',
    'Queue system (src/queue/)'
  ],
  [
    'Cache layer',
    'The cache layer stores rendered pages in `redis`.',
    'Covers the cache layer, which stores rendered pages in redis. Use when working on the cache layer.',
    'Cache layer'
  ],
  [
    'Gift cards',
    'A customer may ask anything. Check the balance for the customer.',
    expect.stringMatching(/^Gives the policy on gift cards.* Use when a customer /),
    'Gift cards'
  ],
  [
    'Proceso de publicación',
    '### Etiquetas\n\nUsar el comando con los datos.\n\n### Registro de cambios\n\nEs una lista.',
    'Explica el tema «Proceso de publicación»: Etiquetas y Registro de cambios. Se usa cuando la tarea trata de «Proceso de publicación».',
    'Proceso de publicación'
  ]
])('"%s" is described as what plus when', (title, body, description, trigger) => {
  expect(label(title, body)).toMatchObject({description, trigger})
})

test("the author's trigger phrases go in word for word", () => {
  expect(label('Shipping it', 'Run `make ship`. Triggers: "ship it", "let\'s go live".').description).toMatch(
    /says "ship it" or "let's go live"\.$/
  )
  expect(label('Cassettes', 'Use this when recording HTTP traffic for `pytest`.').description).toMatch(
    /Use when recording HTTP traffic for pytest\.$/
  )
})

test('any heading gives a valid name and description', () => {
  fc.assert(
    fc.property(fc.string({unit: 'grapheme'}), fc.string(), (title, body) => {
      const {name, description, trigger} = label(title.replace(/[\r\n]/g, ' '), body)
      expect([nameProblem(name), descriptionProblem(description)]).toEqual([undefined, undefined])
      expect(`${description} ${trigger}`).not.toMatch(/[<>\n]|---/)
    }),
    {seed: 1, numRuns: 500}
  )
})

test('however many skills have the same text, each gets a name', () => {
  const taken = []
  for (let at = 0; at < 30; at++) taken.push(label('☃', `${at % 3}`, taken).name)
  expect(new Set(taken).size).toBe(30)
})
