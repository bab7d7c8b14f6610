import {Refusal} from '../refusal.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {migratePackage} from './migrate.js'
import {resolveOptions} from './options.js'

/** Measures the always-on tokens that a migration of a folder or file would save. Several findings may ask for one trial. */
export function startTrials(): (snapshot: Snapshot, target: string, budget?: number) => number {
  const savings = new WeakMap<Snapshot, Map<string, number>>()
  return (snapshot, target, budget) => {
    const [known, key] = [savings.get(snapshot) ?? new Map<string, number>(), `${budget} ${target}`]
    const saving = known.get(key) ?? measureSaving(snapshot, target, budget)
    savings.set(snapshot, known.set(key, saving))
    return saving
  }
}

function measureSaving(snapshot: Snapshot, target: string, budget: number | undefined): number {
  try {
    const {tokens} = migratePackage(
      snapshot,
      target,
      resolveOptions(snapshot, target, {budget, hidesHooks: true})
    ).report
    return tokens.before - tokens.after
  } catch (error) {
    if (error instanceof Refusal) return 0
    throw error
  }
}
