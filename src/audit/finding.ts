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
