import {expect, test} from 'vitest'
import {markdown, migrated} from './memory.js'

const parts = ['parser', 'printer', 'scanner', 'loader', 'cache', 'router', 'queue', 'mailer', 'importer', 'exporter']
const listFaults = (log) =>
  parts
    .map((part) => `- The ${part} times out: its ${log} shows the slow query, and a restart of the ${part} clears it.`)
    .join('\n')
const opening = ['# Shop', 'A web shop.']
const keptText = ['## Style', 'Use tabs.', '## Reference', listFaults('page')]
const listSkills = (...blocks) => migrated({'CLAUDE.md': markdown(...opening, ...blocks)}).report.skills

test.each([
  [
    'Troubleshooting',
    'Known issues',
    'troubleshooting',
    'Troubleshooting, Known issues (when debugging an error or unexpected behavior)'
  ],
  ['Export queue errors', 'Export queue problems', 'export-queue', 'Export queue']
])('"%s" and "%s" become one skill', (first, second, name, trigger) => {
  const skills = listSkills(...keptText, `## ${first}`, listFaults('log'), `## ${second}`, listFaults('trace'))
  expect(skills).toMatchObject([{name, trigger}])
})

test.each([
  ['Troubleshooting time-outs', 1],
  ['Problems that you may meet', 0],
  ['Gotchas', 0],
  ['Common commands', 0]
])('a section headed "%s" gives %i skills', (title, count) => {
  expect(listSkills(...keptText, `## ${title}`, listFaults('log'))).toHaveLength(count)
})

test.each([
  ['See Troubleshooting.', 1],
  ['See Troubleshooting below.', 0]
])('with "%s" in the root, %i sections move, since a link cannot mend "below"', (words, count) => {
  expect(listSkills(words, '## Style', `Use tabs. ${words}`, '## Troubleshooting', listFaults('log'))).toHaveLength(
    count
  )
})

test.each([
  ['docs/ops.md', 'For time-outs, read "Known issues" in CLAUDE.md.', 0],
  ['docs/ops.md', 'Read [this](../CLAUDE.md#known-issues).', 0],
  ['web/AGENTS.md', 'The root `CLAUDE.md` lists\nthe known issues.', 0],
  ['web/AGENTS.md', 'The root has a list of known issues.', 0],
  ['docs/plan.md', '- [x] Add it to the known issues in CLAUDE.md.', 1],
  ['docs/ops.md', 'Read CLAUDE.md.\n\n\nThere are no known issues.', 1]
])('where %s says "%s", %i sections move', (path, text, count) => {
  const root = markdown(...opening, ...keptText, '## Known issues', listFaults('log'), listFaults('trace'))
  expect(migrated({'CLAUDE.md': root, [path]: text}).report.skills).toHaveLength(count)
})

test.each([
  ['**Time-outs:**', 1],
  ['**Time-outs (CRITICAL):**', 0]
])('a section with the label %s gives %i skills', (label, count) => {
  expect(listSkills(...keptText, '## Troubleshooting', label, listFaults('log'))).toHaveLength(count)
})

test('where only AGENTS.md loses text, beside a CLAUDE.md that differs, the figures are for its client', () => {
  const claude = markdown('# Claude', '## Style', 'Use spaces, and read the wiki first.')
  const agents = markdown(...opening, ...keptText, '## Known issues', listFaults('log'), listFaults('trace'))
  const {report, files} = migrated({'CLAUDE.md': claude, 'AGENTS.md': agents})
  expect([files['CLAUDE.md'], report.tokensOf]).toEqual([claude, 'codex'])
  expect(report.tokens.after).toBeLessThan(report.tokens.before)
})

test('--deliver installs no hook where no skill has triggers', () => {
  const skill = '---\nname: deploy\ndescription: Deploys. Use when deploying.\n---\n\nRun it.\n'
  const files = {'CLAUDE.md': markdown(...opening, '## Style', 'Use tabs.'), '.claude/skills/deploy/SKILL.md': skill}
  const {changes, report} = migrated(files, {deliver: true})
  expect([changes, report.reason]).toEqual([[], expect.stringContaining('--assist')])
})

test('a section does not go to a skill that shares only one of several words with it', () => {
  const skill = '---\nname: convert-legacy-tests\ndescription: Converts old tests.\n---\n\nRun it.\n'
  const root = markdown(...opening, '## Running tests', '<!-- skillshift: move -->', listFaults('log'))
  const {report} = migrated({'CLAUDE.md': root, '.claude/skills/convert-legacy-tests/SKILL.md': skill})
  expect(report.skills).toMatchObject([{name: 'running-tests'}])
})

test.each([
  ['short parts of one subject', '## Troubleshooting exports', ['Queue time-outs', 'Mailer time-outs']],
  ['namesakes', '## Additional details', ['Time-outs (Linux)', 'Time-outs (Windows)']]
])('%s share one skill', (_, parent, titles) => {
  const sections = titles.flatMap((title) => [`### ${title}`, listFaults('log'), listFaults('trace').slice(0, 300)])
  expect(listSkills(...keptText, parent, ...sections, '### Secrets', 'Never commit secrets.')).toHaveLength(1)
})

test.each([
  ['text = open("CLAUDE.md").read()\nassert "restart of the parser" in text', 0],
  ['text = open("CLAUDE.md").read()\nassert "Use tabs." in text', 1],
  ['# See CLAUDE.md.\nlog("restart of the parser")', 1]
])('where a test has %j, %i sections move', (code, count) => {
  const root = markdown(...opening, '## Style', 'Use tabs.', '## Known issues', listFaults('log'), listFaults('trace'))
  expect(migrated({'CLAUDE.md': root, 'tests/docs.py': code}).report.skills).toHaveLength(count)
})

test('"see the … above" holds the section that it names, and not only the nearest', () => {
  const later = (words) => [
    ...keptText,
    '## Troubleshooting',
    listFaults('log'),
    listFaults('trace'),
    '## Mail',
    'It is queued.',
    '## Logs',
    words
  ]
  expect(listSkills(...later('See the lines above.'))).toHaveLength(1)
  expect(listSkills(...later('See the troubleshooting hints above.'))).toHaveLength(0)
})
