import type {FindingId} from '../config/severities.js'
import {readFileText} from '../runtimes/settings.js'
import type {Snapshot} from '../workspace/snapshot.js'

export interface Location {
  file: string
  line: number
}

/** What a rule reports. */
export interface Problem extends Location {
  id: FindingId
  message: string
  fix: string
}

export interface Finding extends Problem {
  severity: 'error' | 'warning'
  /** `check --fix` can mend it. */
  fixable?: boolean
}

export function findLine(text: string, offset: number): number {
  return text.slice(0, Math.max(0, offset)).split(/\r\n?|\n/).length
}

/** Finds the first line of a file that holds this, or else gives line 1. */
export function locateText(snapshot: Snapshot, file: string, wanted: string | RegExp): Location {
  const text = readFileText(snapshot, file) ?? ''
  return {file, line: findLine(text, typeof wanted === 'string' ? text.indexOf(wanted) : text.search(wanted))}
}

/** Finds the line of a key in a file's front matter. */
export function locateKey(snapshot: Snapshot, file: string, key: string): Location {
  return locateText(snapshot, file, new RegExp(`^ *${key} *:`, 'm'))
}

export function quoteText(text: string): string {
  return `"${text.trim().replace(/^(.{99}).{2,}/su, '$1…')}"`
}
