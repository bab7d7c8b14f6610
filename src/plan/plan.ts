import {createHash} from 'node:crypto'
import type {LayoutOptions} from '../layout/layout.js'
import type {Decision} from '../logic/decision/schema.js'
import type {StoredRequest} from '../runtimes/requests.js'
import type {When} from '../triggers/when.js'

export const sectionKinds = ['always-on', 'procedure', 'reference', 'logic'] as const
export type SectionKind = (typeof sectionKinds)[number]

export const destinations = ['root', 'skill', 'rule'] as const
export type Destination = (typeof destinations)[number]

/** The choices that a plan carries, since they shape the output and not the proposal. */
export interface PlanOptions extends LayoutOptions {
  /** Merge the other clients' instruction files into the root. */
  unify?: boolean
  /** The ids of the clients that are to see the skills. By default, those that the repository shows signs of. */
  agents?: string[]
  /** Turn programs and decision rules into scripts. On unless false. */
  scripts?: boolean
  hooks?: boolean
  /** Install the hook that puts a skill's text before the model when its trigger fires. */
  deliver?: boolean
  /** Apply the plan's `tidy`. */
  tidy?: boolean
  canary?: boolean
}

export const planOptionKeys = 'bridge skillsDir for templates unify agents scripts hooks deliver tidy canary'.split(
  ' '
) as (keyof PlanOptions)[]

export interface Options extends PlanOptions {
  /** Move more until the always-on tokens are at most this. */
  budget?: number
  /** Send a section about one folder or file type to `.claude/rules/`. */
  rules?: boolean
  /** Globs on a heading, or on `Parent > Child`. */
  keep?: string[]
  move?: string[]
}

/** What a skill is called and told by. What is left out is generated. */
export interface SkillWords {
  description?: string
  /** The text of its index line. */
  trigger?: string
  when?: When
  /** Rules of its text, each as one sentence for the index. */
  reminders?: {line: number; text: string}[]
  requests?: StoredRequest[]
  decisions?: Decision[]
}

/** An entry covers a section and those of its subsections that have no entry. */
export interface PlanSection extends SkillWords {
  file: string
  /** Empty for the text above the first section, which then needs `lines`. */
  heading: string[]
  /** Counts from 1 among the sections with the same heading path. */
  occurrence?: number
  /** Limits the entry to the passages of the section's own text that start within these lines. */
  lines?: [first: number, last: number]
  line?: number
  tokens?: number
  kind?: SectionKind
  confidence?: number
  reasons?: string[]
  destination: Destination
  /** Entries with the same name share a skill, and the name of one that exists adds to it. */
  name?: string
  /** The names of other skills of this plan that need the text too. */
  alsoIn?: string[]
  /** The globs on which a rule loads. */
  paths?: string[]
}

/** An imported file that serves other readers too. */
export interface PlanImport {
  path: string
  tokens?: number
  /** `index` replaces the import with an index line. */
  destination: 'root' | 'index'
  trigger: string
}

/** The passage at this line stays always-on although its section moves or, if it is `waived`, goes although it is a rule. */
export interface PlanRule {
  file: string
  line: number
  waived?: boolean
}

/** Text that an agent proposes to delete or, with `text`, to replace. */
export interface PlanTidying {
  file: string
  lines: [first: number, last: number]
  text?: string
  why: string
}

export interface Plan {
  version: 1
  /** The file or folder to migrate, from the project's root. */
  target: string
  options: PlanOptions
  /** The SHA-256 of each file that the plan was made from. */
  sources: {path: string; hash: string}[]
  sections: PlanSection[]
  imports: PlanImport[]
  /** Rule sentences that may leave the root with their section. */
  waivers: string[]
  rules?: PlanRule[]
  /** Headings whose opening text the skills made from their subsections do not repeat, unless it may be a condition. */
  loose?: {file: string; line: number}[]
  tidy?: PlanTidying[]
  /** What an agent has noticed and a person must decide, such as two lines that contradict each other. */
  notes?: {file: string; line: number; text: string}[]
  /** The agent whose answer the plan was made from. Its `rules` then replace the offline judge's, but for the floor. */
  judge?: string
}

/** In an agent's plan, only the rules that it names and the plain hazards stay always-on. */
export function isAgentPlan({judge}: Pick<Plan, 'judge'>): boolean {
  return judge !== undefined
}

export function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex')
}
