import {sum} from '../collections.js'
import type {Commit} from '../workspace/commits.js'
import {stemWords} from './fires.mjs'
import {findSharedStart, fires, type When} from './when.js'

export interface Replay {
  commits: number
  /** For each skill, in the order given, the share of commits that would have loaded it. */
  shares: number[]
  /** The share of commits that would have loaded any skill. */
  share: number
  /** The tokens of the skills that a task loads, on average. The root and the listing come on top. */
  tokensPerTask: number
}

/** Finds the commits that would have loaded a skill. Each is taken as a task that asks for its subject, edits its files and commits. */
export function findLoadingCommits(when: When, commits: readonly Commit[]): Commit[] {
  if (fires(when, {command: 'git commit -m change'})) return [...commits]
  const starts = when.words.map((phrase) => findSharedStart(stemWords(phrase)[0] ?? ''))
  return commits.filter(({subject, files}) => {
    const lower = starts.length > 0 ? subject.normalize('NFKC').toLowerCase() : ''
    const words = when.words.filter((_, at) => lower.includes(starts[at] as string))
    return fires({paths: when.paths, words, commands: []}, {request: subject, files})
  })
}

/** It gives nothing where there is no history. */
export function replayHistory(skills: {when: When; tokens: number}[], commits: readonly Commit[]): Replay | undefined {
  if (commits.length === 0) return undefined
  const loading = skills.map(({when}) => findLoadingCommits(when, commits))
  const shares = loading.map(({length}) => length / commits.length)
  return {
    commits: commits.length,
    shares,
    share: new Set(loading.flat()).size / commits.length,
    tokensPerTask: Math.round(sum(skills.map(({tokens}, at) => tokens * (shares[at] ?? 0))))
  }
}
