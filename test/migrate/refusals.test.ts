import {expect, test} from 'vitest'
import {migrate} from '../../src/index.js'
import {makeProject} from '../support/project.js'
import {guide} from './memory.js'

test.each([
  ['a missing file', {}, ['missing.md'], /missing\.md: there is no such file/],
  ['no instruction file', {'a.txt': ''}, [], /there is no CLAUDE\.md/],
  ['a binary file', {'CLAUDE.md': Buffer.from([35, 0, 1])}, [], /CLAUDE\.md: it is a binary file/],
  ['invalid UTF-8', {'CLAUDE.md': Buffer.from('# Caf\xe9\n', 'latin1')}, [], /CLAUDE\.md: it is not valid UTF-8/],
  ['UTF-16', {'CLAUDE.md': Buffer.from(`\uFEFF${guide}`, 'utf16le')}, [], /UTF-16/],
  ['an unknown client', {'CLAUDE.md': guide}, ['--agents', 'codx'], /Did you mean "codex"/],
  [
    'a mistyped config key',
    {'CLAUDE.md': guide, 'skillshift.config.json': '{"version":1,"buget":5}'},
    [],
    /Did you mean "budget"/
  ],
  ['--patch with --yes', {'CLAUDE.md': guide}, ['--patch'], /only prints a patch/],
  ['--include without --recursive', {'CLAUDE.md': guide}, ['--include', 'a'], /Add --recursive/]
])('%s gets one line, exit 2 and no write', (_, files, args, message) => {
  const project = makeProject(files)
  const before = project.tree()
  const {status, stdout, stderr} = project.run('migrate', '--yes', ...args)
  expect({status, stdout}).toEqual({status: 2, stdout: ''})
  expect(stderr).toMatch(/^skillshift: .*\n$/)
  expect(stderr).toMatch(message)
  expect(project.tree()).toEqual(before)
})

test.each([
  ['skills that git would ignore', {'.gitignore': '.claude/\n'}, /git ignores it.*add `!\.claude\/skills\/`/],
  ['a skills folder that git ignores', {'.gitignore': '.claude/skills/\n'}, /line\. Delete that line or narrow it\.$/],
  ['Markdown that git ignores', {'.gitignore': '*.md\n!/*.md\n'}, /add `!\*\*\/\.claude\/skills\/\*\*`\.$/],
  ['a skill whose name git ignores', {'.gitignore': 'releasing\n'}, /add `!\*\*\/\.claude\/skills\/\*\*`/],
  ['an AGENTS.md that git would ignore', {'.gitignore': 'AGENTS.md\n'}, /^AGENTS\.md: git ignores it.*`!AGENTS\.md`/],
  ['ignored text that git would track', {'.gitignore': 'CLAUDE.md\n'}, /git would track it.*stop ignoring CLAUDE\.md/],
  ['a root that links outside', {'CLAUDE.md': {link: '../elsewhere.md'}}, /^CLAUDE\.md: this link leads outside/],
  ['a root that links to itself', {'CLAUDE.md': {link: 'CLAUDE.md'}}, /in a circle/],
  ['a root that links to nothing', {'CLAUDE.md': {link: 'gone.md'}}, /leads to no file/],
  [
    'skills that link outside',
    {'.claude/skills': {link: '../../elsewhere'}},
    /^\.claude\/skills: this link leads outside/
  ],
  ['a file in the place of the skills', {'.claude/skills': '../.agents/skills'}, /^\.claude\/skills: it is a file/],
  ['a folder in the place of AGENTS.md', {'AGENTS.md/a': ''}, /^AGENTS\.md: it is a folder/],
  ['a name that differs only in case', {'.Claude/a': ''}, /differs only in case from \.Claude/]
])('%s is refused, naming the fix', (_, files, message) => {
  const project = makeProject({'CLAUDE.md': guide, ...files})
  const before = project.tree()
  expect(() => migrate(project.root)).toThrow(message)
  expect(project.tree()).toEqual(before)
})

test.each([
  ['the skills are let back in', '.claude/*\n!.claude/skills/\n'],
  ['all of it is ignored', 'CLAUDE.md\nAGENTS.md\n.claude/\n']
])('there is no refusal once %s', (_, rules) => {
  const project = makeProject({'CLAUDE.md': guide, '.gitignore': rules})
  migrate(project.root)
  expect(project.skills()).toHaveLength(1)
})

test('a file that is too large to count passes no budget', () => {
  const project = makeProject({'CLAUDE.md': 'Orders are kept for seven years.\n'.repeat(140_000)})
  expect(project.run('check', '--budget', '3000')).toMatchObject({status: 1, stdout: expect.stringContaining('4 MiB')})
})

test('an imported file that git ignores stays out of the skills', () => {
  const project = makeProject({'CLAUDE.md': '@.claude/mine.md\n', '.claude/mine.md': guide, '.gitignore': 'mine.md\n'})
  expect(migrate(project.root).files).toEqual([])
})

test('a program does not go to a file that git ignores', () => {
  const program = '```bash\n#!/bin/bash\nset -e\nfor f in dist/*.js; do\n  gzip -k "$f"\ndone\nls dist\n```'
  const project = makeProject({'CLAUDE.md': `${guide}\nRun this:\n\n${program}\n`, '.gitignore': '*.sh\n'})
  expect(project.run('migrate', '--yes').stderr).toMatch(/\.sh: git ignores it/)
})
