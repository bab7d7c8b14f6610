import {spawnSync, type SpawnSyncOptions, type SpawnSyncReturns} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {onTestFinished} from 'vitest'

/** Writes files into a folder that lasts as long as the test. */
export function folderWith(files: Record<string, string>): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skillshift logic '))
  onTestFinished(() => fs.rmSync(folder, {recursive: true, force: true}))
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true})
    fs.writeFileSync(path.join(folder, name), text, {mode: 0o755})
  }
  return folder
}

export function node(args: string[], options: SpawnSyncOptions = {}): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, args, {...options, encoding: 'utf8'})
}

/** Text that would run, or break the syntax, if it entered a script as code. */
export const hostile = [
  `it's "quoted" \\ and \\' too`,
  '`touch pwned` ${process.exit(7)}',
  '$(touch pwned) $& $1',
  '*/ process.exit(7) /*',
  `'); process.exit(7); ('`,
  'one\ntwo\u2028three\n]',
  '</script> __proto__'
]

/** Markdown that reads as exactly this text. */
export function escaped(text: string): string {
  return text.replace(/[^a-z0-9 ]/gi, (mark) => `&#${mark.charCodeAt(0)};`)
}
