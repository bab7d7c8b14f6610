import type {SignalName} from './signals.js'

/** Log-odds that a section moves. docs/decisions.md says how they were fitted. */
export const bias = -1.4

export const weights: Record<SignalName, number> = {
  size: 3,
  subsection: 0.6,
  largeParent: 0.4,
  early: -1.1,
  steps: 0.9,
  procedureParts: 1.7,
  oneSubject: 0.8,
  manyFolders: -0.1,
  code: 1,
  directives: -0.6,
  mostlyRules: -1.2,
  everyTask: -2,
  oneTask: 0.8,
  summary: 1.7,
  taskHeading: 1.5,
  referenceHeading: 0.4,
  identityHeading: -2,
  commandsHeading: -1.8,
  conventionsHeading: -0.6,
  underConventions: 0.3,
  genericHeading: 0,
  handbookTopic: 4.3,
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
