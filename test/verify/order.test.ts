// A run that is killed after any of its writes must leave all text in some file.
import {expect, test} from 'vitest'
import {prepareRestoration} from '../../src/commands/restore.js'
import {joinVerified, verify} from '../../src/verify/verify.js'
import {guide, markdown, migrated, snapshotOf, written} from '../migrate/memory.js'
import {makeDraft} from './drafts.js'

function expectTextAtEachStep(files, changes, texts) {
  expect(changes.length).toBeGreaterThan(1)
  for (const at of changes.keys()) {
    const all = Object.values(written(files, changes.slice(0, at + 1))).join('\n')
    for (const text of texts) expect(all, `after ${changes[at].path}`).toContain(text)
  }
}

const before = {'a.md': markdown('One.', 'Two.'), 'b.md': markdown('Three.')}

test('a file that gives text is written after the one that gets it', () => {
  const {changes} = verify(makeDraft({before, after: {'a.md': 'One.\n', 'b.md': markdown('Three.', 'Two.')}}), '')
  expect(changes.map(({path}) => path)).toEqual(['b.md', 'a.md'])
})

test('new files come before those that may point to them, and deletions last', () => {
  const after = {'b.md': null, 'a.md': before['a.md'].replace('Two.', 'Two.\n\n+See c.sh.')}
  const draft = makeDraft({before: {...before, 'b.md': ''}, after, others: {'c.sh': 'ls\n'}})
  expect(verify(draft, '').changes.map(({path}) => path)).toEqual(['c.sh', 'a.md', 'b.md'])
})

test('the order also holds across the runs of a batch', () => {
  const change = (path) => ({path, before: {type: 'file', text: 'old'}, after: {type: 'file', text: 'new'}})
  const runs = [
    {changes: [change('a.md')], flows: []},
    {changes: [change('b.md'), change('a.md')], flows: [{from: 'a.md', to: 'b.md'}]}
  ]
  expect(joinVerified(runs).changes.map(({path}) => path)).toEqual(['b.md', 'a.md'])
})

test('in a migration that merges, bridges and splits', () => {
  const files = {'CLAUDE.md': guide, 'AGENTS.md': 'Use cents.\n', 'GEMINI.md': '## Tone\n\nBe brief.\n'}
  const {changes} = migrated(files, {unify: true, bridge: 'import'})
  expectTextAtEachStep(files, changes, ['Use tabs.', 'Push the tag.', 'Use cents.', 'Be brief.'])
})

test('in a restore', () => {
  const {files} = migrated({'CLAUDE.md': guide})
  const {changes} = prepareRestoration({project: {target: ''}, snapshot: snapshotOf(files)}, 'releasing', {})
  expectTextAtEachStep(files, changes, ['Use tabs.', 'Push the tag.'])
})
