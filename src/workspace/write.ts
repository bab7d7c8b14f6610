import fs from 'node:fs'
import nodePath from 'node:path'
import {Refusal} from '../refusal.js'
import {ifPossible, remove, removeIfEmpty, writeAtomically} from './atomic.js'
import {readEntry, takeSnapshot} from './disk.js'
import {readErrorCode, describeFailure} from './failures.js'
import {refuseLossyFlows} from './flows.js'
import {listParentFolders, refuseChangedKinds} from './folders.js'
import {beginRecord, dropSlot, lastSlot, markSlot, type JournalRecord, type JournalSlot} from './journal.js'
import {refuseIfBusy, withLock} from './lock.js'
import type {Project} from './project.js'
import {sameContent, type Change} from './snapshot.js'
import {revert} from './undo.js'
import type {Verified} from './verified.js'

/** Stops a command from building on a run that was cut short. */
export function refuseIfInterrupted(project: Project): void {
  if (!lastSlot(project)?.pending) return
  refuseIfBusy(project)
  // The run that the record belongs to may have ended well between the two looks.
  if (!lastSlot(project)?.pending) return
  const fix = 'Run `skillshift undo` to restore the files, then try again.'
  throw new Refusal(project.root, 'an earlier run was cut short; no text is lost', fix)
}

function refuseIfChanged(project: Project, {path, before}: Change): void {
  if (sameContent(readEntry(nodePath.join(project.root, path)), before)) return
  throw new Refusal(path, 'it changed after skillshift read it', 'Nothing was written. Run the command again.')
}

/** Takes back what a failed run wrote, and says how to finish that if the disk refuses this too. */
function rollBack(project: Project, record: JournalRecord, slot: JournalSlot, failure: Refusal): Error {
  try {
    revert(project, record)
    dropSlot(project, slot)
    return failure
  } catch {
    const fix = 'No text is lost. Fix that, then run `skillshift undo` to restore the files.'
    return new Error(`${failure.subject}: ${failure.reason}. ${fix}`)
  }
}

/** Writes verified changes in their order, under one journal record. */
export function writeChanges(project: Project, {changes, flows}: Verified, report?: unknown): void {
  if (changes.length === 0) return
  refuseLossyFlows(takeSnapshot(project), flows)
  withLock(project, () => {
    refuseIfInterrupted(project)
    const absolute = (path: string): string => nodePath.join(project.root, path)
    refuseChangedKinds(project, changes)
    for (const change of changes) refuseIfChanged(project, change)
    const record: JournalRecord = {
      version: changes.every(({after}) => after) ? 1 : 2,
      changes,
      report,
      folders: listParentFolders(changes).filter((path) => !fs.existsSync(absolute(path)))
    }
    let slot: JournalSlot | undefined
    let current = project.stateFolder
    let written = 0
    try {
      slot = beginRecord(project, record)
      for (current of record.folders) fs.mkdirSync(absolute(current))
      for (const change of changes) {
        current = change.path
        const lastCheck = (): void => refuseIfChanged(project, change)
        if (change.after)
          writeAtomically(absolute(current), change.after, {exactMode: change.before?.type === 'file', lastCheck})
        else {
          lastCheck()
          remove(absolute(current))
        }
        written++
      }
      for (current of listParentFolders(changes.filter(({after}) => !after))
        .filter(Boolean)
        .reverse())
        removeIfEmpty(absolute(current))
      current = project.stateFolder
      markSlot(project, slot, false)
    } catch (error) {
      const fix = 'Every file is as it was. Fix that and run the command again.'
      const failure =
        error instanceof Refusal
          ? error
          : new Refusal(current, `it cannot be written, as ${describeFailure(error)}`, fix)
      throw slot ? rollBack(project, {...record, changes: changes.slice(0, written)}, slot, failure) : failure
    }
  })
}

/** A file that the user asked for by name, such as a saved plan. It never replaces another. */
export function writeNamedFile(path: string, text: string): void {
  if (fs.existsSync(path)) throw new Refusal(path, 'it exists already', 'Choose another name.')
  try {
    fs.writeFileSync(path, text, {flag: 'wx'})
  } catch (error) {
    // Half a file would stand in the way of the next try.
    if (readErrorCode(error) !== 'EEXIST') ifPossible(() => remove(path))
    throw new Refusal(path, `it cannot be written, as ${describeFailure(error)}`, 'Fix that, or choose another place.')
  }
}
