// What the flags of `migrate` come to.
import {pickDefined} from '../../collections.js'
import type {RunOptions} from '../../commands/migrate.js'
import {planOptionKeys} from '../../plan/plan.js'
import type {MigrateFlags} from './commands.js'

export function readRunOptions(flags: MigrateFlags): RunOptions {
  return {...pickDefined(flags, [...planOptionKeys, 'budget', 'rules']), hidesHooks: chooseFormat(flags) !== 'json'}
}

/** `--dry-run` always wins. Naming a plan is asking for it to be applied. */
export function shouldWrite({yes, dryRun, plan, patch}: MigrateFlags): boolean {
  return !dryRun && (yes === true || (plan !== undefined && !patch))
}

/** A run with no flag that asks for more prints the summary. */
export function chooseFormat(flags: MigrateFlags): 'patch' | 'summary' | NonNullable<MigrateFlags['format']> {
  const {patch, json, format, summary, dryRun} = flags
  const isBare = !dryRun && !shouldWrite(flags)
  return patch ? 'patch' : json ? 'json' : (format ?? (summary || isBare ? 'summary' : 'text'))
}
