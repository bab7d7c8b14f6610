// For each reason to drop text: a case in which it is true, and cases in which it is only claimed.
import {describe, expect, test} from 'vitest'
import {markdown} from '../migrate/memory.js'
import {listFaults} from './drafts.js'

const root = 'CLAUDE.md'

/** Some lines leave the root, and others take their place. */
const remove = (dropped, {added = [], before = {}, ...more} = {}) => ({
  before: {[root]: markdown('Kept.', ...dropped), ...before},
  after: {[root]: markdown('Kept.', ...added)},
  dropped: dropped.join('\n').split('\n'),
  ...more
})

/** A file goes, since another is said to have its text. */
const merge = (ours, theirs) => ({
  before: {'AGENTS.md': markdown(...ours), 'GEMINI.md': markdown(...theirs)},
  after: {'AGENTS.md': markdown(...ours), 'GEMINI.md': null},
  dropped: theirs
})

const [style, git] = [['## Style', 'Use tabs.'], ['## Git']]
const program = '```bash\n#!/bin/bash\nls\n```'
const withHead = {before: {'a.mdc': markdown('---\nalwaysApply: true\n---', 'Kept.')}, dropped: ['---']}

const reasons = {
  repeat: [
    merge([...style, ...git], style),
    ['there is no twin', merge(style, [...style, 'Use rem.'])],
    ['its twin has other headings', merge([...style, ...git], [...git, 'Use tabs.'])],
    ['its twin has another lead-in', merge(['Never:', '- squash', 'Always:', '- rebase'], ['Never:', '- rebase'])],
    ['its twins are in another order', merge(['Stop it.', 'Wipe it.'], ['Wipe it.', 'Stop it.'])],
    ['its twin links elsewhere', merge(['Read [it](new.md).'], ['Read [it](old.md).'])]
  ],
  branch: [
    remove(['Old.'], {base: markdown('Kept.', 'Old.')}),
    ['the base never had it', remove(['New.'], {base: markdown('Kept.')})]
  ],
  generated: [
    remove(['Shipping: read `.claude/skills/ship/SKILL.md` first.']),
    ['the author wrote it', remove(['Ask Kim first.'])]
  ],
  link: [
    remove(['AGENTS.md'], {before: {'AGENTS.md': 'More.\n'}}),
    ['it has words of its own', remove(['Never edit AGENTS.md'], {before: {'AGENTS.md': 'More.\n'}})],
    ['it names no file', remove(['Never.'])]
  ],
  'file-head': [
    {...withHead, after: {'a.mdc': null, [root]: 'Kept.\n'}},
    ['its file stays', {...withHead, after: {'a.mdc': 'Kept.\n'}}],
    ['it is prose', {before: {'a.mdc': 'Ask first.\n'}, after: {'a.mdc': null}, dropped: ['Ask first.']}]
  ],
  respelled: [
    remove(['Ask Kim first.'], {added: ['+*Ask Kim first.*']}),
    ['a word is missing', remove(['Never ask Kim.'], {added: ['+Ask Kim.']})]
  ],
  script: [
    remove([program], {others: {'a.sh': '#!/bin/bash\nls\n'}}),
    ['the script differs', remove([program], {others: {'a.sh': '#!/bin/bash\nls -a\n'}})]
  ],
  tidy: [remove(['The tree has a src folder.']), ['it is a guardrail', remove(['Never commit secrets.'])]]
}

describe.each(Object.entries(reasons))('a drop as "%s"', (reason, [honest, ...lies]) => {
  const judge = (scene) => listFaults({...scene, drops: {[reason]: scene.dropped}})

  test('passes where that is true', () => {
    expect(judge(honest)).toEqual([])
  })

  test.each(lies)('fails where %s', (_, scene) => {
    expect(judge(scene)).toEqual([`this text would be dropped as "${reason}", which it is not`])
  })
})
