import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import {describe, expect, test} from 'vitest'
import {Refusal} from '../../src/refusal.js'
import {undoLastRun} from '../../src/workspace/undo.js'
import {refuseIfInterrupted, writeChanges, writeNamedFile} from '../../src/workspace/write.js'
import {systemError} from './faults.js'
import {attempt, expectText, makeScene} from './scene.js'

const faults = [
  ['one write is refused', 'EACCES', 'permission is denied', (step, at) => step === at],
  [
    'the disk fills up',
    'ENOSPC',
    'the disk is full',
    (step, at, call) => step >= at && /^(?:open|write|mkdir|symlink)/.test(call)
  ],
  // Nothing more reaches the disk, so this also leaves what a kill at that step leaves.
  ['the disk turns read-only', 'EROFS', 'the disk is read-only', (step, at) => step >= at]
]

describe.each(faults)('at each step %s', (_, code, cause, fails) => {
  const faultAt = (at) => (step, call) => {
    if (fails(step, at, call)) throw systemError(code)
  }

  test.each([true, false])('in a migration (git: %s)', (git) => {
    const {project, found, changes, original} = makeScene({git})
    const write = () => writeChanges(found, {changes, flows: []})
    const {steps} = attempt(project, () => {}, write)
    const migrated = project.tree()
    undoLastRun(found)
    expect(steps).toBeGreaterThan(25)
    for (let at = 1; at <= steps; at++) {
      const {error} = attempt(project, faultAt(at), write)
      expectText(project)
      if (!error) expect(project.tree()).toMatchObject(migrated)
      else expect(error.message).toContain(cause)
      // A refusal is exit code 2, which promises that nothing was written.
      if (error instanceof Refusal && (git || code !== 'EROFS')) expect(project.tree(), `step ${at}`).toEqual(original)
      if (error && !(error instanceof Refusal)) {
        expect(error.message).toContain('run `skillshift undo`')
        expect(() => refuseIfInterrupted(found)).toThrow('Run `skillshift undo`')
      } else refuseIfInterrupted(found)
      undoLastRun(found)
      expect(project.tree(), `step ${at}`).toEqual(original)
      expect(fs.existsSync(found.stateFolder), `step ${at}`).toBe(false)
    }
  })

  test('in an undo', () => {
    const {project, found, changes, original} = makeScene({git: false})
    const undo = () => undoLastRun(found)
    writeChanges(found, {changes, flows: []})
    const {steps} = attempt(project, () => {}, undo)
    expect(steps).toBeGreaterThan(15)
    for (let at = 1; at <= steps; at++) {
      writeChanges(found, {changes, flows: []})
      const {error} = attempt(project, faultAt(at), undo)
      expectText(project)
      if (error) expect(error.message).toMatch(new RegExp(`${cause}.* again`))
      undo()
      expect(project.tree(), `step ${at}`).toEqual(original)
    }
  })
})

test('a file that is edited at any moment before its turn keeps the edit, and the rest is taken back', () => {
  const {project, found, changes, original} = makeScene()
  const edit = () => project.write('rules/more.md', 'a new thought\n')
  for (const moment of ['.lock', '.json', 'page.md', 'more.md']) {
    const {error} = attempt(
      project,
      (_, call, path) => call === 'writeFileSync' && path.includes(moment) && edit(),
      () => writeChanges(found, {changes, flows: []})
    )
    expect(error, moment).toBeInstanceOf(Refusal)
    expect(error.message).toContain('rules/more.md: it changed after skillshift read it')
    expect(project.read('rules/more.md')).toBe('a new thought\n')
    project.write('rules/more.md', 'delta\nepsilon\n')
    expect(project.tree()).toEqual(original)
  }
})

test('a file that has appeared since the reading is not replaced', () => {
  const {project, found, changes} = makeScene()
  project.write('skills/one/page.md', 'mine')
  expect(() => writeChanges(found, {changes, flows: []})).toThrow('skills/one/page.md: it changed')
  expect(project.read('skills/one/page.md')).toBe('mine')
})

test('nothing is written through a folder that has become a link', () => {
  const {project, found, changes} = makeScene()
  project.write('skills', {link: 'rules'})
  const before = project.tree()
  expect(() => writeChanges(found, {changes, flows: []})).toThrow('skills: this folder has become a link')
  expect(project.tree()).toEqual(before)
})

/** Permissions do not bind root. */
function asOrdinaryUser(project, work) {
  if (process.geteuid() !== 0) return work()
  execFileSync('chown', ['-hR', '65534', project.root])
  process.seteuid(65534)
  try {
    return work()
  } finally {
    process.seteuid(0)
  }
}

test.each([
  ['rules', 0o555, /^rules\/more\.md: it cannot be written, as permission is denied\. Every file is as it was/],
  ['.git', 0o555, /the undo record cannot be kept here, as permission is denied\. Nothing was written/],
  ['.git/skillshift', 0o000, /skillshift: .* as permission is denied\. Nothing was written/]
])('a locked %s folder is refused by name', (folder, mode, message) => {
  const {project, found, changes, original} = makeScene()
  fs.mkdirSync(project.at(folder), {recursive: true})
  fs.chmodSync(project.at(folder), mode)
  const migrate = () => {
    refuseIfInterrupted(found)
    writeChanges(found, {changes, flows: []})
  }
  expect(() => asOrdinaryUser(project, migrate)).toThrow(message)
  fs.chmodSync(project.at(folder), 0o755)
  expect(project.tree()).toEqual(original)
})

test('an undo that meets a read-only folder names the file, and can be finished', () => {
  const {project, found, changes, original} = makeScene()
  writeChanges(found, {changes, flows: []})
  fs.chmodSync(project.at('skills/one'), 0o555)
  expect(() => asOrdinaryUser(project, () => undoLastRun(found))).toThrow(
    /^skills\/one\/page\.md: undo stopped, as permission is denied/
  )
  fs.chmodSync(project.at('skills/one'), 0o755)
  undoLastRun(found)
  expect(project.tree()).toEqual(original)
})

test('a run whose record folder is tidied away by another that ends makes it again', () => {
  const {project, found, changes} = makeScene()
  const tidy = (step) => step === 2 && fs.rmdirSync(found.stateFolder)
  expect(attempt(project, tidy, () => writeChanges(found, {changes, flows: []})).error).toBeUndefined()
  expect(project.read('AGENTS.md')).toBe('alpha\n')
})

test('a named file that does not fit on the disk is not left half written', () => {
  const {project, original} = makeScene()
  const fill = (_, call, path) => {
    if (call !== 'writeFileSync') return
    fs.appendFileSync(path, '{"half')
    throw systemError('ENOSPC')
  }
  const {error} = attempt(project, fill, () => writeNamedFile(project.at('plan.json'), '{"half": true}'))
  expect(error.message).toContain('the disk is full')
  expect(project.tree()).toEqual(original)
})
