// fires.mjs has no dependencies and is copied into the hook, so that what is replayed here is what runs there.

/** What calls for a skill. Any one entry is enough. */
export interface When {
  /** Globs, from the folder of the instruction file. */
  paths: string[]
  commands: string[]
  /** Words or phrases of a request. */
  words: string[]
}

/** What an agent is asked, or does. */
export interface Activity {
  request?: string
  /** From the folder of the instruction file. */
  files?: readonly string[]
  /** A line for the shell. */
  command?: string
}

export function fires(when: When, activity: Activity): boolean
export function covers(glob: string, file: string): boolean
export function expandBraces(glob: string): string[]
export function mentions(request: string, phrase: string): boolean
export function splitWords(text: string): string[]
export function readWhen(metadata: unknown): When
export function readSkillWhen(skillText: string): When
export function stemWords(text: string): string[]
export function dropEnding(word: string): string
