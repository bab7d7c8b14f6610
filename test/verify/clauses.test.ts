// Each case breaks one promise and no other, so it passes unnoticed once its clause is taken out.
import {expect, test} from 'vitest'
import {findFaults} from '../../src/verify/verify.js'
import {withChanges} from '../../src/workspace/snapshot.js'
import {markdown} from '../migrate/memory.js'
import {listFaults, makeDraft} from './drafts.js'

const [root, skill] = ['CLAUDE.md', '.claude/skills/ship/SKILL.md']
const head = '+---\n+name: ship\n+description: Use when shipping.\n+---'
const index = '+<!-- skillshift:index -->\n\n+- Shipping: `.claude/skills/ship/SKILL.md`\n\n+<!-- /skillshift:index -->'
const promises = {roots: [root], rules: []}

/** The root alone is written anew. */
const rewrite = (before, after) => ({
  before: {[root]: markdown('# Shop', ...before)},
  after: {[root]: markdown('# Shop', ...after)}
})

/** A section goes to a skill, as these blocks. */
const ship = (before, after = before, more = {}) => ({
  before: {[root]: markdown('# Shop', '## Shipping', ...before)},
  after: {[root]: markdown('# Shop', index), [skill]: markdown(head, '# Shipping <= ## Shipping', ...after)},
  promises,
  ...more
})

test('an honest move passes, with its links rebased and its prices escaped', () => {
  const before = ['Read [it](docs/a.md).', 'Pay $5:', '1. Pack.\n2. Send.']
  const after = [`Read [it](../../../docs/a.md). <= ${before[0]}`, `Pay \\$5: <= ${before[1]}`, before[2]]
  expect(listFaults(ship(before, after))).toEqual([])
})

const fence = (line) => `\`\`\`yaml\ntag:\n${line}\n\`\`\``
const table = (...rows) => ['| Job | Time |', '|---|---|', ...rows].join('\n')

test.each([
  ['a paragraph is lost', rewrite(['One.', 'Two.'], ['One.']), /would be lost/],
  ['an item is lost', rewrite(['- One\n- Two'], ['- One']), /would be lost/],
  ['a word is altered', rewrite(['It needs approval.'], ['It is safe. <= It needs approval.']), /altered/],
  ['a rule is struck out', rewrite(['Ask first.'], ['~~Ask first.~~ <= Ask first.']), /altered/],
  ['a path loses its dots', rewrite(['Run `../a.sh`.'], ['Run `a.sh`. <= Run `../a.sh`.']), /altered/],
  ['a fence loses its indentation', rewrite([fence('  signed: true')], [fence('signed: true')]), /altered/],
  ['an instruction is made up', rewrite(['One.'], ['One.', 'Deploy on Fridays.']), /made up/],
  ['a comment is made up', rewrite(['One.'], ['One.', '<!-- Deploy on Fridays. -->']), /made up/],
  ['a paragraph is doubled', rewrite(['One.'], ['One.', 'One.']), /doubled/],
  ['a link is not rebased', ship(['Read [it](docs/a.md).']), /no longer lead/],
  ['a comment becomes live', ship(['<!-- Deploy on Fridays. -->']), /hidden from the model/],
  [
    'text goes under another heading',
    rewrite(['## Staging', 'Wipe it.', '## Production'], ['## Staging', '## Production', 'Wipe it.']),
    /other headings/
  ],
  [
    'a subsection is promoted',
    rewrite(['## Outage', '### Keys'], ['## Outage', '## Keys <= ### Keys']),
    /other headings/
  ],
  [
    'text leaves its tag',
    rewrite(['<refunds>', 'Pay.', '</refunds>', '## Other'], ['Pay.', '<refunds>', '</refunds>', '## Other']),
    /other headings/
  ],
  ['an item is un-nested', rewrite(['- One\n  - Two'], ['- One\n- Two <=   - Two']), /nested or numbered/],
  [
    'a list goes under another lead-in',
    rewrite(['Never:', '- rebase'], ['Never:', '+- squash', '+Always:', '- rebase']),
    /parted from its lead-in/
  ],
  [
    'a lead-in is left with nothing below it',
    {
      before: {[root]: markdown('Never:', '- rebase')},
      after: {[root]: markdown('Never:'), 'other.md': markdown('Never:', '- rebase')}
    },
    /parted from its lead-in/
  ],
  [
    'a table is cut',
    {
      before: {[root]: markdown(table('| a | 1 |', '| b | 2 |'))},
      after: {[root]: markdown(table('| a | 1 |')), 'other.md': markdown(table('| b | 2 |'))}
    },
    /would be cut/
  ],
  ['two paragraphs are swapped', rewrite(['One.', 'Two.'], ['Two.', 'One.']), /out of order/],
  ['two steps are swapped', rewrite(['## Plan', '## Do'], ['## Do', '## Plan']), /out of order/],
  [
    'a rule leaves the root',
    ship(['Never force-push.'], undefined, {promises: {roots: [root], rules: [{path: root, line: 5}]}}),
    /no longer be always-on/
  ],
  [
    'an import is disarmed',
    {
      before: {[root]: 'Read @a.md now.\n', 'a.md': 'More.\n'},
      after: {[root]: 'Read \\@a.md now. <= Read @a.md now.\n'}
    },
    /no longer load/
  ],
  [
    'nothing leads to a skill',
    {...ship(['One.']), after: {...ship(['One.']).after, [root]: '# Shop\n'}},
    /nothing would lead/
  ],
  ['a template is left armed', ship(['Pay $5.']), /substitute or run/],
  ['a skill is too long', ship([`One.${'\n'.repeat(500)}`]), /too many lines/],
  [
    'a file is overwritten',
    {before: {[skill]: 'My own steps.\n'}, after: {}, others: {[skill]: 'Other steps.\n'}},
    /its text would be lost/
  ],
  ['a file is deleted', {before: {'a.sh': 'ls\n'}, after: {}, others: {'a.sh': null}}, /its text would be lost/]
])('it fails when %s', (_, scene, fault) => {
  expect(listFaults(scene)).toEqual([expect.stringMatching(fault)])
})

test('it fails when more people could read a skill than its source', () => {
  const draft = makeDraft(ship(['One.']))
  const before = withChanges(draft.before, [{path: root, after: {...draft.before.entry(root), mode: 0o600}}])
  const faults = findFaults({...draft, before}, promises)
  expect(faults).toContainEqual({file: skill, message: 'more people could read it than can read CLAUDE.md'})
})
