import {expect, test} from 'vitest'
import {fixture, makeProject} from '../support/project.js'
import {guide, migrated, notesOf} from './memory.js'

test('a budget that `migrate` says it met passes `check` for the same clients', () => {
  const project = makeProject({'CLAUDE.md': fixture('repository.md')})
  const flags = ['--agents', 'codex,gemini', '--budget', '3700']
  const report = JSON.parse(project.run('migrate', '--yes', '--json', ...flags).stdout)
  expect(report.budget).toEqual({tokens: 3700, fits: true})
  expect(report.notes.map(({file}) => file)).toContain('skillshift.config.json')
  expect(project.run('check', ...flags).status).toBe(0)
})

test('--hooks says when it has nothing to install', () => {
  expect(notesOf(migrated({'CLAUDE.md': guide}, {hooks: true}))).toContainEqual(
    expect.stringContaining('none is installed')
  )
})

test('a mistyped command gets a suggestion', () => {
  const {status, stderr} = makeProject({'CLAUDE.md': guide}).run('chek')
  expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean `skillshift check`?')])
})
