// Windows' behaviour, injected.
import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import {afterEach, expect, test, vi} from 'vitest'
import {migrate, undo} from '../../src/index.js'
import {guide} from '../migrate/memory.js'
import {bin, makeProject} from '../support/project.js'
import {systemError} from './faults.js'

const platform = Object.getOwnPropertyDescriptor(process, 'platform')
afterEach(() => {
  vi.restoreAllMocks()
  Object.defineProperty(process, 'platform', platform)
})

const refuseLinks = () =>
  vi.spyOn(fs, 'symlinkSync').mockImplementation(() => {
    throw systemError('EPERM')
  })

test('without the right to make links, a repository with only AGENTS.md is migrated, with a note', () => {
  const project = makeProject({'AGENTS.md': guide, 'app/CLAUDE.md': 'Hi.\n'})
  refuseLinks()
  const {notes} = migrate(project.root)
  expect(project.read('CLAUDE.md')).toBe('@AGENTS.md\n')
  expect([project.skills().length, project.has('.agents')]).toEqual([1, false])
  expect(notes).toContainEqual({file: '.agents/skills', message: expect.stringContaining('Developer Mode')})
})

test('a link that was asked for and cannot be made is a refusal, and nothing is lost', () => {
  const project = makeProject({'CLAUDE.md': guide})
  const before = project.tree()
  refuseLinks()
  expect(() => migrate(project.root, {bridge: 'symlink'})).toThrow(/CLAUDE\.md.*not permitted/)
  expect(project.tree()).toEqual(before)
})

test('a link whose target is read back with backslashes is still ours to undo', () => {
  const project = makeProject({'AGENTS.md': guide})
  const before = project.tree()
  migrate(project.root)
  expect(project.has('.agents/skills')).toBe(true)
  const {readlinkSync} = fs
  vi.spyOn(fs, 'readlinkSync').mockImplementation((path) => readlinkSync(path).replaceAll('/', '\\'))
  undo(project.root)
  expect(project.tree()).toEqual(before)
})

test('a rename is tried again while another program holds the file', () => {
  const project = makeProject({'CLAUDE.md': guide})
  const {renameSync} = fs
  let calls = 0
  vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (++calls % 3 > 0) throw systemError('EBUSY')
    renameSync(from, to)
  })
  Object.defineProperty(process, 'platform', {value: 'win32'})
  migrate(project.root)
  expect(project.skills()).toHaveLength(1)
})

test.skipIf(process.platform === 'win32')(
  'a client that is a .cmd launcher is found on the PATH alone, and started by cmd.exe',
  () => {
    const project = makeProject({
      'CLAUDE.md': guide,
      'claude.cmd': {text: '@echo off', mode: 0o755},
      'tools/claude.cmd': {text: '@echo off', mode: 0o755},
      'tools/cmd.exe': {text: '#!/bin/sh\necho "$@" > "$0.log"\nexit 1\n', mode: 0o755}
    })
    const asWindows = 'data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})'
    const env = {
      ...project.env,
      PATH: project.at('tools'),
      PATHEXT: '.cmd',
      // The parser would look for its Windows build.
      NAPI_RS_NATIVE_LIBRARY_PATH: process.report.getReport().sharedObjects.find((file) => file.includes('satteri')),
      TEMP: project.root,
      comspec: project.at('tools/cmd.exe')
    }
    spawnSync(process.execPath, ['--import', asWindows, bin, 'plan', '--assist', 'claude'], {cwd: project.root, env})
    expect(project.read('tools/cmd.exe.log')).toMatch(/^\/d .*\/s \/c "\S*tools\/claude/)
  }
)
