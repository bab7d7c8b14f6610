import {expect, test} from 'vitest'
import {readDocument} from '../../src/document/document.js'
import {isPlainHazard} from '../../src/judge/floor.js'
import {shippedModels} from '../../src/judge/models.js'
import {rateStatements} from '../../src/judge/rules.js'
import {markdown, migrated, moving, notesOf} from '../migrate/memory.js'

const rulesIn = (text) =>
  rateStatements(readDocument(markdown('# T', '## Shipping', text)), shippedModels)
    .filter(({isRule}) => isRule)
    .map((rule) => rule.text)

test.each([
  'Changes to the payment module need written approval from a maintainer first.',
  'Do not edit the files in `build/types` by hand; they are generated.',
  'Ask the user before you delete a branch.',
  'Always run the linter before you commit.',
  'Nunca subas credenciales al repositorio.',
  '本番環境のデータベースを直接変更してはいけません。'
])('the models take %j for a rule', (text) => {
  expect(rulesIn(`- ${text}`)).toHaveLength(1)
})

test.each([
  'The scheduler reads the queue every ten seconds.',
  'Copy `providers/base.ts` and rename the class.',
  'The parser does not support nested tables yet.',
  'Parcels to the islands take two days longer.'
])('and not %j', (text) => {
  expect(rulesIn(`- ${text}`)).toEqual([])
})

test('a rule in a fence is read too', () => {
  expect(rulesIn('```sh\n# Never force-push to main\ngit push\n```')).toEqual(['# Never force-push to main'])
})

test.each([
  ['Never force-push.', '', true],
  ['Don’t commit API keys.', '', true],
  ['Pushing straight to `main` is forbidden.', '', true],
  ['Run `git reset --hard`', 'Never:', true],
  ['Run `git reset --hard` to start again.', '', false],
  ['Never mind the warning about tabs.', '', false]
])('the floor takes %j below %j for a hazard: %s', (text, lead, expected) => {
  expect(isPlainHazard(text, lead)).toBe(expected)
})

test.each([
  'Nunca hagas force push a main.',
  'Nunca faça commit de credenciais.',
  'Ne supprimez jamais la base de production.',
  'Niemals Passwörter committen.',
  'Никогда не пушьте в main.',
  'main ブランチに直接プッシュしないでください。',
  '严禁提交密钥。',
  '강제 푸시 금지.'
])('the floor knows %j', (text) => {
  expect(isPlainHazard(text, '')).toBe(true)
})

test('it says so where the models do not know the language', () => {
  const text = markdown(
    '# T',
    moving('Rilascio', 'Il numero di versione è quello della libreria che gli utenti vedono.')
  )
  expect(notesOf(migrated({'CLAUDE.md': text}))).toContainEqual(expect.stringContaining('language'))
})
