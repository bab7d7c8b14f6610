import type {Note} from '../note.js'
import type {Report} from './report.js'

/** What one run reports of all its packages. Its undo record keeps this. */
export interface RunReport {
  packages: Report[]
  failures: {folder: string; error: string}[]
  /** The packages whose instruction file is a link to another's. */
  aliases?: {folder: string; of: string}[]
  /** Sections that several packages hold. */
  repeats: {heading: string; tokens: number; exact: boolean; places: {file: string; line: number}[]}[]
  /** These notes are about the run as a whole. */
  notes: Note[]
}

export function makeRunReport(report: Report): RunReport {
  return {packages: [report], failures: [], repeats: [], notes: []}
}
