import {randomUUID} from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import nodePath from 'node:path'
import {readErrorCode} from './failures.js'
import type {Entry} from './snapshot.js'

const temporarySuffix = '.skillshift-tmp'

/** A fixed name, so that `undo` can clear away what a killed run left. */
export function nameTemporaryFile(absolute: string): string {
  return nodePath.join(nodePath.dirname(absolute), `.${nodePath.basename(absolute)}${temporarySuffix}`)
}

export function isTemporary(name: string): boolean {
  return name.endsWith(temporarySuffix)
}

/** For work whose failure harms nothing, and must not hide the failure that came before it. */
export function ifPossible(work: () => void): void {
  try {
    work()
  } catch {
    // Each caller says why it can go on.
  }
}

export function remove(absolute: string): void {
  if (fs.lstatSync(absolute, {throwIfNoEntry: false})) fs.unlinkSync(absolute)
}

/** Tried outside the project, so that a dry run can ask too. */
export function tryLink(): boolean {
  const path = nodePath.join(os.tmpdir(), `skillshift-${randomUUID()}`)
  try {
    fs.symlinkSync('.', path)
    fs.unlinkSync(path)
    return true
  } catch (error) {
    return readErrorCode(error) !== 'EPERM'
  }
}

/** In milliseconds. On Windows a virus scanner or an editor may hold a file for a moment. */
const renamePauses = [10, 30, 100, 300, 1000]

export function rename(from: string, to: string): void {
  for (const pause of process.platform === 'win32' ? renamePauses : []) {
    try {
      return fs.renameSync(from, to)
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes(readErrorCode(error) ?? '')) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  fs.renameSync(from, to)
}

export interface WriteOptions {
  /** The umask does not apply. */
  exactMode?: boolean
  /** Called after the slow part, just before the old file goes. It may throw to call the write off. */
  lastCheck?: () => void
}

/** Puts a file or link in place in one step; a link at the path is replaced, never written through. */
export function writeAtomically(absolute: string, entry: Entry, {exactMode, lastCheck}: WriteOptions = {}): void {
  const temporary = nameTemporaryFile(absolute)
  remove(temporary)
  try {
    if (entry.type === 'link') fs.symlinkSync(entry.target.replaceAll('/', nodePath.sep), temporary)
    else {
      const descriptor = fs.openSync(temporary, 'wx', entry.mode)
      try {
        fs.writeFileSync(descriptor, entry.text)
        if (exactMode) fs.fchmodSync(descriptor, entry.mode)
        fs.fsyncSync(descriptor)
      } finally {
        fs.closeSync(descriptor)
      }
    }
    lastCheck?.()
    rename(temporary, absolute)
  } catch (error) {
    // The next write or undo clears away what this cannot.
    ifPossible(() => remove(temporary))
    throw error
  }
}

/** Makes a rename in this folder outlast a power cut. Windows and some network disks cannot. */
export function flushFolder(absolute: string): void {
  ifPossible(() => {
    const descriptor = fs.openSync(absolute, 'r')
    try {
      fs.fsyncSync(descriptor)
    } finally {
      fs.closeSync(descriptor)
    }
  })
}

export function isFolder(absolute: string): boolean {
  return fs.existsSync(absolute) && fs.lstatSync(absolute).isDirectory()
}

/** Removes a folder unless somebody has put something in it. */
export function removeIfEmpty(absolute: string): void {
  if (isFolder(absolute) && fs.readdirSync(absolute).length === 0) fs.rmdirSync(absolute)
}
