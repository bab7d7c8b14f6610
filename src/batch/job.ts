import {Cache} from '../cache.js'
import {carryOut, planPackage, type Migration} from '../commands/migrate.js'
import {resolveOptions} from '../commands/options.js'
import {planByAnswer} from '../commands/project.js'
import {fallsBack} from '../layout/hidden.js'
import {explainWhyNoImport} from '../layout/signs.js'
import type {Answer} from '../plan/answer.js'
import {listOwnSources} from '../plan/judged.js'
import type {Options} from '../plan/plan.js'
import {describeError} from '../refusal.js'
import {join} from '../workspace/paths.js'
import {kindOf, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {makeSketches, type Sketch} from './repeats.js'

/** What an agent said of a package, or why it said nothing. */
export type Consulted = {answer: Answer; judge: string} | {error: string}

export interface Job {
  folder: string
  /** The changes of the packages above it, whose skills and roots a request here meets too. */
  inherited: Change[]
  given: Options
  /** A bridge below it would hide its AGENTS.md from Claude Code. */
  needsBridge: boolean
  consulted?: Consulted
}

export type Result = {folder: string} & ({migration: Migration; sketches: Sketch[]} | {error: string})

/** Whatever goes wrong stays with its package. */
export function runJob(disk: Snapshot, {folder, inherited, given, needsBridge, consulted}: Job): Result {
  if (consulted && 'error' in consulted) return {folder, error: consulted.error}
  try {
    // With a cache of its own, what a package needed is freed when it is done.
    const snapshot = {...withChanges(disk, inherited), base: disk, cache: new Cache()}
    const options = resolveOptions(snapshot, folder, given)
    const isHidden = fallsBack(disk, folder) && (needsBridge || !fallsBack(snapshot, folder))
    if (isHidden && kindOf(disk, join(folder, 'AGENTS.md')))
      options.bridge ??= explainWhyNoImport(disk, folder) ? 'symlink' : 'import'
    const planner = consulted && planByAnswer(consulted.answer, consulted.judge)
    const {judged, proposal, options: chosen} = planPackage(snapshot, folder, {...options, inBatch: true}, planner)
    const {migration} = carryOut(judged, proposal, chosen)
    return {folder, migration, sketches: listOwnSources(judged).flatMap(makeSketches)}
  } catch (error) {
    return {folder, error: describeError(error)}
  }
}
