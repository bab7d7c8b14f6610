import {execFile} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {onTestFinished} from 'vitest'
import {drivers} from './drivers.js'
import {startMock} from './mock.js'
import {folderWith, programs, searchPath} from './session.js'

/** Someone who has one client installed, a home folder that lasts, and `model` on loopback. */
export async function startUser(id, model) {
  const driver = drivers[id]
  const mock = await startMock(driver.protocol, () => model(mock.requests.at(-1)))
  onTestFinished(mock.close)
  const tools = folderWith({})
  fs.symlinkSync(programs[id], path.join(tools, id))
  const {env: own, home: settings = {}} = driver.launch(mock.url, '')
  const home = folderWith(settings)
  const proxy = {HTTP_PROXY: mock.url, HTTPS_PROXY: mock.url, NO_PROXY: '127.0.0.1'}
  const env = {PATH: `${tools}:${searchPath}`, HOME: home, TMPDIR: folderWith({}), ...proxy, ...own}
  const run = (cwd, program, args) =>
    new Promise((done) => {
      const end = (error, stdout, stderr) => done({status: error ? (error.code ?? 1) : 0, stdout, stderr})
      execFile(program, args, {cwd, env, timeout: 220_000}, end).stdin.end()
    })
  return {
    mock,
    home,
    client: (folder, ...args) => run(folder, programs[id], args),
    chat: (folder, prompt, ...flags) => run(folder, programs[id], [...driver.launch(mock.url, prompt).args, ...flags]),
    skillshift: (folder, ...args) => run(folder, process.execPath, [path.resolve('bin/skillshift.js'), ...args])
  }
}

/** The call with which a client's model opens a skill. */
export function openSkill(id, name) {
  const read = {name: 'exec_command', input: {cmd: `cat .claude/skills/${name}/SKILL.md`}}
  return id === 'codex' ? {call: read} : drivers[id].open(name)
}
