import type {SignalName} from './signals.js'

/** Log-odds that a section moves. docs/decisions.md says how they were fitted. */
export const bias = -1

export const weights: Record<SignalName, number> = {
  large: 2.7,
  short: -0.9,
  subsection: 1.8,
  largeParent: 0.2,
  early: -0.4,
  steps: 1,
  procedureParts: 1.4,
  oneSubject: 0.4,
  manyFolders: -0.1,
  code: 0.3,
  directives: -0.4,
  mostlyRules: -1.6,
  everyTask: -1.6,
  oneTask: 1,
  summary: 1.6,
  taskHeading: 0.9,
  referenceHeading: 0.2,
  identityHeading: -1.6,
  commandsHeading: -1.6,
  conventionsHeading: -0.2,
  specificHeading: 0.2,
  broadRules: -2,
  amongRules: -0.5,
  workingMethod: -2.6,
  pointers: -1.7,
  identifiers: 0.2,
  manualPage: 12,
  handbookTopic: 4,
  everyConversation: -7
}

/** In tokens. */
export const sizes = {
  /** Below this a section saves less than its index line and listing entry cost. */
  paysAlone: 90,
  /** Below this a reference section is better off sharing a skill. */
  standsAlone: 300,
  /** Below this a section is not worth cutting at its subheadings. */
  worthCutting: 300
}
