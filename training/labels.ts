import fs from 'node:fs'

export type Lines = [first: number, last: number]

export interface Labels {
  /** Files of one repository are held out together. */
  repo: string
  set: 'wild' | 'more' | 'split' | 'rejoined' | 'handbook' | 'written'
  /** The text that moves, by skill. */
  skills: {lines: Lines[]; trigger?: string; request?: string}[]
  /** Where careful maintainers would differ. */
  either?: Lines[]
  /** What stays and what moves, where not all the rest stays. */
  keep?: Lines[]
  move?: Lines[]
  /** `at` is the line, the place of the rule's first word among that line's, and its number of words. */
  rules?: {kind: 'guardrail' | 'standing'; at: [line: number, word: number, count: number]}[]
  /** Where standing rules were looked for. Guardrails were looked for everywhere. */
  standingIn?: 'skills' | 'all'
}

/** A line of files.jsonl. */
export interface PublicFile extends Labels {
  commit: string
  path: string
  sha256: string
  /** How the text was made from that file, if it is not the file itself. Git alone cannot give it then. */
  extracted?: string
}

export interface LabelledText extends Labels {
  text: string
  isLoneSentence?: boolean
}

export function readLines<T>(path: string): T[] {
  return fs
    .readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as T)
}

export function isWithin(ranges: Lines[], line: number): boolean {
  return ranges.some(([first, last]) => first <= line && line <= last)
}

/** Undefined where the labels leave it open. */
export function shouldMove({skills, either = [], keep, move}: Labels, line: number): boolean | undefined {
  if (keep && move) return isWithin(move, line) || (isWithin(keep, line) ? false : undefined)
  return isWithin(either, line) ? undefined : skills.some(({lines}) => isWithin(lines, line))
}
