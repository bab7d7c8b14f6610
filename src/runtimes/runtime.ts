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
  'moltis',
  'windsurf',
  'cline'
] as const
/** `api` is a bot, which no flag names. */
export type RuntimeId = (typeof runtimeIds)[number] | 'api'

export type Category =
  'instructions' | 'import' | 'rule' | 'memory' | 'listing' | 'command' | 'subagent' | 'tool' | 'hook'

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
  /** The text has the line endings and the BOM with which it is saved. */
  text: string
  fault?: Fault
  personal?: boolean
  importedBy?: string
  /** The part of `text` that a limit keeps from the model, and that limit in the client's own unit. */
  cut?: Span & {limit: string}
  /** The words for which the client leaves the whole file out. */
  droppedFor?: {text: string; start: number}
}

/** The words with which a client offers a command, a subagent, a scoped rule or a tool to the model. */
export interface Offer {
  path: string
  category: 'command' | 'subagent' | 'rule' | 'tool'
  text: string
  /** What the client adds of its own once there is such an offer. */
  ownTokens?: number
  personal?: boolean
}

/** A command whose output joins the context when a session starts. */
export interface Hook {
  path: string
  command: string
  /** With these, `command` is a program and not a line for the shell. */
  args?: string[]
  personal?: boolean
  /** The absolute folder of the plugin that brings it. */
  pluginRoot?: string
  /** Why running it gave no measure. */
  failure?: string
}

export interface Runtime {
  id: RuntimeId
  name: string
  /** These say what its facts were taken from, and when. */
  source: string
  checked: string
  /** These are assumed without a source. */
  unconfirmed: string[]
  /** These are for its default model. `price` is in dollars per million tokens, and the others multiply it. */
  prices?: {price: number; cacheWrite: number; cacheRead: number}
  /** Paths in a folder that show that someone uses this client there. */
  signs: string[]
  /** Where it looks for a package's skills. A link goes in the first. */
  skillFolders: string[]
  /** It skips a link to one skill that leads out of its folder. */
  refusesSkillLinks?: boolean
  /** Reads the always-on files, in the order in which they are joined. */
  load(place: Place): ContextFile[]
  listSkills(place: Place): Skill[]
  /** Writes what a skill adds to the prompt. */
  writeEntry(skill: Skill, place: Place): string
  listOffers?(place: Place): Offer[]
  /** Gives the part of a file's text that reaches the prompt. Without it, all of the text does. */
  stripUnsent?(text: string, cache?: Cache): string
  /** The client's own words around the files take so many tokens once, and so many for each file. */
  wrapping?: {once: number; each: number}
  listHooks?(place: Place): Hook[]
}
