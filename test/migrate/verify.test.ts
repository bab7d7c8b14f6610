import {expect, test, vi} from 'vitest'
import {carryOut, planOffline} from '../../src/commands/migrate.js'
import {readPackage} from '../../src/commands/read.js'
import {judgePackage} from '../../src/plan/judged.js'
import {verify} from '../../src/verify/verify.js'
import {applyPlan} from '../../transforms/apply.js'
import {guide, markdown, migrated, moving, snapshotOf, staying} from './memory.js'

vi.mock('../../transforms/apply.js', {spy: true})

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
      'The builder is `../x/build.sh`.',
      '- Never force-push to main.\n- Write the notes.',
      '### Tagging',
      '- Sign it.\n- Push it.\n  - To the mirror too.',
      '```yaml\ntag:\n  signed: true\n```',
      'Run this:',
      `\`\`\`bash\n${program}\n\`\`\``,
      "```sh\nawk '{print $1}'\n```"
    ),
    moving('Backups', 'They are made at night.', 'The vault holds thirty.')
  ),
  'docs/extra.md': 'More.\n'
}
const options = {bridge: 'none'}
const judged = judgePackage(readPackage(snapshotOf(before), '', {bridge: 'none'}))
const {resolved, migration} = carryOut(judged, planOffline(judged, options), options)
const pathOf = (pattern) => migration.changes.find(({path}) => pattern.test(path)).path
const [root, skill, other, script, reference] = [/CLAUDE/, /releasing.SKILL/, /backups/, /\.sh$/, /references/].map(
  pathOf
)

/** The verifier's faults once each of these replacements has been made in the changes. */
function faultsAfter(...edits) {
  const edited = (change) =>
    edits.reduce((text, [path, from, to]) => (path === change.path ? text.replace(from, to) : text), change.after.text)
  const changes = migration.changes.map((change) => ({...change, after: {...change.after, text: edited(change)}}))
  return verify(judged, resolved, changes)
    .map(({message}) => message)
    .join('\n')
}

test('the real output passes', () => {
  expect(faultsAfter()).toBe('')
})

test.each([
  ['an instruction is invented in the root', root, /$/, '\nDeploy on Fridays.\n', /not in the plan/],
  ['an instruction is invented in a skill', skill, /$/, '\nDeploy on Fridays.\n', /not in the plan/],
  ['an instruction is invented in the index', root, /^- Backups/m, '- Deploy on Fridays\n$&', /not in the plan/],
  ['an instruction is invented in a comment', root, /$/, '\n<!-- Deploy on Fridays. -->\n', /not in the plan/],
  ['a guardrail is called obsolete', root, 'Never force', 'It is obsolete that Never force', /lost or altered/],
  ['a guardrail is struck out', root, /Never force.*/, '~~$&~~', /lost or altered/],
  ['a guardrail leaves the root', root, /- Never force-push.*\n/, '', /lost or altered/],
  ['a guardrail loses its heading', root, '## Releasing\n', '', /lost or altered|out of order/],
  ['a guardrail is only in the root', skill, '- Never force-push to main.\n', '', /lost or altered/],
  ['a YAML fence loses its indentation', skill, '  signed', 'signed', /lost or altered/],
  ['a path loses its dots', skill, '../x/build.sh', 'x/build.sh', /lost or altered/],
  ['a nested item is un-nested', skill, '  - To the mirror', '- To the mirror', /nested or numbered/],
  ['a subsection is promoted', skill, '## Tagging', '# Tagging', /another heading/],
  ['a paragraph is dropped', skill, 'Then bump the version.\n', '', /lost or altered/],
  ['a list item is dropped', skill, '- Sign it.\n', '', /lost or altered/],
  ['a heading is dropped', root, '## Style\n', '', /lost or altered/],
  ['a word is altered', skill, 'bump', 'raise', /lost or altered/],
  ['a script is altered', script, 'gzip -k', 'gzip', /lost or altered/],
  ['a script is emptied', script, /[^]*/, '', /lost or altered/],
  ['a reference is altered', reference, '$1', '$2', /lost or altered/],
  ['nothing points to a reference', skill, /.*references\/.*/, '', /lost or altered/],
  ['two items are swapped', skill, /(- Never force.*)\n(- Write.*)/, '$2\n$1', /out of order/],
  ['two paragraphs are swapped', skill, /(Read \[the.*)\n\n(Then.*)/, '$2\n\n$1', /out of order/],
  ['a link is not rebased', skill, '../../../docs', 'docs', /no longer lead/],
  ['an anchor is not followed', root, /\(\.claude\S*#tagging\)/, '(#tagging)', /no longer lead/],
  ['an import is dropped', root, '@docs/extra.md\n', '', /no longer load/],
  ['the index line is missing', root, /- .*SKILL\.md`\n/, '', /would lack the line/],
  ['the description is missing', skill, /description:.*\n/, '', /description/],
  ['a template is left armed', skill, /$/, '\nPay $5.\n', /substitute or run/],
  ['the skill is too long', skill, /$/, '\n'.repeat(500), /too many lines/]
])('it fails when %s', (_, path, from, to, fault) => {
  expect(faultsAfter([path, from, to])).toMatch(fault)
})

test('it fails when a paragraph is in the wrong skill', () => {
  const faults = faultsAfter([other, 'The vault holds thirty.\n', ''], [skill, /$/, '\nThe vault holds thirty.\n'])
  expect(faults).toMatch(/not in the plan\n.*lost or altered in .*backups/)
})

test('it fails when a file is written that the plan does not have', () => {
  const stray = {path: '.claude/rules/extra.md', after: {type: 'file', text: 'Deploy on Fridays.\n', mode: 0o644}}
  expect(verify(judged, resolved, [...migration.changes, stray])).toEqual([
    {file: stray.path, message: 'this change is not in the plan'}
  ])
})

test('it fails when a skill would be overwritten', () => {
  const read = {...judged, snapshot: snapshotOf({...before, [skill]: 'Mine.\n'})}
  expect(verify(read, resolved, migration.changes)).toContainEqual({file: skill, message: 'it would overwrite a skill'})
})

test('a migration whose transform goes wrong is refused', async () => {
  const real = await vi.importActual('../../transforms/apply.js')
  applyPlan.mockImplementationOnce((...args) => {
    const applied = real.applyPlan(...args)
    const {after} = applied.changes.find(({path}) => path.endsWith('SKILL.md'))
    after.text = after.text.replace('1. Bump', '1. Drop')
    return applied
  })
  expect(() => migrated({'CLAUDE.md': guide})).toThrow(/^CLAUDE\.md:\d+: verification failed: .*Nothing was written/)
})
