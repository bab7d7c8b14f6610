import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import spawn from 'cross-spawn'
import {onExit} from 'signal-exit'

export interface Program {
  /** Without `args`, a line for the shell. */
  command: string
  args?: string[]
  /** Added to this process's own. */
  env?: Record<string, string | undefined>
  input?: string
  seconds: number
  /** Ends the program as soon as its output has said enough. */
  until?(output: string): boolean
}

export interface ProgramResult {
  output: string
  errors: string
  /** Undefined if it ended with 0, or by `until`. */
  failure?: string
  timedOut?: boolean
}

const mostOutputBytes = 1024 * 1024

/** Runs a program in an absolute folder. The time limit and Ctrl-C end it, with all that it has started. */
export function runProgram(
  {command, args, env, input = '', seconds, until}: Program,
  cwd: string
): Promise<ProgramResult> {
  return new Promise((done) => {
    const detached = process.platform !== 'win32'
    const kill = (): void => {
      try {
        if (child.pid && detached) process.kill(-child.pid, 'SIGKILL')
        else if (child.pid) spawn.sync('taskkill', ['/pid', String(child.pid), '/t', '/f'])
      } catch {
        // It ended in the meantime.
      }
    }
    // This comes first, or a Ctrl-C just after the start would leave the program running.
    const forget = onExit(kill)
    const child = spawn(command, args ?? [], {shell: !args, cwd, env: {...process.env, PWD: cwd, ...env}, detached})
    const printed = {output: '', errors: ''}
    const finish = (failure?: string, timedOut?: boolean): void => {
      clearTimeout(timer)
      forget()
      done({...printed, failure, timedOut})
    }
    const stop = (failure?: string, timedOut?: boolean): void => {
      kill()
      for (const stream of [child.stdout, child.stderr]) stream?.destroy()
      finish(failure, timedOut)
    }
    const timer = setTimeout(() => stop(`timed out after ${seconds} s`, true), Math.min(seconds * 1000, 2 ** 31 - 1))
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      printed.output += text
      if (printed.output.length > mostOutputBytes) stop('printed more than 1 MiB')
      else if (until?.(printed.output)) stop()
    })
    child.stderr
      ?.setEncoding('utf8')
      .on('data', (text: string) => (printed.errors = (printed.errors + text).slice(-20_000)))
    child.on('error', (error) => finish(error.message))
    child.on('close', (code, signal) => finish(code === 0 ? undefined : `ended with ${code ?? signal}`))
    // A program need not read its input.
    child.stdin?.on('error', () => undefined).end(input)
  })
}

/** Does some work in a new folder that holds only these files, and removes that folder however the work ends. */
export async function inNewFolder<T>(files: Record<string, string>, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillshift-')))
  const remove = (): void => fs.rmSync(folder, {recursive: true, force: true, maxRetries: 3})
  const forget = onExit(remove, {alwaysLast: true})
  try {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true})
      fs.writeFileSync(path.join(folder, name), text)
    }
    return await work(folder)
  } finally {
    forget()
    remove()
  }
}
