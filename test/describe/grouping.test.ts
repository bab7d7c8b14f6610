import {expect, test} from 'vitest'
import {markdown, migrated} from '../migrate/memory.js'

const parts = ['parser', 'printer', 'scanner', 'loader', 'cache', 'router', 'queue', 'mailer', 'importer', 'exporter']
const listFaults = (log) =>
  parts
    .map((part) => `- The ${part} times out: its ${log} shows the slow query, and a restart of the ${part} clears it.`)
    .join('\n')
const opening = ['# Shop', 'A web shop.']
const listSkills = (...blocks) => migrated({'CLAUDE.md': markdown(...opening, ...blocks)}).report.skills

test('sections that the same occasion calls for become one skill', () => {
  const skills = listSkills(
    '## Style',
    'Use tabs.',
    '## Reference',
    listFaults('page'),
    '## Troubleshooting',
    listFaults('log'),
    '## Known issues',
    listFaults('trace')
  )
  expect(skills.map(({name, trigger}) => [name, trigger])).toEqual([
    ['troubleshooting', 'Debugging an error or unexpected behavior']
  ])
})

test.each([
  ['See Troubleshooting.', 1],
  ['See Troubleshooting below.', 0]
])('with "%s" in the root, %i sections move, since a link cannot mend "below"', (words, count) => {
  expect(listSkills(words, '## Style', `Use tabs. ${words}`, '## Troubleshooting', listFaults('log'))).toHaveLength(
    count
  )
})
