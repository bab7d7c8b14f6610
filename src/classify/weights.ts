import type {SignalName} from './signals.js'

/** Log-odds that a section moves. docs/decisions.md says how they were fitted. */
export const bias = -0.6

export const weights: Record<SignalName, number> = {
  large: 3.1,
  short: -1.8,
  subsection: 0.4,
  largeParent: 1,
  early: -0.7,
  steps: 1.3,
  procedureParts: 1.2,
  oneSubject: 0.3,
  manyFolders: -0.2,
  code: 0.8,
  directives: -0.4,
  mostlyRules: -1.3,
  everyTask: -1.9,
  oneTask: 0.9,
  summary: 1.6,
  taskHeading: 1.1,
  referenceHeading: 0.2,
  identityHeading: -1.8,
  commandsHeading: -1.5,
  conventionsHeading: -1.1,
  specificHeading: 0.2,
  broadRules: -2.1,
  amongRules: -0.6,
  workingMethod: -3.3,
  pointers: -2.5,
  identifiers: 0.6,
  lookupHeading: 1.8,
  logic: 2.2,
  manualPage: 12,
  handbookTopic: 3.9,
  everyConversation: -7
}

/** In tokens. */
export const sizes = {
  /** Below this a section saves less than its index line and listing entry cost. */
  paysAlone: 90,
  /** Below this a reference section is better off sharing a skill. */
  standsAlone: 300,
  /** Below this a section is not worth cutting at its subheadings. */
  worthCutting: 300,
  /** Related sections share a skill up to this size. */
  mostShared: 3000
}

/** Below its score a move is a close call. Close calls stop once the root is down to both this share and these tokens. */
export const enough = {score: 1.6, procedureScore: 1, share: 0.3, tokens: 5000}
