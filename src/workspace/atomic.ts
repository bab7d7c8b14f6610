import fs from 'node:fs'
import nodePath from 'node:path'
import type {Entry} from './snapshot.js'

/** A fixed name, so that `undo` can clear away what a killed run left. */
export function temporaryOf(absolute: string): string {
  return nodePath.join(nodePath.dirname(absolute), `.${nodePath.basename(absolute)}.skillshift-tmp`)
}

export function remove(absolute: string): void {
  if (fs.lstatSync(absolute, {throwIfNoEntry: false})) fs.unlinkSync(absolute)
}

/**
 * Puts a file or link in place in one step; a link at the path is replaced, never written through.
 * With `exactMode` the umask does not apply.
 */
export function writeAtomically(absolute: string, entry: Entry, exactMode: boolean = false): void {
  const temporary = temporaryOf(absolute)
  remove(temporary)
  try {
    if (entry.type === 'link') fs.symlinkSync(entry.target, temporary)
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
    fs.renameSync(temporary, absolute)
  } catch (error) {
    remove(temporary)
    throw error
  }
}

/** Removes a folder unless somebody has put something in it. */
export function removeIfEmpty(absolute: string): void {
  const isFolder = fs.lstatSync(absolute, {throwIfNoEntry: false})?.isDirectory()
  if (isFolder && fs.readdirSync(absolute).length === 0) fs.rmdirSync(absolute)
}
