import {relative} from 'node:path'
import {pickDefined} from '../../collections.js'
import {planOptionKeys} from '../../plan/plan.js'
import {findProjectToChange, type Project} from '../../workspace/project.js'
import type {RunOptions} from '../../commands/migrate.js'
import {clean, counted} from '../terminal.js'
import type {MigrateFlags} from './commands.js'

export function readRunOptions(flags: MigrateFlags): RunOptions {
  return {...pickDefined(flags, [...planOptionKeys, 'budget', 'rules']), hidesHooks: chooseFormat(flags) !== 'json'}
}

/** `--dry-run` always wins. Naming a plan is asking for it to be applied. */
export function shouldWrite({yes, dryRun, plan, patch}: MigrateFlags): boolean {
  return !dryRun && (yes === true || (plan !== undefined && !patch))
}

/** With no flag that asks for more, it is the summary. */
export function chooseFormat(flags: MigrateFlags): 'patch' | 'summary' | NonNullable<MigrateFlags['format']> {
  const {patch, json, format, summary, dryRun} = flags
  const isBare = !dryRun && !shouldWrite(flags)
  return patch ? 'patch' : json ? 'json' : (format ?? (summary || isBare ? 'summary' : 'text'))
}

/** What follows a summary that wrote nothing. */
export function nextLines({assist, assistCommand, answer, plan}: MigrateFlags): string[] {
  const isOffline = [assist, assistCommand, answer, plan].every((flag) => flag === undefined)
  return [
    'Next, with the same path and flags: `skillshift migrate --dry-run` shows the diff, and `skillshift migrate --yes` writes it.',
    ...(isOffline
      ? [
          'An agent judges and words better: add --assist or, as an agent, answer `skillshift brief` yourself and add --answer FILE.'
        ]
      : [])
  ]
}

/** `undoPath` is needed where `undo` would not find the project from the working directory. */
export function describeEnding(files: number, written: boolean, undoPath: string = ''): string {
  if (files === 0) return 'Nothing to change.'
  return written
    ? `Wrote ${counted(files, 'file')}. \`${clean(`skillshift undo ${undoPath}`.trim())}\` reverts this.`
    : `Dry run: nothing was written. Add --yes, without --dry-run, to write ${counted(files, 'file')}.`
}

export function undoPathOf({root}: Project): string {
  return findProjectToChange('.').root === root ? '' : relative('.', root)
}
