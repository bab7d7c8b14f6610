import fc from 'fast-check'
import matter from 'gray-matter'
import picomatch from 'picomatch'
import {describe, expect, test} from 'vitest'
import {covers} from '../../src/triggers/fires.mjs'
import {findMainFolders, placeScopedRules, toScopeGlobs} from '../../src/triggers/scope.js'
import {whenSchema} from '../../src/triggers/schema.js'
import {fires, mentions, mergeWhen, readSkillWhen, readWhen, writeWhen} from '../../src/triggers/when.js'

const when = (some) => whenSchema.parse(some)

describe('the front matter', () => {
  test('holds each list as one string', () => {
    const given = when({paths: ['src/**/*.{ts,tsx}', 'a,b.txt'], words: ['new column']})
    expect(writeWhen(given)).toEqual({'when-paths': 'src/**/*.{ts,tsx}, a\\,b.txt', 'when-words': 'new column'})
    expect(readWhen(writeWhen(given))).toEqual(given)
  })

  test('is read by the hook as a YAML library wrote it, at any line width', () => {
    const part = fc.constantFrom('a', 'é', '*', '/', ',', '{x,y}', '"', "'", ' #c', ': d', '[id]', '-', ' long words')
    const entry = fc.array(part, {minLength: 1, maxLength: 8}).map((parts) => parts.join('').trim())
    const list = fc.array(entry, {maxLength: 6})
    const isKept = (given, lineWidth) => {
      const text = matter.stringify('Body', {name: 'x', metadata: writeWhen(given), license: 'MIT'}, {lineWidth})
      expect(readSkillWhen(text)).toEqual(given)
    }
    const whens = fc.record({paths: list, commands: list, words: list})
    fc.assert(fc.property(whens, fc.constantFrom(-1, 40), isKept), {seed: 1, numRuns: 300})
  })

  test.each([
    'when-words: a b, c # a remark',
    'when-words: ["a b", c]',
    'when-words:\n    - a b\n    - "c"',
    'when-words:\n  - a b\n  - c\n  other: x',
    'when-words: |\n    a b\n    c',
    'when-words:\n    "a b,\n    c"'
  ])('can be written by hand as %j, with CRLF and a BOM', (yaml) => {
    const text = `\uFEFF---\nmetadata:\n  ${yaml}\n---\n  when-words: body\n`.replaceAll('\n', '\r\n')
    expect(readSkillWhen(text).words).toEqual(['a b', 'c'])
  })

  test.each([undefined, null, 3, {'when-paths': {}}])('has no triggers in %j', (metadata) => {
    expect(readWhen(metadata)).toEqual(when({}))
  })
})

test.each([
  ['Add two Migrations.', 'migration', true],
  ['fix caching', 'cache', true],
  ['retries fail', 'retry', true],
  ['rename getNewColumn', 'new column', true],
  ['a graphql error', 'GraphQL', true],
  ['a GraphQL error', 'graphql', true],
  ['返金を処理する', '返金', true],
  ['the latest build', 'test', false],
  ['a new wide column', 'new column', false],
  ['', '?', false]
])('%j mentions %j: %s', (request, phrase, isMentioned) => {
  expect(mentions(request, phrase)).toBe(isMentioned)
})

test('any one trigger fires', () => {
  const given = when({paths: ['api/**/*.{ts,tsx}', 'app/[id]/'], commands: ['prisma migrate'], words: ['refund']})
  const firing = [{files: ['api/a.tsx']}, {files: ['app/[id]/page.js']}, {command: 'cd x && npx prisma migrate dev'}]
  const quiet = [{}, {files: ['lib/api/a.ts', 'app/i/a']}, {command: 'echo prisma migrate'}, {files: ['refund']}]
  expect([...firing, ...quiet].filter((activity) => fires(given, activity))).toEqual(firing)
})

test('merged triggers have no glob that another takes in', () => {
  expect(mergeWhen([when({paths: ['db/a.sql', 'db/**/*']}), when({paths: ['db/**/*', '*.md']})]).paths).toEqual([
    'db/**/*',
    '*.md'
  ])
})

describe('scoped rules', () => {
  test.each([
    ['/api/**', ['api/**/*']],
    ['api/', ['api/**/*']],
    ['src/api', ['src/api/**/*']],
    ['*.{ts,tsx}', ['**/*.ts', '**/*.tsx']],
    ['*test*', ['**/*test*', '**/*test*/**/*']],
    ['app/[id]/page.ts', ['app/?id?/page.ts']]
  ])('%s is written as %j, and matches the same files', (glob, globs) => {
    const files = ['api/a.ts', 'lib/api/a.js', 'src/api/b/c.tsx', 'tests/a.py', 'a.test.js', 'app/[id]/page.ts']
    expect(toScopeGlobs(when({paths: [glob]}))).toEqual(globs)
    expect(files.filter((file) => picomatch(globs)(file))).toEqual(files.filter((file) => covers(glob, file)))
  })

  test('each client gets one file', () => {
    const given = when({paths: ['db/', '*.sql']})
    expect(placeScopedRules('schema', given, 'app', true)).toEqual([
      {path: 'app/.claude/rules/schema.md', frontMatter: '---\npaths:\n  - "db/**/*"\n  - "**/*.sql"\n---\n'},
      {path: 'app/.cursor/rules/schema.mdc', frontMatter: '---\nglobs: db/**/*,**/*.sql\nalwaysApply: false\n---\n'}
    ])
    expect(placeScopedRules('schema', given, 'app', false)).toMatchObject([{path: 'app/.claude/rules/schema.md'}])
    expect(placeScopedRules('schema', when({words: ['x']}), '', true)).toEqual([])
  })

  test('the main folders are those that the paths give whole', () => {
    const paths = ['*.sql', 'db/migrations/**/*', 'db/migrations/old/**/*', 'api/*.ts']
    expect(findMainFolders(when({paths}))).toEqual(['db/migrations/', 'api/'])
    expect(findMainFolders(when({paths: ['src/**/*']}))).toEqual([])
    expect(findMainFolders(when({paths: ['lib/a.ts', 'lib/b.ts', 'tests/unit/**/*']}))).toEqual([])
  })
})
