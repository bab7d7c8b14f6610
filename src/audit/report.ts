import type {Assumptions} from '../config/assumptions.js'
import type {Runtime} from '../runtimes/runtime.js'
import type {Bill, Item} from './bill.js'
import type {Cost} from './cost.js'
import type {Finding} from './finding.js'

export interface ClientReport extends Bill, Pick<Runtime, 'id' | 'name'> {
  /** Whether budgets and findings apply to it. */
  inUse: boolean
  items: (Item & {share: number})[]
  /** About so many tokens more are the client's own words around the files. */
  wrapping: number
  budget?: number
  /** It is set under `--base`. Hooks are in neither figure. */
  base?: {tokens: number; change: number}
  prices: NonNullable<Runtime['prices']>
  cost: Cost
  facts: Pick<Runtime, 'source' | 'checked' | 'unconfirmed'>
}

export interface PackageReport {
  folder: string
  clients: ClientReport[]
}

/** What `audit --json` and `check --json` print. */
export interface AuditReport {
  version: 1
  tokenizer: 'o200k_base'
  base?: string
  assumptions: Assumptions
  packages: PackageReport[]
  findings: Finding[]
  errors: number
  warnings: number
  notes: string[]
  /** Under `check --fix`, the files that it changes. The rest of the report is of the project with them changed. */
  fixed?: {path: string; action: string}[]
}
