import * as z from 'zod'
import {normalize, restoreEndings} from '../../document/endings.js'
import {Refusal} from '../../refusal.js'
import triggers from '../../triggers/fires.mjs?raw'
import shell from '../../triggers/shell.mjs?raw'
import {stripTemplate} from '../templates/body.js'
import runtime from '../templates/hook.mjs?raw'
import type {Check} from './model.js'

export const hookScriptPath = '.claude/hooks/skillshift.mjs'

/** One line of the script's list of rules. */
export type Guard = Check & {rule: string}

/** All that differs between one project's script and another's. */
export interface HookSetup {
  guards: Guard[]
  /** The folder whose skills it delivers, if it does. */
  skillsDir?: string
}

const signature = '// Written by skillshift'
const rulesBlock = /(?<=\nconst rules = )\[\n(?:[^]*?\n)??\]/
const skillsDirValue = /(?<=\nconst skillsDir = )(["'])(.*)\1/

function makeGuardsSchema(): z.ZodType<Guard[]> {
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

/** Writes this release's script, with the line endings of the one that it replaces. */
export function writeHookScript({guards, skillsDir}: HookSetup, existing: string = ''): string {
  const lines = guards.map((guard) => `\n  ${JSON.stringify(guard)}`).sort()
  const script = `#!/usr/bin/env node
${signature}. A run that adds to the two settings below also replaces the code.
// An agent's hook: it delivers skills when their triggers fire, and guards against slips, not against an adversary.
import {createRequire} from 'node:module'

// Importing these would load parts of them that are not used, and slow down every call.
const [fs, os, path, url] = ['node:fs', 'node:os', 'node:path', 'node:url'].map(createRequire(import.meta.url))

// The folder whose skills are delivered, or null for none. Their triggers are in their own front matter.
const skillsDir = ${JSON.stringify(skillsDir ?? null)}

// The rules that are enforced. To drop one, delete its line. Keep the list valid JSON, so that skillshift can read it.
// prettier-ignore
const rules = [${lines.join(',')}
]

${[shell, triggers, runtime].map(stripTemplate).join('\n')}`
  return restoreEndings(script, existing)
}

/** Reads the setup in a script of this release or an earlier one. */
export function readHookScript(saved: string, path: string = hookScriptPath): HookSetup {
  const script = normalize(saved)
  if (!script.includes(signature))
    throw new Refusal(path, 'skillshift did not write this file', 'Rename it, and run the command again.')
  try {
    // Deleting the last rule's line leaves a comma behind.
    const guards = makeGuardsSchema().parse(JSON.parse(rulesBlock.exec(script)?.[0].replace(/,\s*\]$/, ']') ?? ''))
    const folder = readDeliveredDir(script)
    return {guards, skillsDir: folder && (JSON.parse(`"${folder}"`) as string)}
  } catch {
    throw new Refusal(path, 'its list of rules cannot be read', 'Make the list valid JSON, or delete the file.')
  }
}

/** Reads the folder whose skills a script delivers, as the script spells it. A formatter may have changed the quotes. */
export function readDeliveredDir(script: string): string | undefined {
  return skillsDirValue.exec(normalize(script))?.[2] || undefined
}
