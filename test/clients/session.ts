import {execFile, execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {afterAll} from 'vitest'
import {drivers, type Driver, type Turn} from './drivers.js'
import {startMock} from './mock.js'

/** The clients that run.js installed, each with its program. */
export const programs = JSON.parse(process.env.SKILLSHIFT_CLIENTS ?? '{}') as Record<string, string>
/** Copilot CLI takes part only in the tests of hooks. */
export const clientIds = Object.keys(programs).filter((id) => id !== 'copilot')

export const searchPath = [path.dirname(process.execPath), process.env.SKILLSHIFT_RIPGREP ?? [], '/usr/bin', '/bin']
  .flat()
  .join(':')

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'clients-')))
afterAll(() => fs.rmSync(scratch, {recursive: true, force: true}))

export function folderWith(files: Record<string, string>): string {
  const folder = fs.mkdtempSync(path.join(scratch, 'f'))
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true})
    fs.writeFileSync(path.join(folder, name), text)
  }
  return folder
}

export function repositoryWith(files: Record<string, string>): string {
  const folder = folderWith(files)
  execFileSync('git', ['init', '--quiet'], {cwd: folder})
  return folder
}

export function skillshift<T>(folder: string, ...args: string[]): T {
  const program = path.resolve('bin/skillshift.js')
  const env = {PATH: process.env.PATH, HOME: folderWith({})}
  return JSON.parse(
    execFileSync(process.execPath, [program, ...args, '--json'], {cwd: folder, env, encoding: 'utf8'})
  ) as T
}

/** The text of each request that a client sends in one session, with a new home and none of our environment. */
export async function requestsOf(
  id: string,
  folder: string,
  {prompt = 'hi', call, replyTo, approved, flags = []}: Turn = {}
): Promise<string[]> {
  const driver = drivers[id] as Driver
  const mock = await startMock(driver.protocol, replyTo ?? ((turn) => (turn === 0 ? {call} : {})))
  const {args, env: own, home = {}} = driver.launch(mock.url, prompt, approved)
  const proxy = {HTTP_PROXY: mock.url, HTTPS_PROXY: mock.url, NO_PROXY: '127.0.0.1'}
  const env = {PATH: searchPath, HOME: folderWith(home), TMPDIR: folderWith({}), ...proxy, ...own}
  try {
    await new Promise<void>((done, fail) => {
      const child = execFile(
        programs[id] as string,
        [...args, ...flags],
        {cwd: folder, env, timeout: 100_000},
        (error, output) =>
          error || mock.requests.length === 0 ? fail(new Error(`${id} failed: ${error?.message}\n${output}`)) : done()
      )
      child.stdin?.end()
    })
    return mock.requests
  } finally {
    mock.close()
  }
}
