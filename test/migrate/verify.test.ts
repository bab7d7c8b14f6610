import {expect, test} from 'vitest'
import {verify} from '../../src/verify/verify.js'
import {markdown, migrated, moving, onlySkill, snapshotOf, staying} from './memory.js'

const program = '#!/bin/bash\nset -e\nfor f in dist/*.js; do\n  gzip -k "$f"\ndone\nls dist'
const before = {
  'CLAUDE.md': markdown(
    '# Shop',
    '@docs/extra.md',
    staying('Style', 'Use tabs, as in [tagging](#tagging).'),
    moving(
      'Releasing',
      'Read [the guide](docs/guide.md).',
      'Then bump the version.',
      'Never force-push to main.',
      '### Tagging',
      '- Sign it.\n- Push it.',
      'Run this:',
      `\`\`\`bash\n${program}\n\`\`\``,
      "```sh\nawk '{print $1}'\n```"
    )
  ),
  'docs/extra.md': 'More.\n'
}
const result = migrated(before, {bridge: 'none'})
const pathOf = (pattern) => Object.keys(result.files).find((path) => pattern.test(path))
const [root, skill, script, reference] = ['CLAUDE.md', onlySkill(result), pathOf(/\.sh$/), pathOf(/references/)]

function faultsAfter(edits, {waivers = [], had = {}} = {}) {
  const claim = {folder: '', entries: [root], changed: result.changes.map(({path}) => path), waivers}
  const notes = verify(snapshotOf({...before, ...had}), snapshotOf({...result.files, ...edits}), claim)
  return notes.map(({message}) => message).join('\n')
}

const replaced = (path, from, to) => ({[path]: result.files[path].replace(from, to)})

test('the real output passes', () => {
  expect(faultsAfter({})).toBe('')
})

test.each([
  ['a paragraph is dropped', skill, 'Then bump the version.\n', '', /lost or altered/],
  ['a list item is dropped', skill, '- Sign it.\n', '', /lost or altered/],
  ['a heading is dropped', root, '## Style\n', '', /lost or altered/],
  ['a word is altered', skill, 'bump', 'raise', /lost or altered/],
  ['a script is altered', script, 'gzip -k', 'gzip', /lost or altered/],
  ['a reference is altered', reference, '$1', '$2', /lost or altered/],
  ['nothing points to a reference', skill, /.*references\/.*/, '', /lost or altered/],
  ['a rule is only in the root', skill, 'Never force-push to main.\n', '', /lost or altered/],
  ['two items are swapped', skill, '- Sign it.\n- Push it.', '- Push it.\n- Sign it.', /out of order/],
  ['two paragraphs are swapped', skill, /(Read \[the.*)\n\n(Then.*)/, '$2\n\n$1', /out of order/],
  ['two sections are swapped', skill, /(# Rel[^]*)(## Tagging[^]*)/, '$2\n$1', /out of order/],
  ['a link is not rebased', skill, '../../../docs', 'docs', /no longer lead/],
  ['an anchor is not followed', root, /\(\.claude\S*#tagging\)/, '(#tagging)', /no longer lead/],
  ['an import is dropped', root, '@docs/extra.md\n', '', /no longer load/],
  ['a guardrail is not lifted', root, /- Never force-push.*\n/, '', /no longer be always-on/],
  ['the index line is missing', root, /- .*SKILL\.md`\n/, '', /no index line/],
  ['the description is missing', skill, /description:.*\n/, '', /description/],
  ['a template is left armed', skill, /$/, '\nPay $5.\n', /substitute or run/],
  ['the skill is too long', skill, /$/, '\n'.repeat(500), /too many lines/]
])('it fails when %s', (_, path, from, to, fault) => {
  expect(faultsAfter(replaced(path, from, to))).toMatch(fault)
})

test('only a waiver of that rule lets a guardrail go', () => {
  const edits = replaced(root, /- Never force-push.*\n/, '')
  expect(faultsAfter(edits, {waivers: ['Never force-push to main.']})).toBe('')
  expect(faultsAfter(edits, {waivers: ['Never commit secrets.']})).toMatch(/no longer be always-on/)
})

test('it fails when a skill would be overwritten', () => {
  expect(faultsAfter({}, {had: {[skill]: 'Mine.\n'}})).toMatch(/overwrite a skill/)
})
