import type {Note} from '../note.js'
import type {Report} from './report.js'

/** What one run reports of all its packages. Its undo record keeps this. */
export interface RunReport {
  packages: Report[]
  failures: {folder: string; error: string}[]
  /** Sections that several packages hold. */
  repeats: {heading: string; tokens: number; exact: boolean; places: {file: string; line: number}[]}[]
  /** About the run as a whole. */
  notes: Note[]
}

export function makeRunReport(report: Report): RunReport {
  return {packages: [report], failures: [], repeats: [], notes: []}
}
