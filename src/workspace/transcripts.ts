// Where clients keep their transcripts. None of these places is a promised interface, so what is missing is skipped.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

/** The files of one session: its own, then its subagents'. `folder` is where it started, if no row says so. */
export interface Transcript {
  client: 'claude' | 'codex' | 'gemini'
  files: string[]
  folder?: string
}

/** A longer row is an image or a tool's output. */
const longestRow = 4 * 1024 * 1024

const geminiHome = (): string => path.join(process.env.GEMINI_CLI_HOME || os.homedir(), '.gemini')

function orNothing<T>(read: () => T[]): T[] {
  try {
    return read()
  } catch {
    return []
  }
}

function listLogs(folder: string, recursive: boolean): string[] {
  const names = orNothing(() => fs.readdirSync(folder, {recursive, encoding: 'utf8'}))
  return names.filter((name) => name.endsWith('.jsonl')).map((name) => path.join(folder, name))
}

/** Each folder in which Gemini CLI was started, with its short name. */
function listGeminiProjects(): [string, string][] {
  const read = (): string => fs.readFileSync(path.join(geminiHome(), 'projects.json'), 'utf8')
  return orNothing(() => Object.entries<string>(JSON.parse(read()).projects)).filter(([, name]) =>
    /^[\w-]+$/.test(name)
  )
}

/** The sessions that may be of the project at this absolute path. Their rows, or `folder`, say which are. */
export function listTranscripts(root: string): Transcript[] {
  const claude = path.join(process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), '.claude'), 'projects')
  const codex = process.env.CODEX_HOME || path.join(os.homedir(), '.codex')
  const prefix = root.replace(/[^a-z\d]/gi, '-').slice(0, 200)
  return [
    ...orNothing(() => fs.readdirSync(claude))
      .filter((name) => name.replace(/[^a-z\d]/gi, '-').startsWith(prefix))
      .flatMap((name) => listLogs(path.join(claude, name), false))
      .map((file) => ({client: 'claude' as const, files: [file, ...listLogs(file.replace(/\.jsonl$/, ''), true)]})),
    ...['sessions', 'archived_sessions']
      .flatMap((name) => listLogs(path.join(codex, name), true))
      .map((file) => ({client: 'codex' as const, files: [file]})),
    ...listGeminiProjects().flatMap(([folder, name]) => {
      const all = folder.startsWith(root) ? listLogs(path.join(geminiHome(), 'tmp', name, 'chats'), true) : []
      // A subagent's folder is its parent's id, whose first eight characters end the parent's file name.
      const findOwn = (file: string): string[] =>
        all.filter((other) => file.endsWith(`-${path.basename(path.dirname(other)).slice(0, 8)}.jsonl`))
      const sessions = all.filter((file) => path.basename(path.dirname(file)) === 'chats')
      return sessions.map((file) => ({client: 'gemini' as const, files: [file, ...findOwn(file)], folder}))
    })
  ]
}

/** The lines of a file of any size, less those that are too long. They share one buffer, which bounds the memory. */
export function* readLines(file: string): Generator<string> {
  const [handle] = orNothing(() => [fs.openSync(file, 'r')])
  if (handle === undefined) return
  const buffer = Buffer.allocUnsafe(longestRow)
  try {
    let [filled, isSkipping] = [0, false]
    for (let count; (count = fs.readSync(handle, buffer, filled, Math.min(65_536, longestRow - filled), null));) {
      const chunk = buffer.subarray(0, filled + count)
      let start = 0
      for (let end = chunk.indexOf(10, filled); end >= 0; end = chunk.indexOf(10, start)) {
        if (!isSkipping) yield chunk.toString('utf8', start, end)
        ;[start, isSkipping] = [end + 1, false]
      }
      filled = start > 0 ? chunk.copy(buffer, 0, start) : chunk.length
      if (filled === longestRow) [filled, isSkipping] = [0, true]
    }
    if (filled > 0 && !isSkipping) yield buffer.toString('utf8', 0, filled)
  } finally {
    fs.closeSync(handle)
  }
}

/** Deletes what Gemini CLI saved of its runs in a temporary folder of ours. It has no setting to save nothing. */
export function forgetGeminiSessions(folder: string): void {
  for (const [, name] of listGeminiProjects().filter(([other]) => other === folder))
    for (const kind of ['tmp', 'history'])
      fs.rmSync(path.join(geminiHome(), kind, name), {recursive: true, force: true})
}
