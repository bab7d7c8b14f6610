import fs from 'node:fs'
import nodePath from 'node:path'
import {Refusal} from '../refusal.js'
import {flushFolder, ifPossible, writeAtomically, rename} from './atomic.js'
import {readErrorCode, describeFailure} from './failures.js'
import {leavesProject} from './paths.js'
import type {Project} from './project.js'
import type {Change, Entry} from './snapshot.js'

/** All that `undo` needs to revert one run. */
export interface JournalRecord {
  /** 2 if it deletes a file, which a reader of version 1 could not restore. */
  version: 1 | 2
  changes: Change[]
  /** The folders that the run made, parents first. */
  folders: string[]
  /** What the run reported, so that it can be described later. */
  report?: unknown
}

/** A record is `<number>.pending.json` while its run or its undo is under way, and `<number>.json` otherwise. */
export interface JournalSlot {
  number: number
  pending: boolean
}

type Journal = Pick<Project, 'stateFolder'>

function locateRecord(project: Journal, {number, pending}: JournalSlot): string {
  return nodePath.join(project.stateFolder, `${number}${pending ? '.pending' : ''}.json`)
}

function unreadable(path: string, error: unknown): Refusal {
  const reason = `the undo record cannot be read, as ${describeFailure(error)}`
  return new Refusal(path, reason, 'Nothing was written. Make it readable and run the command again.')
}

/** The records and the claims. Another run may remove their folder at any moment. */
export function stateNames({stateFolder}: Journal): string[] {
  try {
    return fs.readdirSync(stateFolder)
  } catch (error) {
    if (readErrorCode(error) === 'ENOENT' || readErrorCode(error) === 'ENOTDIR') return []
    throw unreadable(stateFolder, error)
  }
}

/** The newest comes first. */
function listSlots(project: Journal): JournalSlot[] {
  return stateNames(project)
    .filter((name) => /^\d+(?:\.pending)?\.json$/.test(name))
    .map((name) => ({number: Number.parseInt(name), pending: name.includes('pending')}))
    .sort((a, b) => b.number - a.number)
}

export function lastSlot(project: Journal): JournalSlot | undefined {
  return listSlots(project)[0]
}

export function beginRecord(project: Project, record: JournalRecord): JournalSlot {
  const slot = {number: (lastSlot(project)?.number ?? 0) + 1, pending: true}
  writeAtomically(locateRecord(project, slot), {type: 'file', text: JSON.stringify(record), mode: 0o600})
  // The record holds all the old text, so it must be on the disk before any of that is replaced.
  flushFolder(project.stateFolder)
  return slot
}

export function markSlot(project: Project, slot: JournalSlot, pending: boolean): JournalSlot {
  const marked = {...slot, pending}
  if (slot.pending !== pending) rename(locateRecord(project, slot), locateRecord(project, marked))
  return marked
}

export function dropSlot(project: Project, slot: JournalSlot): void {
  fs.unlinkSync(locateRecord(project, slot))
}

function isSafePath(path: unknown): boolean {
  return typeof path === 'string' && path !== '' && !leavesProject(path) && !/(?:^|[/\\])\.git(?:[/\\]|$)/i.test(path)
}

function isEntry(entry: Entry): boolean {
  if (entry.type === 'link') return typeof entry.target === 'string'
  return entry.type === 'file' && typeof entry.text === 'string' && Number.isInteger(entry.mode) && entry.mode >= 0
}

export function readRecord(project: Journal, slot: JournalSlot): JournalRecord {
  const file = locateRecord(project, slot)
  try {
    const record = JSON.parse(fs.readFileSync(file, 'utf8')) as JournalRecord
    if (record.version > 2) throw new Refusal(file, 'a newer skillshift wrote this undo record', 'Upgrade skillshift.')
    const isChange = ({path, before, after}: Change): boolean =>
      isSafePath(path) && (after ? isEntry(after) : record.version === 2) && (!before || isEntry(before))
    if (record.version >= 1 && record.changes.every(isChange) && record.folders.every(isSafePath)) return record
  } catch (error) {
    if (error instanceof Refusal) throw error
    if (readErrorCode(error)) throw unreadable(file, error)
  }
  throw new Refusal(file, 'this undo record is damaged', 'Restore your files from version control, then delete it.')
}

export function* listRecordedTexts(project: Journal, path: string): Generator<string> {
  for (const slot of listSlots(project)) {
    let change: Change | undefined
    // These texts are only a help, so a damaged record is passed over.
    ifPossible(() => (change = readRecord(project, slot).changes.find((one) => one.path === path)))
    for (const entry of [change?.after, change?.before]) if (entry?.type === 'file') yield entry.text
  }
}
