import fs from 'node:fs'
import fc from 'fast-check'
import {Tiktoken} from 'js-tiktoken/lite'
import ranks from 'js-tiktoken/ranks/o200k_base'
import {expect, test} from 'vitest'
import {countTokens} from '../../src/tokens/count.js'
import {fixture, makeProject} from '../support/project.js'

const reference = new Tiktoken(ranks)
const expected = (text) => reference.encode(text, [], []).length

test("counts are js-tiktoken's", () => {
  const awkward = fc.constantFrom(
    '<|endoftext|>',
    '-'.repeat(150),
    '\r\n',
    '\n',
    '.\n/',
    '\n\n',
    '   ',
    "it's",
    '1234567',
    '日本語',
    '👨‍🔧',
    '\ud83d'
  )
  const part = fc.oneof(fc.string(), fc.string({unit: 'grapheme'}), fc.string({unit: 'binary'}), fc.lorem(), awkward)
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      expect(countTokens(parts.join(''))).toBe(expected(parts.join('')))
    }),
    {seed: 1, numRuns: 1000}
  )
  expect(countTokens(fixture('repository.md'))).toBe(expected(fixture('repository.md')))
})

test('a fresh process with a read-only home gives the same count, and leaves nothing there', () => {
  const project = makeProject({'CLAUDE.md': fixture('handbook.md')})
  fs.mkdirSync(project.env.HOME, {mode: 0o555})
  expect(JSON.parse(project.run('migrate', '--dry-run', '--json').stdout).tokens.before).toBe(
    expected(fixture('handbook.md'))
  )
  expect(fs.readdirSync(project.env.HOME)).toEqual([])
})
