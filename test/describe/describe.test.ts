import fc from 'fast-check'
import {expect, test} from 'vitest'
import {describeSkill} from '../../src/describe/describe.js'
import {chooseName} from '../../src/describe/name.js'
import {findSubject} from '../../src/describe/subject.js'
import {readDocument} from '../../src/document/document.js'
import {detectLanguage} from '../../src/document/language.js'
import {phrases} from '../../src/document/phrases.js'
import {findDescriptionProblem, findNameProblem} from '../../src/runtimes/skill-spec.js'
import {markdown} from '../migrate/memory.js'

function label(title, body, taken = [], files = []) {
  const document = readDocument(markdown('# T', `## ${title}`, body))
  const subject = findSubject(document, document.sections, files)
  const name = chooseName(subject, new Set(taken), '')
  return {name, ...describeSkill(subject, name, phrases[detectLanguage(document) ?? 'en'])}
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

test('a heading that has no Latin spelling is named by the code in its text', () => {
  expect(label('イベント移譲', '`onSelect` と `onClose` と `onOpen` と `onSelect` を渡す。').name).toBe('onselect')
})

test('a name that is taken gains a word, not a number', () => {
  expect(label('Testing', '### Harness\n\nIt starts them.', ['testing']).name).toBe('testing-guide')
})

test('a vague heading takes its name from the subject above it', () => {
  const document = readDocument(
    markdown('# T', '## Database migrations', '### Standard workflow', '1. Run it.', '### Naming', 'Use dates.')
  )
  expect(chooseName(findSubject(document, [document.sections[1]], []), new Set(), '')).toBe('database-migrations')
})

test.each([
  [
    'Adding a feature flag',
    '1. Name it.\n2. Read it.',
    'Gives the steps for adding a feature flag. Use when adding a feature flag.',
    'Adding a feature flag'
  ],
  [
    'Queue System Architecture',
    '### Retry Policy\n\nIt calls `a` or `b` in Python.\n\n### Dead Letters in Python\n\n`c`',
    'Explains the queue system architecture: retry policy and dead letters in Python. Use when working on the queue system.',
    'Queue System Architecture (retry policy, dead letters in Python)'
  ],
  [
    'Webhooks',
    'The worker signs each event and retries it for a day. Page Down shows the link.',
    'Explains webhooks. The worker signs each event and retries it for a day. Use when working with webhooks.',
    'Webhooks'
  ],
  [
    'Database Schema',
    '| Table | Holds |\n|---|---|\n| `users` | People |\n| `orders` | Sales |\n| `refunds` | Returns |',
    'Explains the database schema: users, orders and refunds. Use when working on the database schema.',
    'Database Schema (`users`, `orders`, `refunds`)'
  ],
  [
    'When Adding Routes',
    '- List it.',
    'Says what to do when adding routes. Use when adding routes.',
    'When Adding Routes'
  ],
  [
    'Plugins',
    '### Hooks\n\nA hook.\n\n### Creating a Plugin\n\nA plugin.',
    'Explains plugins: hooks and creating a plugin. Use when working with plugins, or creating a plugin.',
    'Plugins (also when creating a plugin)'
  ],
  [
    'Why Is the Cache Cold',
    '- It is.',
    'Covers “Why Is the Cache Cold”. Use when working with “Why Is the Cache Cold”.',
    'Why Is the Cache Cold'
  ],
  [
    'Common Issues and Troubleshooting',
    '- `a`',
    'Helps to find and fix faults. Use when debugging an error or unexpected behavior.',
    'Common Issues and Troubleshooting (when debugging an error or unexpected behavior)'
  ],
  [
    'Authentication Testing',
    '```sh\nmake login-test USER=alice\n```',
    'Gives the commands for authentication testing. Use when working with authentication testing.',
    'Authentication Testing'
  ],
  [
    'Demo Commands',
    '```sh\nmake demo\n```',
    'Lists the demo commands. Use when working with demo commands.',
    'Demo Commands'
  ],
  [
    'Key Documentation',
    '- `a`',
    'Explains key documentation. Use when working with key documentation.',
    'Key Documentation'
  ],
  [
    'Proceso de publicación',
    '### Etiquetas\n\nUsar el comando con los datos.\n\n### Registro de cambios\n\nEs una lista.',
    expect.stringMatching(/^\S.*«Proceso de publicación».*«Etiquetas» y «Registro de cambios»\. /),
    'Proceso de publicación'
  ]
])('"%s" says what and when, in words of the text', (title, body, description, trigger) => {
  expect(label(title, body)).toMatchObject({description, trigger})
})

test('the files that a text names are one more occasion', () => {
  expect(label('Billing', '- `a`', [], ['src/billing/']).description).toMatch(/, or when changing src\/billing\/\.$/)
})

test('a heading that joins two things keeps both', () => {
  expect(label('Caching and Best Practices', '- It is.').description).toMatch(/with caching and best practices\.$/)
})

test("the author's own words on when go in as they are", () => {
  expect(label('Cassettes', 'Use this when recording HTTP traffic for `pytest`.').description).toMatch(
    /Use when recording HTTP traffic for pytest\.$/
  )
})

test('any heading gives a valid name and description', () => {
  fc.assert(
    fc.property(fc.string({unit: 'grapheme'}), fc.string(), (title, body) => {
      const {name, description, trigger} = label(title.replace(/[\r\n]/g, ' '), body)
      expect([findNameProblem(name), findDescriptionProblem(description)]).toEqual([undefined, undefined])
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
