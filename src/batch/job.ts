import {ageMemories} from '../collections.js'
import {finish, type Migration} from '../migration/migrate.js'
import {optionsFor} from '../migration/options.js'
import {settle} from '../migration/settle.js'
import {surveyOf} from '../migration/survey.js'
import type {Options} from '../plan/plan.js'
import {messageOf} from '../refusal.js'
import {withChanges, type Change, type Snapshot} from '../workspace/snapshot.js'
import {sketchesOf, type Sketch} from './repeats.js'

export interface Job {
  folder: string
  /** The changes of the packages above it, whose skills and roots a request here meets too. */
  inherited: Change[]
  given: Options
}

export type Result = {folder: string} & ({migration: Migration; sketches: Sketch[]} | {error: string})

/** Whatever goes wrong stays with its package. */
export function runJob(disk: Snapshot, {folder, inherited, given}: Job): Result {
  ageMemories()
  try {
    const snapshot = withChanges(disk, inherited)
    const options = optionsFor(snapshot, folder, given)
    const site = surveyOf(snapshot, folder, options.bridge)
    const sketches = site.sources.filter(({shared}) => !shared).flatMap(sketchesOf)
    return {folder, migration: finish(site, settle(site, options), options.budget), sketches}
  } catch (error) {
    return {folder, error: messageOf(error)}
  }
}
