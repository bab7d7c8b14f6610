export type HookAction = 'block' | 'ask'

/** What the hook does, as the data that its script holds. */
export type Check =
  /** The first command is the one that the rule names; the rest are other spellings of it. */
  | {action: HookAction; commands: string[]}
  | {action: HookAction; path: string; existingOnly?: true}
  | {action: 'format'; run: string[]; passFile: boolean; extensions?: string[]}

export interface HookRule {
  path: string
  line: number
  /** The sentence that states it. */
  rule: string
  /** One line for the report. */
  summary: string
  check: Check
}
