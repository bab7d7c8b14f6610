import {Refusal} from '../refusal.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {migratePackage} from './migrate.js'
import {optionsFor} from './options.js'

/** The always-on tokens that a migration of this folder or file would save. */
export function savingIn(snapshot: Snapshot, target: string): number {
  try {
    const {before, after} = migratePackage(snapshot, target, {...optionsFor(snapshot, target, {}), hidesHooks: true})
      .report.tokens
    return before - after
  } catch (error) {
    if (error instanceof Refusal) return 0
    throw error
  }
}
