import fs from 'node:fs'
import nodePath from 'node:path'
import {unique} from '../collections.js'
import {Refusal} from '../refusal.js'
import {remove, removeIfEmpty, temporaryOf, writeAtomically} from './atomic.js'
import {readEntry} from './disk.js'
import {describeFailure} from './failures.js'
import {dropSlot, lastSlot, markSlot, readRecord, type JournalRecord} from './journal.js'
import {withLock} from './lock.js'
import {chainOf, folderOf} from './paths.js'
import type {Project} from './project.js'
import type {Entry} from './snapshot.js'

export interface UndoResult {
  restored: string[]
  removed: string[]
}

export function sameContent(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.type === 'file' && b?.type === 'file') return a.text === b.text && !a.fault && !b.fault
  if (a?.type === 'link' && b?.type === 'link') return a.target === b.target
  return a === b
}

/** Changes name real paths, so a link among their folders is new and may lead anywhere. */
export function refuseLinkedFolders(project: Project, folders: string[]): void {
  const linked = folders.find((path) => readEntry(nodePath.join(project.root, path))?.type === 'link')
  if (linked) throw new Refusal(linked, 'this folder has become a link', 'Put the folder back, then try again.')
}

/** In reverse order, so that text is back in the root before its skill goes. Safe to repeat after a kill. */
export function revert(project: Project, {changes, folders}: JournalRecord): void {
  for (const {path, before} of changes.toReversed()) {
    const absolute = nodePath.join(project.root, path)
    remove(temporaryOf(absolute))
    if (!before) remove(absolute)
    else {
      fs.mkdirSync(nodePath.dirname(absolute), {recursive: true})
      writeAtomically(absolute, before, true)
    }
  }
  for (const folder of folders.toReversed()) removeIfEmpty(nodePath.join(project.root, folder))
}

/** Reverts the last run that changed something; undefined if there is none. */
export function undoLastRun(project: Project, force: boolean): UndoResult | undefined {
  if (!fs.existsSync(project.stateFolder)) return undefined
  return withLock(project, () => {
    const slot = lastSlot(project)
    if (!slot) return undefined
    const record = readRecord(project, slot)
    refuseLinkedFolders(project, unique(record.changes.flatMap(({path}) => chainOf(folderOf(path)))))
    const edited = record.changes.filter(({path, before, after}) => {
      const now = readEntry(nodePath.join(project.root, path))
      return !sameContent(now, after) && !sameContent(now, before)
    })
    if (edited.length > 0 && !force) {
      const fix = 'Save those edits elsewhere, then run `skillshift undo --force`.'
      throw new Refusal(
        edited.map(({path}) => path).join(', '),
        'edited since the migration, and undo would discard that',
        fix
      )
    }
    try {
      const pending = markSlot(project, slot, true)
      revert(project, record)
      dropSlot(project, pending)
    } catch (error) {
      const fix = 'No text is lost. Fix that, then run `skillshift undo` again.'
      throw new Error(`${project.root}: undo stopped, as ${describeFailure(error)}. ${fix}`, {cause: error})
    }
    return {
      restored: record.changes.filter((change) => change.before).map((change) => change.path),
      removed: record.changes.filter((change) => !change.before).map((change) => change.path)
    }
  })
}
