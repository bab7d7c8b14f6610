import {spawnSync, type SpawnSyncOptions, type SpawnSyncReturns} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {onTestFinished} from 'vitest'
import {parseMarkdown} from '../../src/document/markdown.js'
import {findDecisions} from '../../src/logic/decisions.js'
import {renderDecision} from '../../src/logic/decision/script.js'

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

export function decisionsIn(markdown: string): ReturnType<typeof findDecisions> {
  return findDecisions(parseMarkdown(markdown).children, 'Policy')
}

export function scriptFor(markdown: string) {
  const {decisions, problems} = decisionsIn(markdown)
  if (!decisions[0]) throw new Error(`No decision: ${JSON.stringify(problems)}`)
  const {script, test, usage} = renderDecision(decisions[0], 'policy')
  const folder = folderWith({'policy.mjs': script, 'policy.test.mjs': test})
  const run = (args: string) => node(['policy.mjs', ...args.split(' ').filter(Boolean)], {cwd: folder})
  return {folder, usage, run, test, runTests: () => node(['--test', 'policy.test.mjs'], {cwd: folder})}
}

export function list(...items: string[]): string {
  return items.map((item) => item.replace(/^ */, '$&- ')).join('\n')
}

export function table(head: string, ...rows: string[]): string {
  return [head, head.replace(/[^|]+/g, '---'), ...rows].map((row) => `| ${row} |`).join('\n')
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
