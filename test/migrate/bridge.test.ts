import {describe, expect, test} from 'vitest'
import {guide, markdown, migrated, moving, notesOf, release, skillBody, staying} from './memory.js'

const stub = '@AGENTS.md\n'
const link = {link: 'AGENTS.md'}
const text = expect.stringMatching(/^# Shop\n[^]*Use tabs\.\n[^]*skills\/releasing\/SKILL\.md/)
const imported = {'CLAUDE.md': stub, 'AGENTS.md': text}
const linked = {'CLAUDE.md': link, 'AGENTS.md': text}
const backLinked = {'CLAUDE.md': text, 'AGENTS.md': {link: 'CLAUDE.md'}}
const nested = (content) => ({'.claude/CLAUDE.md': content, 'AGENTS.md': text})
const other = markdown('# Shop', 'Prices are in cents.')

/** Each starting state, and the root files by default and with `import`, `symlink` and `none`. */
const states = {
  'only CLAUDE.md': [{'CLAUDE.md': guide}, imported, imported, linked, {'CLAUDE.md': text}],
  'only AGENTS.md': [{'AGENTS.md': guide}, imported, imported, linked, {'AGENTS.md': text}],
  '.claude/CLAUDE.md': [
    {'.claude/CLAUDE.md': guide},
    nested('@../AGENTS.md\n'),
    nested('@../AGENTS.md\n'),
    nested({link: '../AGENTS.md'}),
    {'.claude/CLAUDE.md': text}
  ],
  'an import': [{'CLAUDE.md': stub, 'AGENTS.md': guide}, imported, imported, linked, imported],
  'a link to AGENTS.md': [{'CLAUDE.md': link, 'AGENTS.md': guide}, linked, imported, linked, linked],
  'a link to CLAUDE.md': [{...backLinked, 'CLAUDE.md': guide}, backLinked, imported, backLinked, backLinked],
  'a one-word CLAUDE.md': [
    {'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': guide},
    imported,
    imported,
    linked,
    {'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': text}
  ],
  'a one-word AGENTS.md': [
    {'CLAUDE.md': guide, 'AGENTS.md': 'CLAUDE.md'},
    imported,
    imported,
    linked,
    {'CLAUDE.md': text, 'AGENTS.md': 'CLAUDE.md'}
  ],
  'equal copies': [
    {'CLAUDE.md': guide, 'AGENTS.md': guide},
    imported,
    imported,
    linked,
    {'CLAUDE.md': text, 'AGENTS.md': guide}
  ],
  'different files': [
    {'CLAUDE.md': guide, 'AGENTS.md': other},
    {'CLAUDE.md': text, 'AGENTS.md': other},
    imported,
    linked,
    {'CLAUDE.md': text, 'AGENTS.md': other}
  ]
}

describe.each(Object.entries(states))('from %s', (_, [before, ...outcomes]) => {
  test.each([undefined, 'import', 'symlink', 'none'].map((bridge, at) => [bridge, outcomes[at]]))(
    'with --bridge %s',
    (bridge, expected) => {
      const {files} = migrated(before, {bridge})
      const roots = Object.entries(files).filter(([path]) => /(?:CLAUDE|AGENTS)\.md$/.test(path))
      expect(Object.fromEntries(roots)).toEqual(expected)
      expect(migrated(files, {bridge}).changes).toEqual([])
    }
  )
})

const guidance = 'This file provides guidance to Claude Code (claude.ai/code) when working with this repository.'
const region = markdown('<!-- nx start -->', 'Run tasks through nx.', '<!-- nx end -->').trimEnd()
const claudeFile = markdown('# CLAUDE.md', guidance, '@README.md', region, release)

test('what only Claude Code understands stays in CLAUDE.md', () => {
  const {files} = migrated({'CLAUDE.md': claudeFile, 'README.md': 'Hello.\n'})
  expect(files['CLAUDE.md']).toBe(markdown('@AGENTS.md', '# CLAUDE.md', guidance, '@README.md', region))
  expect(files['AGENTS.md']).toMatch(/^# AGENTS\.md\n\n<!-- skillshift:index -->/)
})

test('a symlink is refused where CLAUDE.md has such lines', () => {
  expect(() => migrated({'CLAUDE.md': claudeFile}, {bridge: 'symlink'})).toThrow(
    /^CLAUDE\.md:1: a symlink has no room.*--bridge import/
  )
})

test('an AGENTS.md that was a copy keeps the region that other clients read there', () => {
  const {files} = migrated({'CLAUDE.md': claudeFile, 'AGENTS.md': claudeFile})
  expect(files['AGENTS.md']).toContain(region)
  expect(files['CLAUDE.md']).toBe(stub)
})

test('links and imports are rebased when the text leaves .claude/', () => {
  const {files} = migrated({
    '.claude/CLAUDE.md': markdown(
      '# Shop',
      'See [docs](../docs/a.md).',
      `${'Long. '.repeat(50)}Read @notes.md too.`,
      release
    ),
    '.claude/notes.md': 'A note.\n'
  })
  expect(files['AGENTS.md']).toContain('See [docs](docs/a.md).')
  expect(files['AGENTS.md']).toContain('Read @.claude/notes.md too.')
})

test('a file that only points to the other is left pointing', () => {
  const pointer = 'Read CLAUDE.md.\n'
  const {files} = migrated({'CLAUDE.md': guide, 'AGENTS.md': pointer})
  expect(files).toMatchObject({'CLAUDE.md': text, 'AGENTS.md': pointer})
})

test('a copy that no bridge leads from is reported', () => {
  const result = migrated({'CLAUDE.md': guide, 'AGENTS.md': guide}, {bridge: 'none'})
  expect(notesOf(result)).toEqual([expect.stringMatching(/^AGENTS\.md: With no bridge this file stays as it is/)])
})

test('a bridge that hides another AGENTS.md from Claude Code says so, and the advice works', () => {
  const result = migrated({'AGENTS.md': 'Never force-push.\n', 'app/AGENTS.md': guide}, {target: 'app'})
  expect(notesOf(result)).toEqual([expect.stringMatching(/^AGENTS\.md: .*hides this file.*migrate \. --bridge import/)])
  expect(migrated(result.files, {bridge: 'import'}).files['CLAUDE.md']).toBe(stub)
})

test('a bridge that makes Claude Code load a file for the first time says so', () => {
  const result = migrated({'CLAUDE.md': 'Be brief.\n', 'app/AGENTS.md': guide}, {target: 'app'})
  expect(notesOf(result)).toEqual([expect.stringMatching(/^app\/AGENTS\.md: Claude Code has not been loading/)])
})

describe('two different files', () => {
  const merged = (claude, agents) =>
    migrated({'CLAUDE.md': markdown(...claude), 'AGENTS.md': markdown(...agents)}, {bridge: 'import'})

  test('share a section that is the same once, keep each other version whole, and name the pair', () => {
    const [git, ours, theirs] = ['## Git\n\nRebase.', '- Use tabs.\n- Short lines.', '- Use tabs.\n- No semicolons.']
    const result = merged(
      ['# Shop', git, '## Style', theirs, '## Tone', 'Be brief.'],
      ['# Shop', git, '## Style', ours]
    )
    expect(result.files['AGENTS.md']).toBe(
      markdown('# Shop', git, '## Style', ours, '## Style', theirs, '## Tone', 'Be brief.')
    )
    expect(notesOf(result)).toEqual([
      'CLAUDE.md:7: "Style" differs from the section at AGENTS.md:7, so both versions are kept. Make them one.',
      'CLAUDE.md:12: "Tone" is in this file alone, and is added to AGENTS.md.'
    ])
  })

  test.each([
    ['in another order', ['## Git', 'Wipe it.', 'Stop it.'], ['## Git', 'Stop it.', 'Wipe it.']],
    ['under another heading', ['## Production', 'Restart it.'], ['## Staging', 'Restart it.']],
    ['under another parent', ['## Production', '### Data', 'Wipe it.'], ['## Staging', '### Data', 'Wipe it.']],
    ['below another lead-in', ['## Git', 'Never:', '- rebase'], ['## Git', 'Never:', '- squash', 'Do:', '- rebase']]
  ])('both keep the same words %s', (_, claude, agents) => {
    const {files} = merged(['# Shop', ...claude], ['# Shop', ...agents])
    expect(files['AGENTS.md']).toBe(markdown('# Shop', ...agents, ...claude))
  })

  test('keep a link to the version that it led to', () => {
    const result = merged(['# Shop', '## Releasing', 'Tag it.'], ['# Shop', 'See [it](CLAUDE.md#releasing).', release])
    expect(result.files['AGENTS.md']).toMatch(/See \[it\]\(#releasing\)[^]*## Releasing\n\nTag it/)
    expect(skillBody(result)).not.toContain('Tag it.')
  })

  test('are refused where they give one label two meanings', () => {
    const withNote = (note) => ['# Shop', staying('Tax', 'It varies.[^1]'), `[^1]: ${note}`]
    expect(() => merged(withNote('By state.'), withNote('By item.'))).toThrow(
      /^CLAUDE\.md:9: AGENTS\.md gives \[\^1\] another meaning/
    )
  })
})

test('a heading may be both in what stays in CLAUDE.md and in what leaves it', () => {
  const before = {
    'CLAUDE.md': markdown('# Shop', moving('Notes', 'Tag it.'), '## Notes', '@README.md'),
    'README.md': ''
  }
  expect(skillBody(migrated(before))).toContain('Tag it.')
})

test.each(['none', 'symlink'])('a later run keeps the choice of --bridge %s', (bridge) => {
  const {files} = migrated({'CLAUDE.md': guide}, {bridge})
  const root = bridge === 'none' ? 'CLAUDE.md' : 'AGENTS.md'
  const {changes} = migrated({...files, [root]: `${files[root]}\n${moving('Backups', 'Copy it.')}\n`})
  expect(changes.map(({path}) => path)).toEqual([expect.stringMatching(/SKILL\.md$/), root])
})

test.each([
  ['an equal copy', guide],
  ['a different file', markdown('# Shop', moving('Prices', 'They are in cents.'))]
])('%s that --bridge none has left alone is not merged later', (_, agents) => {
  const {files} = migrated({'CLAUDE.md': guide, 'AGENTS.md': agents}, {bridge: 'none'})
  expect(migrated(files).files['CLAUDE.md']).toBe(files['CLAUDE.md'])
})

test('twins that a script holds equal stay equal', () => {
  const {files} = migrated({'CLAUDE.md': guide, 'AGENTS.md': guide, 'check.sh': 'cmp CLAUDE.md AGENTS.md\n'})
  expect(files).toMatchObject({'CLAUDE.md': text, 'AGENTS.md': files['CLAUDE.md']})
})

test('a heading that no skill gets stays in both of two equal roots, and so do the links to it', () => {
  const text = markdown(moving('Style', '@a.md', '### Testing'), '## Help', 'See [it].', '[it]: #testing')
  const files = {'CLAUDE.md': text, 'AGENTS.md': text, 'a.md': 'A\n', 'a.js': '// CLAUDE.md\n'}
  expect(migrated(files).files).toEqual(files)
})

test('a name beside an import is not rebased with it', () => {
  const {files} = migrated({
    '.claude/CLAUDE.md': markdown('Read @../docs/a.md, and ask @alice about @types/node.', guide),
    'docs/a.md': 'Be brief.\n'
  })
  expect(files['AGENTS.md']).toContain('Read @docs/a.md, and ask @alice about @types/node.')
})
