import * as z from 'zod'
import matchers from '../../triggers/fires.mjs?raw'
import shell from '../../triggers/shell.mjs?raw'
import {targetOf, type Check, type HookRule} from '../hooks.js'
import {restoreEndings} from '../../document/endings.js'
import {Refusal} from '../../refusal.js'
import {bodyOf} from '../templates/body.js'
import runtime from '../templates/hook.mjs?raw'

export const hookScriptPath = '.claude/hooks/skillshift.mjs'

type HookEntry = Check & {rule: string}

const signature = '// Written by skillshift from the rules in the instruction file.'
const rulesBlock = /(?<=\nconst rules = )\[\r?\n(?:[^]*?\n)??\]/

function entriesSchema(): z.ZodType<HookEntry[]> {
  const verdict = z.enum(['block', 'ask'])
  return z.array(
    z.union([
      z.looseObject({rule: z.string(), action: verdict, commands: z.array(z.string())}),
      z.looseObject({rule: z.string(), action: verdict, path: z.string()}),
      z.looseObject({
        rule: z.string(),
        action: z.literal('format'),
        run: z.array(z.string()),
        passFile: z.boolean(),
        extensions: z.array(z.string()).optional()
      })
    ])
  )
}

const emptyScript = `#!/usr/bin/env node
${signature}
// An agent's hook: it guards against slips, not against an adversary. To drop a rule, delete its line.
import {spawnSync} from 'node:child_process'
import {existsSync, readFileSync} from 'node:fs'
import path from 'node:path'
import {fileURLToPath} from 'node:url'

// Keep this list valid JSON, so that skillshift can add to it.
// prettier-ignore
const rules = [
]

${bodyOf(shell)}
${bodyOf(matchers)}
${bodyOf(runtime)}`

/** The hook's script. An earlier one of ours changes only if there is a new rule, and then gets this release's code too. */
export function renderHookScript(rules: HookRule[], existing: string | undefined): string {
  const script = existing ?? emptyScript
  const earlier = entriesOf(script)
  const added = new Map(rules.map(({rule, check}): [string, HookEntry] => [targetOf(check), {rule, ...check}]))
  const known = new Set(earlier.map(lineOf))
  if ([...added.values()].every((entry) => known.has(lineOf(entry)))) return script

  const lines = [...earlier.filter((entry) => !added.has(targetOf(entry))), ...added.values()].map(lineOf).sort()
  const block = `[\n${lines.join(',\n')}\n]`
  return restoreEndings(
    emptyScript.replace(rulesBlock, () => block),
    script
  )
}

function lineOf(entry: HookEntry): string {
  return `  ${JSON.stringify(entry)}`
}

function entriesOf(script: string): HookEntry[] {
  if (!script.includes(signature)) {
    throw new Refusal(hookScriptPath, 'skillshift did not write this file', 'Rename it, or run without --hooks.')
  }
  try {
    // Deleting the last rule's line leaves a comma behind.
    return entriesSchema().parse(JSON.parse(rulesBlock.exec(script)?.[0].replace(/,\s*\]$/, ']') ?? ''))
  } catch {
    throw new Refusal(
      hookScriptPath,
      'its list of rules cannot be read',
      'Make the list valid JSON, or delete the file.'
    )
  }
}

/** A script's code, and the sentences in its list of rules. With no script, those of a new one. */
export function partsOfHookScript(script: string = emptyScript): {code: string; rules: string[]} {
  const rules = [...(rulesBlock.exec(script)?.[0] ?? '').matchAll(/"rule": ?("(?:[^"\\]|\\.)*")/g)]
  return {code: script.replace(rulesBlock, ''), rules: rules.map(([, rule = '']) => JSON.parse(rule) as string)}
}
