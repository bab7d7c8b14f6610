import {sum} from '../collections.js'
import type {Commit} from '../workspace/commits.js'
import {stemWords} from './fires.mjs'
import {findSharedStart, fires, type When} from './when.js'

export interface ReplayedSkill {
  name: string
  when: When
  tokens: number
}

export interface Replay {
  commits: number
  /** They are in the order given, each with the share of commits that would have loaded it. */
  skills: {name: string; share: number}[]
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
export function replayHistory(skills: readonly ReplayedSkill[], commits: readonly Commit[]): Replay | undefined {
  if (commits.length === 0) return undefined
  const shares = skills.map((skill) => ({
    ...skill,
    share: findLoadingCommits(skill.when, commits).length / commits.length
  }))
  return {
    commits: commits.length,
    skills: shares.map(({name, share}) => ({name, share})),
    tokensPerTask: Math.round(sum(shares.map(({share, tokens}) => share * tokens)))
  }
}
