import {ageMemories} from '../collections.js'
import {fallsBack} from '../layout/hidden.js'
import {finish, type Migration} from '../migration/migrate.js'
import {optionsFor} from '../migration/options.js'
import {settle} from '../migration/settle.js'
import {surveyOf} from '../migration/survey.js'
import type {Options} from '../plan/plan.js'
import {messageOf} from '../refusal.js'
import {join} from '../workspace/paths.js'
import {kindOf, withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {sketchesOf, type Sketch} from './repeats.js'

export interface Job {
  folder: string
  /** The changes of the packages above it, whose skills and roots a request here meets too. */
  inherited: Change[]
  given: Options
  /** A bridge below it would hide its AGENTS.md from Claude Code. */
  needsBridge: boolean
}

export type Result = {folder: string} & ({migration: Migration; sketches: Sketch[]} | {error: string})

/** Whatever goes wrong stays with its package. */
export function runJob(disk: Snapshot, {folder, inherited, given, needsBridge}: Job): Result {
  ageMemories()
  try {
    const snapshot = withChanges(disk, inherited)
    const options = optionsFor(snapshot, folder, given)
    const isHidden = fallsBack(disk, folder) && (needsBridge || !fallsBack(snapshot, folder))
    if (isHidden && kindOf(disk, join(folder, 'AGENTS.md'))) options.bridge ??= 'import'
    const site = {...surveyOf(snapshot, folder, options.bridge), inBatch: true}
    const sketches = site.sources.filter(({shared}) => !shared).flatMap(sketchesOf)
    return {folder, migration: finish(site, settle(site, options), options.budget), sketches}
  } catch (error) {
    return {folder, error: messageOf(error)}
  }
}
