import type {Paragraph} from 'mdast'

export type Verdict = 'block' | 'ask'

/** What the hook does, as the data that its script holds. */
export type Check =
  /** The first command is the one that the rule names; the rest are other spellings of it. */
  | {action: Verdict; commands: string[]}
  | {action: Verdict; path: string; existingOnly?: true}
  | {action: 'format'; run: string[]; passFile: boolean; extensions?: string[]}

export interface HookRule {
  path: string
  line: number
  /** The sentence that states it. */
  rule: string
  node: Paragraph
  /** One line for the report. */
  summary: string
  check: Check
}
