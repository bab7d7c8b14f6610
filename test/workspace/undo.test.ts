import fs from 'node:fs'
import {expect, test} from 'vitest'
import {readEntry} from '../../src/workspace/disk.js'
import {undoLastRun} from '../../src/workspace/undo.js'
import {writeChanges} from '../../src/workspace/write.js'
import {makeProject} from '../support/project.js'
import {systemError} from './faults.js'
import {attempt, makeScene} from './scene.js'

// Users have records in this form on their disks, so the file never changes.
const recordV1 = fs.readFileSync(new URL('record-v1.json', import.meta.url), 'utf8')

function migrated(options) {
  const scene = makeScene(options)
  writeChanges(scene.found, {changes: scene.changes, flows: []})
  return scene
}

test.each([
  [true, '.git/skillshift'],
  [false, '.skillshift']
])('undo restores bytes, modes and links, and removes its folders (git: %s)', (git, stateFolder) => {
  const {project, original} = migrated({git})
  expect(fs.readdirSync(project.at(stateFolder))).toEqual(git ? ['1.json'] : ['.gitignore', '1.json'])
  expect(JSON.parse(project.run('undo', '--json').stdout)).toEqual({
    version: 1,
    restored: ['AGENTS.md', 'CLAUDE.md', 'rules/more.md'],
    removed: ['skills/one/run.sh', 'skills/one/page.md']
  })
  expect(project.tree()).toEqual(original)
  expect(project.has(stateFolder)).toBe(false)
  expect(project.run('undo')).toMatchObject({status: 0, stdout: expect.stringContaining('Nothing to undo')})
})

test('undo discards later edits only with --force, and leaves files that it did not write', () => {
  const {project, original} = migrated()
  project.write('skills/one/page.md', 'edited')
  project.write('skills/mine.md', 'mine')
  const edited = project.tree()
  expect(project.run('undo')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/skills\/one\/page\.md: edited since the migration.*--force/)
  })
  expect(project.tree()).toEqual(edited)
  expect(project.run('undo', '--force').status).toBe(0)
  expect(project.tree()).toEqual({...original, skills: 'folder', 'skills/mine.md': edited['skills/mine.md']})
})

test('runs are undone one at a time, the last first', () => {
  const {project, found, original} = makeScene()
  const trees = []
  for (let run = 1; run <= 11; run++) {
    trees.push(project.tree())
    const before = readEntry(project.at('CLAUDE.md'))
    writeChanges(found, {changes: [{path: 'CLAUDE.md', before, after: {...before, text: `run ${run}`}}], flows: []})
  }
  for (const tree of trees.reverse()) {
    undoLastRun(found)
    expect(project.tree()).toEqual(tree)
  }
  expect(project.tree()).toEqual(original)
})

test.each([
  ['skills/one/page.md', 'skills/one/page.md/note.md', 'mine', 'skills/one/page.md: this file has become a folder'],
  ['rules', 'rules', 'mine', 'rules: this folder has become a file'],
  ['skills', 'skills', {link: 'rules'}, 'skills: this folder has become a link']
])('even --force does not start when %s has changed its kind', (gone, path, content, message) => {
  const {project, found} = migrated()
  fs.rmSync(project.at(gone), {recursive: true})
  project.write(path, content)
  const before = project.tree()
  expect(() => undoLastRun(found, {force: true})).toThrow(message)
  expect(project.tree()).toEqual(before)
})

test('undo needs no free space for files that are as they were', () => {
  const {project, found, changes, original} = makeScene()
  let isKilled = false
  const kill = (_, call, path) => {
    if ((isKilled ||= path.includes('AGENTS.md'))) throw systemError('EROFS')
  }
  attempt(project, kill, () => writeChanges(found, {changes, flows: []}))
  expect(project.has('skills/one/page.md')).toBe(true)
  const full = (_, call, path) => {
    if (call === 'writeFileSync' && !path.endsWith('.lock')) throw systemError('ENOSPC')
  }
  let result
  expect(attempt(project, full, () => (result = undoLastRun(found))).error).toBeUndefined()
  expect(result).toEqual({restored: [], removed: ['skills/one/run.sh', 'skills/one/page.md']})
  expect(project.tree()).toEqual(original)
})

function withRecord(text) {
  return makeProject(
    {
      '.skillshift/.gitignore': '*\n',
      '.skillshift/1.json': text,
      'skills/one/run.sh': 'gamma\n',
      'AGENTS.md': 'alpha\n',
      'CLAUDE.md': {link: 'AGENTS.md'}
    },
    {git: false}
  )
}

test('a version 1 record opens', () => {
  const project = withRecord(recordV1)
  expect(project.run('undo').status).toBe(0)
  expect(project.tree()).toEqual({
    'AGENTS.md': '-> CLAUDE.md',
    'CLAUDE.md': `100640 ${Buffer.from('\ufeffalpha\r\ngamma ü').toString('latin1')}`
  })
})

test.each([
  ['is cut short', recordV1.slice(0, 200), 'damaged'],
  ['is empty', '', 'damaged'],
  ['is null', 'null', 'damaged'],
  ['has no mode', recordV1.replace('416', 'null'), 'damaged'],
  ['names a path outside', recordV1.replace('skills/one/run.sh', '../run.sh'), 'damaged'],
  ['names a path in .git', recordV1.replace('skills/one/run.sh', '.git/config'), 'damaged'],
  ['is newer', recordV1.replace('"version": 1', '"version": 3'), 'Upgrade skillshift']
])('a record that %s is refused, and nothing changes', (_, text, message) => {
  const project = withRecord(text)
  const before = project.tree()
  expect(project.run('undo', '--force')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(new RegExp(`^skillshift: .*1\\.json: .*${message}.*\\n$`))
  })
  expect(project.tree()).toEqual(before)
})
