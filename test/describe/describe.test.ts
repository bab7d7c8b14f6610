import fc from 'fast-check'
import {expect, test} from 'vitest'
import {describeSkill} from '../../src/describe/describe.js'
import {nameFor} from '../../src/describe/name.js'
import {subjectsIn} from '../../src/describe/subject.js'
import {readDocument} from '../../src/document/document.js'
import {phrases} from '../../src/document/phrases.js'
import {judgeDocument} from '../../src/judge/judge.js'
import {shippedModels} from '../../src/judge/models.js'
import {descriptionProblem, nameProblem} from '../../src/runtimes/skill-spec.js'
import {markdown} from '../migrate/memory.js'

function label(title, body, taken = []) {
  const document = readDocument(markdown('# T', `## ${title}`, body))
  const judgement = judgeDocument(document, shippedModels)
  const subject = subjectsIn(document, judgement)(document.sections)
  const name = nameFor(subject, new Set(taken), '')
  return {name, ...describeSkill(subject, name, phrases[judgement.language ?? 'en'])}
}

test.each([
  ['4. Testing', 'testing'],
  ['2.1 🚀 Release Process (MANDATORY)', 'release-process'],
  ['Adding a New Provider', 'adding-provider'],
  ['Running the end-to-end tests', 'running-end-to-end-tests'],
  ['Scheduling engine', 'scheduling-engine'],
  ['Billing overview', 'billing'],
  ['Review', 'review-guide'],
  ['Notes', 'project-notes'],
  ['Migración de datos', 'migracion-de-datos'],
  ['Выпуск версии', 'vypusk-versii'],
  ['リリース手順', 'release-process'],
  ['数据库迁移', 'database-migration'],
  ['배포 절차', 'deploy-process']
])('"%s" is named %s', (title, name) => {
  expect(label(title, 'The **gateway** signs them. Each gateway has a key.').name).toBe(name)
})

test('a name that is taken gains a word, not a number', () => {
  expect(label('Testing', 'The **harness** starts them. Each harness has a port.', ['testing']).name).toBe(
    'harness-testing'
  )
})

test.each([
  [
    'Doing it the right way',
    '```sh\nmake\n```',
    'Covers “Doing it the right way”. Use when a task involves it.',
    'Doing it the right way'
  ],
  [
    'CLI behavior (tests/alias.rs)',
    '`tests/alias.rs`',
    expect.stringMatching(/^Covers “CLI behavior”\. /),
    'CLI behavior'
  ],
  [
    'Queue System',
    '### Retry Policy\n\n`a`\n\n### Dead Letters\n\n`b`',
    'Covers “Queue System”, including “Retry Policy” and “Dead Letters”. Use when a task involves it.',
    'Queue System (Retry Policy, Dead Letters)'
  ],
  [
    'Proceso de publicación',
    '### Etiquetas\n\nUsar el comando con los datos.\n\n### Registro de cambios\n\nEs una lista.',
    expect.stringMatching(/^\S.*«Proceso de publicación».*«Etiquetas» y «Registro de cambios»\. /),
    expect.stringMatching(/^Proceso de publicación \(Etiquetas, Registro de cambios/)
  ]
])('"%s" is quoted, not conjugated', (title, body, description, trigger) => {
  expect(label(title, body)).toMatchObject({description, trigger})
})

test("the author's own words on when go in as they are", () => {
  expect(label('Cassettes', 'Use this when recording HTTP traffic for `pytest`.').description).toMatch(
    /Use when recording HTTP traffic for pytest\.$/
  )
})

test('a term is no word of grammar', () => {
  const {trigger} = label('Storage', 'Under the **ledger** you MUST keep this. Under each ledger this MUST hold.')
  expect(trigger).toMatch(/^Storage \(ledger/)
  expect(trigger).not.toMatch(/under|must|this/i)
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
