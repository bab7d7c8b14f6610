import {Refusal} from '../refusal.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {migratePackage} from './migrate.js'
import {resolveOptions} from './options.js'

const startSavings = (): Map<string, number> => new Map()

/** Measures the always-on tokens that a migration of a folder or file would save. Several findings may ask for one trial. */
export function measureSaving(snapshot: Snapshot, target: string, budget?: number): number {
  const [savings, key] = [snapshot.cache.get(startSavings, snapshot), `${budget} ${target}`]
  if (savings.has(key)) return savings.get(key) as number
  try {
    const options = resolveOptions(snapshot, target, {budget, hidesHooks: true})
    const {before, after} = migratePackage(snapshot, target, options).report.tokens
    savings.set(key, before - after)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    savings.set(key, 0)
  }
  return savings.get(key) as number
}
