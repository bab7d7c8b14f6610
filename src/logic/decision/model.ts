import type {RootContent} from 'mdast'

export interface Obstacle {
  line: number
  message: string
}

/** An end that the text leaves open is infinite. */
export interface Range {
  min: number
  max: number
  includesMin: boolean
  includesMax: boolean
}

export interface NumberInput {
  name: string
  type: 'amount' | 'number' | 'integer'
  /** What the number measures, for `--help`. */
  about: string
  signed: boolean
  /** Set where the name does not say it. */
  unit?: string
}

export interface ChoiceInput {
  name: string
  type: 'choice'
  values: string[]
}

export type Input = NumberInput | ChoiceInput

/** What each input must be, by name. An input that is absent may be anything. */
export type Region = Map<string, Range | string[]>

/** `fixed`, plus `percent` of an input or `rate` for each of its units `above` a number, kept within the limits. */
export interface Formula {
  fixed?: number
  percent?: number
  rate?: number
  of?: string
  above?: number
  atLeast?: number
  atMost?: number
}

/** Where a row sits at one level of a nested list. */
export interface BranchStep {
  index: number
  /** It applies only where the rows before it do not. */
  otherwise: boolean
}

export interface Branch {
  line: number
  /** The source's words, which the script quotes. */
  text: string
  path: BranchStep[]
  when: Region
  outcome: string
  formula?: Formula
}

/** Cases that the text leaves open, and for which the script must not answer. */
export interface Gap {
  when: Region
  reason: string
}

export interface Decision {
  node: RootContent
  inputs: Input[]
  /** The first that matches decides. */
  rules: (Branch | Gap)[]
  currency?: string
  /** The section's other sentences that may rule a case out. */
  provisos?: string[]
  problems: Obstacle[]
}

/** Stops the conversion of one list or table. */
export class NotUnderstood extends Error {
  constructor(
    readonly line: number,
    message: string
  ) {
    super(message)
  }
}
