import type {Phrases} from '../document/phrases.js'

/** Where a script goes. */
export interface ScriptPlace {
  /** The file's name without its extension: a slug that the skill does not use yet. */
  stem: string
  /** This is the skill's folder, from the project's root. */
  folder: string
  /** A bot has a tool in place of a shell. */
  isForApi: boolean
  phrases: Pick<Phrases, 'runDecision' | 'callDecision'>
}

export interface Script {
  /** Each path starts at the skill's folder. The script comes first. */
  files: {path: string; text: string; mode: number}[]
  /** The paragraph of Markdown that tells the skill's reader of it. */
  sentence: string
}
