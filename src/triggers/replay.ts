import {sum} from '../collections.js'
import type {Commit} from '../workspace/commits.js'
import {fires, type When} from './when.js'

export interface ReplayedSkill {
  name: string
  when: When
  tokens: number
}

export interface Replay {
  commits: number
  /** In the order given, each with the share of commits that would have loaded it. */
  skills: {name: string; share: number}[]
  /** The tokens of the skills that a task loads, on average. The root and the listing come on top. */
  tokensPerTask: number
}

/** The commits that would have loaded a skill. Each is a task that asks for its subject, edits its files and commits. */
export function findLoadingCommits(when: When, commits: readonly Commit[]): Commit[] {
  return commits.filter(({subject, files}) => fires(when, {request: subject, files, command: 'git commit -m change'}))
}

/** Undefined where there is no history. */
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
