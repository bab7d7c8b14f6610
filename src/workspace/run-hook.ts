import {spawn} from 'node:child_process'

export interface HookRun {
  command: string
  /** Absolute paths. */
  folder: string
  pluginRoot?: string
  seconds: number
}

export type HookResult = {output: string} | {failure: string}

const mostOutputBytes = 1024 * 1024

/** Runs a SessionStart hook as Claude Code would. This is the only place where skillshift runs what it has read. */
export function runHook({command, folder, pluginRoot, seconds}: HookRun): Promise<HookResult> {
  return new Promise((done) => {
    const env = {...process.env, CLAUDE_PROJECT_DIR: folder, CLAUDE_PLUGIN_ROOT: pluginRoot}
    // In a process group of its own, the time limit also reaches what the hook starts.
    const detached = process.platform !== 'win32'
    const child = spawn(command, {shell: true, cwd: folder, env, detached, stdio: ['pipe', 'pipe', 'ignore']})
    const chunks: Buffer[] = []
    let size = 0
    const finish = (result: HookResult): void => {
      clearTimeout(timer)
      process.off('SIGINT', interrupt)
      done(result)
    }
    const stop = (failure: string): void => {
      try {
        if (child.pid) process.kill(detached ? -child.pid : child.pid, 'SIGKILL')
      } catch {
        // It ended in the meantime.
      }
      child.stdout.destroy()
      finish({failure})
    }
    const interrupt = (): void => {
      stop('interrupted')
      process.kill(process.pid, 'SIGINT')
    }
    const timer = setTimeout(() => stop(`timed out after ${seconds} s`), Math.min(seconds * 1000, 2 ** 31 - 1))
    process.once('SIGINT', interrupt)
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk)
      if ((size += chunk.length) > mostOutputBytes) stop('printed more than 1 MiB')
    })
    child.on('error', (error) => finish({failure: error.message}))
    child.on('close', (code, signal) =>
      finish(code === 0 ? {output: Buffer.concat(chunks).toString()} : {failure: `ended with ${code ?? signal}`})
    )
    // A hook need not read its input.
    child.stdin.on('error', () => undefined)
    child.stdin.end(JSON.stringify({hook_event_name: 'SessionStart', source: 'startup', cwd: folder}))
  })
}
