import type {Cut} from '../audit/cuts.js'
import type {Note} from '../note.js'
import type {PlanImport, PlanSection} from '../plan/plan.js'
import type {When} from '../triggers/when.js'
import type {ChangedFile} from './files.js'

/** What one package's migration does. It is plain data, and the JSON that `--json` prints. */
export interface Report {
  folder: string
  /** Who chose what moves: `offline`, or whose answer it was. */
  judge: string
  /** Why nothing changes, if nothing does. */
  reason?: string
  /** What the tokens are of: the id of a client whose requests carry them, `api`, or the `skill` that is split. */
  tokensOf: string
  /** Always-on tokens in o200k_base. `after` includes `index` and `listing`. */
  tokens: {before: number; after: number; index: number; listing: number}
  /** The recent commits, each taken as a task. */
  replay?: {
    commits: number
    /** The tokens that a task would carry, with the skills that it loads. */
    carried: number
    /** The share of the commits that would load any skill. */
    share: number
  }
  /** Why there is no replay. */
  historyGap?: string
  /** Whether a hook will deliver the skills. */
  delivers: boolean
  budget?: {tokens: number; fits: boolean}
  sections: PlanSection[]
  imports: PlanImport[]
  skills: {
    name: string
    destination: 'skill' | 'rule'
    /** It was there, and gains text or had it already. */
    existed?: boolean
    path: string
    description: string
    /** The text of its index line. */
    trigger: string
    when: When
    tokens: number
    /** The share of the replayed commits that would have loaded it. */
    share?: number
    files: string[]
  }[]
  /** Where each range of lines went. */
  ranges: {file: string; line: number; lastLine: number; to: string}[]
  /** The rules that stay always-on although their section moves. */
  lifted: {kind: 'guardrail' | 'convention'; file: string; line: number; text: string; skill: string}[]
  /** An agent's one-line version, in the index, of a rule that moves. */
  reminders: {file: string; line: number; original: string; text: string; skill: string}[]
  /** What an agent would delete or replace. `obstacle` says why that cannot be applied. */
  tidy: {
    file: string
    line: number
    lastLine: number
    why: string
    text?: string
    applied: boolean
    obstacle?: string
  }[]
  /** Always empty, since text that may be a rule does not move. */
  doubts: never[]
  hooks: {file: string; line: number; summary: string; installed: boolean}[]
  /** What each client's size limit cuts. */
  cuts: {client: string; before: Cut[]; after: Cut[]}[]
  notes: Note[]
  files: ChangedFile[]
}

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
