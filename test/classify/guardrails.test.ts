import {expect, test} from 'vitest'
import {findGuardrails} from '../../src/classify/guardrails.js'
import {readDocument} from '../../src/document/document.js'
import {markdown, migrated, moving, notesOf, skillBody} from '../migrate/memory.js'
import {fixture} from '../support/project.js'

const labelled = JSON.parse(fixture('guardrails.json'))
const isFound = ({heading, text}) => findGuardrails(readDocument(markdown('# T', `## ${heading}`, text))).length > 0

test('finds every labelled rule that any task can break', () => {
  expect(labelled.global.filter((rule) => !isFound(rule))).toEqual([])
})

test('finds none that binds only inside its procedure, or only describes', () => {
  expect(labelled.local.filter(isFound)).toEqual([])
})

/** The items that moving one section leaves in the root. */
function lifted(title, ...blocks) {
  const {files} = migrated({'CLAUDE.md': markdown('# T', moving(title, ...blocks))})
  return /guardrails -->\n\n.*\n\n([^]*?)\n\n<!--/.exec(files['AGENTS.md'])?.[1] ?? ''
}

test.each([
  [
    'its remedy',
    ['Tag the build. Never force-push to `main`. Open a pull request instead. Then announce it.'],
    '- Never force-push to `main`. Open a pull request instead. (see `shipping`)'
  ],
  [
    'what it refers to',
    ['Build it. The files in `gen/` are generated. Do not edit them.'],
    '- The files in `gen/` are generated. Do not edit them. (see `shipping`)'
  ],
  ['its lead-in', ['Never:', '- Commit secrets\n- Forget the date'], '- Never (see `shipping`):\n  - Commit secrets'],
  [
    'its exceptions',
    ['1. Never run `git reset --hard`\n   - Allowed in a scratch clone\n2. Tag it'],
    '- Never run `git reset --hard` (see `shipping`)\n  - Allowed in a scratch clone'
  ],
  ['nothing from a fence', ['```sh\n# Never force-push to main\ngit push\n```'], ''],
  [
    'a duty',
    ['Tag the build. Always sync the tracker before you finish the session.'],
    '- Always sync the tracker before you finish the session. (see `shipping`)'
  ],
  [
    'a convention',
    ['Never hard-code UI strings.', '```js\nlabel(t("save"))\n```'],
    '- Never hard-code UI strings. (see `shipping`)'
  ]
])('a lift takes %s', (_, blocks, expected) => {
  expect(lifted('Shipping', ...blocks)).toBe(expected)
})

test('a lifted rule is repeated in its skill, and one that stays anyway is not lifted', () => {
  const rule = 'Never force-push to `main`.'
  const result = migrated({'CLAUDE.md': markdown('# T', rule, moving('Shipping', `Tag the build. ${rule}`))})
  expect(result.report.lifted).toEqual([])
  expect(skillBody(result)).toContain(rule)
})

test('says so where it has no words for the language', () => {
  const text = markdown(
    '# T',
    moving('Rilascio', 'Il numero di versione è quello della libreria che gli utenti vedono.')
  )
  expect(notesOf(migrated({'CLAUDE.md': text}))).toContainEqual(
    expect.stringContaining('Guardrails cannot be recognised')
  )
})

test('a duty that introduces a list is lifted with its items', () => {
  expect(lifted('Shipping', 'After making any code changes, you must:', '1. Format.\n2. Lint.')).toBe(
    '- After making any code changes, you must (see `shipping`):\n  - Format.\n  - Lint.'
  )
})

test('a rule with no subject of its own is lifted below its heading', () => {
  expect(lifted('Pull requests', 'Never open without explicit user approval.')).toBe(
    '- Pull requests (see `pull-requests`):\n  - Never open without explicit user approval.'
  )
})

test('the step around a rule stays behind', () => {
  const step = '1. Tag the commit with `git tag`. Never force-push to main. Announce it.'
  expect(lifted('Shipping', step)).toBe('- Never force-push to main. (see `shipping`)')
})
