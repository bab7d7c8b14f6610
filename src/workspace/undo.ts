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

function isUntouched({root}: Project, {path, before}: Change): boolean {
  const now = readEntry(nodePath.join(root, path))
  return sameContent(now, before) && (now?.type !== 'file' || before?.type !== 'file' || now.mode === before.mode)
}

/**
 * In reverse order, so that text is back in the root before its skill goes. Safe to repeat after a kill.
 * `onStep` hears of each path before it is touched.
 */
export function revert(project: Project, {changes, folders}: JournalRecord, onStep?: (path: string) => void): void {
  for (const {path, before} of changes.toReversed()) {
    onStep?.(path)
    const absolute = nodePath.join(project.root, path)
    remove(nameTemporaryFile(absolute))
    // What a run never reached needs neither room on the disk nor the right to write.
    if (isUntouched(project, {path, before})) continue
    if (before) {
      fs.mkdirSync(nodePath.dirname(absolute), {recursive: true})
      writeAtomically(absolute, before, {exactMode: true})
    } else remove(absolute)
  }
  for (const folder of folders.toReversed()) {
    onStep?.(folder)
    removeIfEmpty(nodePath.join(project.root, folder))
  }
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

/** Undo must not discard an edit, nor drop the record of a run that is on another branch. */
function refuseToUndo(project: Project, {changes}: JournalRecord, isPending: boolean): void {
  const states = changes.map((change) => ({...change, now: readEntry(nodePath.join(project.root, change.path))}))
  const isHere = isPending || states.some(({now, after}) => readsAs(now, after))
  const edited = states.filter(({now, before, after}) => !readsAs(now, after) && !readsAs(now, before))
  const fix = `If it is on another branch, go there. Otherwise \`skillshift undo --force\` ${edited.length > 0 ? 'discards these edits, so save them elsewhere first' : 'drops its record'}.`
  if (edited.length > 0) throw new Refusal(edited.map(({path}) => path).join(', '), 'edited since the migration', fix)
  if (!isHere) throw new Refusal(project.root, 'the last migration is not in this work tree', fix)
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
    const touched = record.changes.filter((change) => !isUntouched(project, change))
    const result = {
      restored: touched.filter(({before}) => before).map(({path}) => path),
      removed: touched.filter(({before}) => !before).map(({path}) => path)
    }
    if (dryRun) return result
    let current = project.stateFolder
    try {
      const pending = markSlot(project, slot, true)
      revert(project, record, (path) => (current = path))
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
