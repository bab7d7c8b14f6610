import type {FindingId} from '../config/severities.js'

/** What a rule reports. */
export interface Problem {
  id: FindingId
  file: string
  line: number
  message: string
  fix: string
}

export interface Finding extends Problem {
  severity: 'error' | 'warning'
  /** `check --fix` can mend it. */
  fixable?: boolean
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, Math.max(0, offset)).split('\n').length
}

/** The line of a key in a file's front matter, or else 1. */
export function findKeyLine(text: string, key: string): number {
  return lineAt(text, text.search(new RegExp(`^${key}\\b`, 'm')))
}
