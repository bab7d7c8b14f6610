import type {Cache} from '../cache.js'
import type {Span} from '../document/markdown.js'
import type {Machine} from '../workspace/machine.js'
import type {Fault, Snapshot} from '../workspace/snapshot.js'
import type {Skill} from './skills.js'

export const runtimeIds = [
  'claude',
  'codex',
  'cursor',
  'copilot',
  'gemini',
  'opencode',
  'aider',
  'openclaw',
  'hermes',
  'moltis'
] as const
export type RuntimeId = (typeof runtimeIds)[number]

export type Category = 'instructions' | 'import' | 'rule' | 'memory' | 'listing' | 'hook'

export type {Machine}

/** Where a client is started. Without `machine`, the answer depends on the project alone. */
export interface Place {
  snapshot: Snapshot
  folder: string
  machine?: Machine
}

/** A file that a client loads before the first message. */
export interface ContextFile {
  /** The real path in the project; for a personal file, `~/…` or an absolute path. */
  path: string
  category: Category
  /** As it is saved. */
  text: string
  fault?: Fault
  personal?: boolean
  importedBy?: string
  /** The part of `text` that a limit keeps from the model, and that limit in the client's own unit. */
  cut?: Span & {limit: string}
}

export interface ListedSkill extends Skill {
  personal?: boolean
}

/** A command whose output joins the context when a session starts. */
export interface Hook {
  path: string
  command: string
  personal?: boolean
  /** The absolute folder of the plugin that brings it. */
  pluginRoot?: string
  /** Why running it gave no measure. */
  failure?: string
}

export interface Runtime {
  id: RuntimeId
  name: string
  /** What its facts were taken from, and when. */
  source: string
  checked: string
  /** What the model below assumes without a source. */
  unconfirmed: string[]
  /** Paths in a folder that show that someone uses this client there. */
  signs: string[]
  /** Where it looks for a package's skills. A link goes in the first. */
  skillFolders: string[]
  /** The always-on files, in the order in which they are joined. */
  load(place: Place): ContextFile[]
  skills(place: Place): ListedSkill[]
  /** What a skill adds to the prompt. `root` is the project's absolute path, where the machine may matter. */
  entry(skill: Skill, root?: string): string
  /** What is left of a file's text in the prompt, if not all of it. */
  sends?(text: string, cache?: Cache): string
  hooks?(place: Place): Hook[]
  /** The characters that the listing may take before the client shortens it. */
  listingBudget?(place: Place): number
}
