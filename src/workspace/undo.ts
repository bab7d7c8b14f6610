import fs from 'node:fs'
import nodePath from 'node:path'
import {normalize} from '../document/endings.js'
import {Refusal} from '../refusal.js'
import {remove, removeIfEmpty, nameTemporaryFile, writeAtomically} from './atomic.js'
import {readEntry} from './disk.js'
import {describeFailure} from './failures.js'
import {refuseChangedKinds} from './folders.js'
import {dropSlot, lastSlot, markSlot, readRecord, type JournalRecord} from './journal.js'
import {withLock} from './lock.js'
import type {Project} from './project.js'
import {sameContent, type Change, type Entry} from './snapshot.js'

export interface UndoResult {
  restored: string[]
  removed: string[]
}

function isUntouched(now: Entry | undefined, before: Entry | undefined): boolean {
  return sameContent(now, before) && (now?.type !== 'file' || before?.type !== 'file' || now.mode === before.mode)
}

/**
 * In reverse order, so that text is back in the root before its skill goes. Safe to repeat after a kill.
 * `onStep` hears of each path before it is touched.
 */
export function revert(
  project: Project,
  {changes, folders}: JournalRecord,
  onStep?: (path: string) => void
): UndoResult {
  const result: UndoResult = {restored: [], removed: []}
  for (const {path, before} of changes.toReversed()) {
    onStep?.(path)
    const absolute = nodePath.join(project.root, path)
    remove(nameTemporaryFile(absolute))
    // What a run never reached needs neither room on the disk nor the right to write.
    if (isUntouched(readEntry(absolute), before)) continue
    if (before) {
      fs.mkdirSync(nodePath.dirname(absolute), {recursive: true})
      writeAtomically(absolute, before, {exactMode: true})
    } else remove(absolute)
    result[before ? 'restored' : 'removed'].unshift(path)
  }
  for (const folder of folders.toReversed()) {
    onStep?.(folder)
    removeIfEmpty(nodePath.join(project.root, folder))
  }
  return result
}

export interface UndoOptions {
  /** Discards edits made since. */
  force?: boolean
  dryRun?: boolean
}

/** With `core.autocrlf` a checkout changes line endings, and that is no edit. */
function readsAs(now: Entry | undefined, recorded: Entry | undefined): boolean {
  const plain = (entry: Entry | undefined): Entry | undefined =>
    entry?.type === 'file' ? {...entry, text: normalize(entry.text)} : entry
  return sameContent(plain(now), plain(recorded))
}

function refuseToUndo(project: Project, {changes}: JournalRecord, isPending: boolean): void {
  const states = changes.map((change) => ({...change, now: readEntry(nodePath.join(project.root, change.path))}))
  const isAbsent = ({now, before, after}: (typeof states)[number]): boolean =>
    !readsAs(now, after) && (Boolean(before) || !now)
  const paths = (some: Change[]): string => some.map(({path}) => path).join(', ')
  const isElsewhere =
    states.every(({now, before}) => readsAs(now, before)) ||
    (states.every(isAbsent) && states.some(({before}) => !before))
  const edited = states.filter(({now, before, after}) => !readsAs(now, after) && !readsAs(now, before))
  if (!isPending && isElsewhere) {
    const forced =
      edited.length > 0
        ? `\`skillshift undo --force\` would overwrite ${paths(edited)}; to drop the record alone, delete it from ${project.stateFolder}.`
        : 'If you have reverted it yourself, `skillshift undo --force` drops its record.'
    const reason = 'the last migration is not in this work tree'
    throw new Refusal(paths(changes.slice(-1)), reason, `Go to the branch that has it. ${forced}`)
  }
  const fix = 'Save those edits elsewhere, then run `skillshift undo --force`.'
  if (edited.length > 0)
    throw new Refusal(paths(edited), 'edited since the migration, and undo would discard that', fix)
}

function describeOutcome(project: Project, {changes}: JournalRecord): UndoResult {
  const touched = changes.filter(({path, before}) => !isUntouched(readEntry(nodePath.join(project.root, path)), before))
  const pathsOf = (hadText: boolean): string[] =>
    touched.filter(({before}) => Boolean(before) === hadText).map(({path}) => path)
  return {restored: pathsOf(true), removed: pathsOf(false)}
}

/** Reverts the last run that changed something; undefined if there is none. */
export function undoLastRun(project: Project, {force, dryRun}: UndoOptions = {}): UndoResult | undefined {
  if (!fs.existsSync(project.stateFolder)) return project.former && undoLastRun(project.former, {force, dryRun})
  return withLock(project, () => {
    const slot = lastSlot(project)
    if (!slot) return undefined
    const record = readRecord(project, slot)
    refuseChangedKinds(project, record.changes)
    if (!force) refuseToUndo(project, record, slot.pending)
    if (dryRun) return describeOutcome(project, record)
    let current = project.stateFolder
    try {
      const pending = markSlot(project, slot, true)
      const result = revert(project, record, (path) => (current = path))
      current = project.stateFolder
      dropSlot(project, pending)
      return result
    } catch (error) {
      const fix = 'No text is lost. Fix that, then run `skillshift undo` again.'
      throw new Error(`${current}: undo stopped, as ${describeFailure(error)}. ${fix}`, {cause: error})
    }
  })
}

/** What the last run reported, while its changes are still in the work tree. */
export function lastReport(project: Project): unknown {
  const slot = lastSlot(project)
  const {changes = [], report} = slot ? readRecord(project, slot) : {}
  return changes.some(({path, after}) => readsAs(readEntry(nodePath.join(project.root, path)), after))
    ? report
    : undefined
}
