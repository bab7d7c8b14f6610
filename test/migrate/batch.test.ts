import {describe, expect, test} from 'vitest'
import {migrateBatch} from '../../src/batch/batch.js'
import {discover} from '../../src/batch/discover.js'
import {openProject} from '../../src/commands/project.js'
import {fixture, makeProject} from '../support/project.js'
import {snapshotOf, written} from './memory.js'

const [root, api, web, small] = ['root', 'api', 'web', 'small'].map((name) => fixture(`monorepo/${name}.md`))

const monorepo = {
  '.gitignore': 'build/\n',
  'CLAUDE.md': root,
  'apps/api/AGENTS.md': api,
  'apps/web/.claude/CLAUDE.md': web.replace('one approval', 'an approval'),
  'apps/admin/AGENTS.md': web.replaceAll('\n', '\r\n'),
  'apps/admin/CLAUDE.md': {link: 'AGENTS.md'},
  'apps/kiosk/CLAUDE.md': {link: '../api/AGENTS.md'},
  'apps/loop': {link: '..'},
  'packages/types/CLAUDE.md': small,
  'packages/ui/.cursorrules': web,
  'build/CLAUDE.md': web,
  'node_modules/left-pad/CLAUDE.md': web,
  'test/fixtures/shop/CLAUDE.md': web,
  'tools/templates/app/CLAUDE.md': web,
  'nested/CLAUDE.md': web
}
const packages = ['.', 'apps/admin', 'apps/api', 'apps/web', 'packages/types', 'packages/ui']

function makeMonorepo(more = {}, options = {}) {
  const project = makeProject({...monorepo, ...more}, options)
  project.git(['init', '--quiet', 'nested'])
  return project
}

const runJson = (project, ...args) => {
  const {status, stdout} = project.run('migrate', '--recursive', '--json', ...args)
  return {status, ...JSON.parse(stdout)}
}
const foldersOf = (reports) => reports.map(({folder}) => folder)

