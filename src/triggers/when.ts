import {covers, type When} from './fires.mjs'

export {fires, mentions, readSkillWhen, readWhen, type Activity, type When} from './fires.mjs'

export const triggerKinds = ['paths', 'commands', 'words'] as const

/** Writes the entries of a skill's `metadata` that hold its triggers. An empty list gets no key. */
export function writeWhen(when: When): Record<string, string> {
  const escape = (entry: string): string =>
    entry.replace(/\s+/g, ' ').replace(/\{[^{}]*\}|,/g, (found) => (found === ',' ? '\\,' : found))
  const kinds = triggerKinds.filter((kind) => when[kind].length > 0)
  return Object.fromEntries(kinds.map((kind) => [`when-${kind}`, when[kind].map(escape).join(', ')]))
}

/** Merges the triggers of several texts that share one skill. */
export function mergeWhen(whens: readonly When[]): When {
  const merge = (kind: keyof When): string[] => [...new Set(whens.flatMap((when) => when[kind]))]
  return {paths: dropCovered(merge('paths')), commands: merge('commands'), words: merge('words')}
}

/** Drops the globs that another of them takes in. */
export function dropCovered(globs: string[]): string[] {
  const isCovered = (glob: string, at: number): boolean =>
    globs.some((other, place) => place !== at && covers(other, glob) && (place < at || !covers(glob, other)))
  return globs.filter((glob, at) => !isCovered(glob, at))
}

/** Gives what every word with this stem starts with: "quer" for "query" and "queries". A search for it is quick. */
export function findSharedStart(stem: string): string {
  return stem.replace(/y$/, '')
}
