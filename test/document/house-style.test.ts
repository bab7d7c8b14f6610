import {expect, test} from 'vitest'
import {escapeAroundCode} from '../../src/edits/markdown.js'
import {markdown, migrated} from '../migrate/memory.js'

const prose = `${'word '.repeat(15)}end\n`.repeat(6).trim()

test('the index is written as the rest of the file is', () => {
  const title = 'Publishing a release of the command-line client to every registry'
  const text = markdown(
    'Shop\n====',
    'Style\n-----',
    ' -  Use tabs.\n -  Be brief.',
    prose,
    `${title}\n---`,
    '<!-- skillshift: move -->',
    prose.replaceAll('word', 'step')
  )
  const root = migrated({'AGENTS.md': text}).files['AGENTS.md']
  expect(root).toContain('Skills\n------\n')
  expect(root).toContain(` -  ${title}:\n    \`.claude/skills/`)
  expect(root.split('\n').filter((line) => line.length > 80)).toEqual([])
})

test('the skills that were there before the index get no line in it, then or later', () => {
  const skill = {'.claude/skills/triage/SKILL.md': '---\nname: triage\ndescription: Sorts issues.\n---\n\nSort them.\n'}
  const text = markdown('# Shop', '## Style', 'Use tabs.', '## Releasing', '<!-- skillshift: move -->', prose)
  const {files} = migrated({'AGENTS.md': text, ...skill})
  expect(files['AGENTS.md']).not.toContain('triage/SKILL.md')
  expect(migrated(files).changes).toEqual([])
})

test('two blank lines above each heading are kept, and the index gets them too', () => {
  const sections = [
    '## Style\n\nUse tabs.',
    `## Releasing\n\n<!-- skillshift: move -->\n\n${prose}`,
    '## Tone\n\nBe brief.'
  ]
  const root = migrated({'AGENTS.md': `${['# Shop', ...sections].join('\n\n\n')}\n`}).files['AGENTS.md']
  expect(root.match(/\n+(?=## )/g)).toEqual(['\n\n\n', '\n\n\n', '\n\n\n'])
})

test("an agent's emphasis stays emphasis, and a glob stays text", () => {
  expect(escapeAroundCode('Update *CHANGES.md* and `a`, not *.md or docs/*.', true)).toBe(
    'Update *CHANGES.md* and `a`, not \\*.md or docs/\\*.'
  )
})