describe('through the command', () => {
  test('mixed layouts are migrated once each, a second run changes nothing, and one undo reverts it all', () => {
    const project = makeMonorepo()
    const before = project.tree()
    const batch = runJson(project, '--yes')
    expect(batch).toMatchObject({
      status: 0,
      written: true,
      failures: [],
      aliases: [{folder: 'apps/kiosk', of: 'apps/api'}]
    })
    expect(foldersOf(batch.packages)).toEqual(packages)
    expect(packages.map((folder) => project.skills(folder).length)).toEqual([1, 1, 1, 1, 0, 1])
    expect(project.skills('apps/api')).not.toEqual(project.skills())
    expect(project.read('apps/api/CLAUDE.md')).toBe('@AGENTS.md\n')
    expect(project.read('apps/api/AGENTS.md')).toContain('`apps/api/`')
    expect(project.read('apps/web/.claude/CLAUDE.md')).toBe('@../AGENTS.md\n')
    expect(project.tree()['apps/admin/CLAUDE.md']).toBe('-> AGENTS.md')
    expect(batch.repeats.map(({heading, exact, places}) => [heading, exact, places.length])).toEqual([
      ['Adding a page', true, 3],
      ['Reviews', false, 4]
    ])
    const again = runJson(project, '--yes')
    expect(again.written).toBe(false)
    // Claude Code had not been loading apps/api, so its first figures are those of Codex.
    const figures = ({packages}, when) => packages.flatMap((it) => (it.folder === 'apps/api' ? [] : it.tokens[when]))
    expect(figures(again, 'before')).toEqual(figures(batch, 'after'))
    project.run('undo')
    expect(project.tree()).toEqual(before)
  })

  test('a bad package is left untouched while the others migrate, with exit 1', () => {
    const project = makeMonorepo({
      'apps/old/CLAUDE.md': Buffer.from([0]),
      'apps/hidden/CLAUDE.md': web,
      'apps/hidden/.gitignore': '.claude/\n'
    })
    const {status, stdout, stderr} = project.run('migrate', '--recursive', '--yes')
    expect({status, stderr}).toEqual({status: 1, stderr: ''})
    expect(stdout).toMatch(/^apps\/api +\d+ → \d+ \([-+]?\d+%\) +1$/m)
    expect(stdout).toMatch(/left untouched\n {2}apps\/hidden: .*git ignores it.*\n {2}apps\/old: .*binary file/)
    expect(stdout).toContain('5 of 8 packages changed. 5 sections go to 5 skills')
    expect(stdout).toMatch(/CLAUDE\.md: This file remains the root and AGENTS\.md links to it, since Claude Code skips/)
    expect(stdout).toMatch(/test\/fixtures\/shop: Skipped, with 1 more, .*--include/)
    expect(project.read('apps/hidden/CLAUDE.md')).toBe(web)
    expect(project.skills('apps/api')).toHaveLength(1)
  })

  test("a dry run writes nothing, and gives a pull request's description or a patch", () => {
    const project = makeMonorepo()
    const before = project.tree()
    const description = project.run('migrate', '--recursive', '--format', 'markdown').stdout
    expect(description).toMatch(/^\| apps\/api \| \d+ → \d+ /m)
    expect(description).toContain('| (top folder) |')
    expect(description).toMatch(/^\| CLAUDE\.md \| \d+-\d+ \| \.claude\/skills\//m)
    const patch = project.run('migrate', '--recursive', '--yes', '--dry-run', '--patch').stdout
    expect(project.tree()).toEqual(before)
    project.git(['apply', '--whitespace=nowarn'], patch)
    expect(runJson(project).packages.flatMap(({files}) => files)).toEqual([])
  })

  test('enough packages for a worker thread give the same files as one thread does', async () => {
    const files = {'CLAUDE.md': root}
    for (let at = 0; at < 60; at++) files[`packages/p${at}/CLAUDE.md`] = `${at % 2 ? api : web}\nPackage ${at}.\n`
    const project = makeProject(files)
    expect(runJson(project, '--yes')).toMatchObject({status: 0, failures: []})
    for (const include of [
      ['.', 'packages/p1?'],
      ['.', 'packages/p5?']
    ]) {
      const {changes} = await batchOf(files, {include})
      expect(changes.length).toBeGreaterThan(30)
      for (const {path, after} of changes) expect(after.target ?? project.read(path)).toBe(after.text ?? 'CLAUDE.md')
    }
  })
})

describe('one brief and one answer for all packages', () => {
  const files = {'CLAUDE.md': small, 'apps/api/CLAUDE.md': api, 'apps/web/CLAUDE.md': web}
  const text = (packages) => `\`\`\`json\n${JSON.stringify({version: 1, packages})}\n\`\`\`\n`

  test('migrate those that the answer names, and leave the others as they are', () => {
    const project = makeProject(files)
    const brief = project.run('brief', '-r').stdout
    expect(brief.match(/Reply with this JSON alone/g)).toHaveLength(1)
    const [, hash, line] = /^Package "apps\/web", hash "(\w+)"[^]*?^(\d+) ## Adding a page/m.exec(brief)
    const skills = [{name: 'pages', lines: [[Number(line), 999]]}]
    project.write('answer.md', text({'apps/web': {version: 1, hash, skills}}))
    expect(runJson(project, '--answer', 'answer.md', '--yes')).toMatchObject({status: 0, written: true, failures: []})
    expect(project.skills('apps/web')).toEqual(['pages'])
    expect([project.read('apps/api/CLAUDE.md'), project.read('CLAUDE.md')]).toEqual([api, small])
  })

  test('fail a package with a stale hash alone, and refuse a package that is not there', () => {
    const project = makeProject({
      ...files,
      'stale.md': text({'apps/web': {version: 1, hash: 'old', skills: []}}),
      'stray.md': text({'apps/shop': {version: 1, skills: []}})
    })
    expect(runJson(project, '--answer', 'stale.md')).toMatchObject({status: 1, failures: [{folder: 'apps/web'}]})
    expect(runJson(project, '--answer', 'stray.md')).toMatchObject({
      status: 2,
      error: expect.stringContaining('apps/shop')
    })
  })
})

describe('discovery', () => {
  const found = (project, folder, flags, config) =>
    discover(openProject(project.root).snapshot, folder, flags, config).packages

  test('is the same without git', () => {
    const expected = ['', ...packages.slice(1), 'apps/kiosk'].sort()
    expect(found(makeMonorepo(), '')).toEqual(expected)
    expect(found(makeMonorepo({}, {git: false}), '')).toEqual(expected)
  })

  test.each([
    ['', {include: ['packages/*']}, undefined, ['packages/types', 'packages/ui']],
    ['', {include: ['.']}, undefined, ['']],
    ['', {exclude: ['apps', './packages/ui/']}, undefined, ['', 'packages/types']],
    ['apps', {include: ['a*'], exclude: ['admin']}, undefined, ['apps/api']],
    ['', {include: ['tools/templates/*', 'test']}, undefined, ['tools/templates/app']],
    ['test/fixtures/shop', {}, {folder: ''}, ['test/fixtures/shop']],
    ['apps', {}, {folder: '', include: ['*/a*']}, ['apps/admin', 'apps/api']],
    ['apps', {exclude: ['web']}, {folder: '', exclude: ['apps/a*']}, ['apps/kiosk']],
    ['', {include: ['apps/api']}, {folder: '', include: ['packages'], exclude: ['apps']}, ['apps/api']]
  ])('below "%s", with the flags %j and the config %j', (folder, flags, config, expected) => {
    expect(found(makeMonorepo(), folder, flags, config)).toEqual(expected)
  })
})

function batchOf(files, flags = {}) {
  const snapshot = snapshotOf(files)
  return migrateBatch({snapshot}, discover(snapshot, '', flags), {}, () => undefined)
}

describe('where Claude Code has been falling back on AGENTS.md', () => {
  test.each([
    ['below', {'AGENTS.md': root, 'a/AGENTS.md': small}],
    ['above', {'AGENTS.md': small, 'a/AGENTS.md': web, 'b/AGENTS.md': small}]
  ])('a file with nothing to move %s a new bridge gets one too', async (_, before) => {
    const {changes, notes} = await batchOf(before)
    const files = written(before, changes)
    expect([files['CLAUDE.md'], files['a/CLAUDE.md']]).toEqual([{link: 'AGENTS.md'}, '@AGENTS.md\n'])
    expect(notes.map(({file}) => file)).toEqual(['a/CLAUDE.md'])
    expect((await batchOf(files)).changes).toEqual([])
  })

  test('one that is left out is reported', async () => {
    const {notes} = await batchOf({'AGENTS.md': root, 'a/AGENTS.md': small}, {exclude: ['a']})
    expect(notes).toContainEqual({file: 'a/AGENTS.md', message: expect.stringContaining('hides this file')})
  })
})

test("a parent's file that the batch bridges counts before as well as after", async () => {
  const {packages} = await batchOf({'CLAUDE.md': small, 'a/AGENTS.md': api, 'a/b/AGENTS.md': small})
  const [top, parent, child] = packages.map(({tokens}) => tokens)
  expect(child.before).toBe(parent.before + top.before)
  expect(child.after).toBe(parent.after + top.before)
})

test('packages that share a folder of skills through a link do not overwrite each other', async () => {
  const link = {link: '../../shared'}
  const before = {
    'shared/.keep': '',
    'a/CLAUDE.md': web,
    'a/.claude/skills': link,
    'b/CLAUDE.md': api,
    'b/.claude/skills': link
  }
  const {changes, failures} = await batchOf(before)
  expect(failures).toEqual([])
  expect(changes.filter(({path}) => /^shared\/[^/]+\/SKILL\.md$/.test(path))).toHaveLength(2)
})

test('each package follows its nearest config', async () => {
  const config = (options) => JSON.stringify({version: 1, ...options})
  const before = {
    'skillshift.config.json': config({bridge: 'none'}),
    'CLAUDE.md': root,
    'a/skillshift.config.json': config({}),
    'a/CLAUDE.md': web
  }
  const files = written(before, (await batchOf(before)).changes)
  expect(Object.keys(files).filter((path) => path.endsWith('AGENTS.md'))).toEqual(['a/AGENTS.md'])
})
