import {spawnSync} from 'node:child_process'

/** Git's output, or undefined if it is missing or fails. */
export function git(folder: string, args: string[], input?: string): Buffer | undefined {
  // A repository's config can name a program as its file monitor, and skillshift runs nothing that it reads.
  const result = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {cwd: folder, input, maxBuffer: 1 << 30})
  return result.status === 0 ? result.stdout : undefined
}

/** The fields of a command that was given `-z`. */
export function gitFields(folder: string, args: string[], input?: string): string[] {
  return git(folder, args, input)?.toString().split('\0').filter(Boolean) ?? []
}
