import {readConfig} from '../config/config.js'
import {clientsOf} from '../layout/clients.js'
import {packageOf} from '../workspace/paths.js'
import {kindAt, type Snapshot} from '../workspace/snapshot.js'
import type {RunOptions} from './migrate.js'

export function withoutUndefined<T extends object>(values: T): T {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T
}

/** The nearest config's options, with those that were given laid over them. */
export function optionsFor(snapshot: Snapshot, target: string, given: RunOptions): RunOptions {
  const config = readConfig(snapshot, kindAt(snapshot, target) === 'folder' ? target : packageOf(target))
  const {bridge, skillsDir, agents, budget, rules, scripts, hooks, deliver, canary, keep, move} = config
  // A plan holds the clients by their exact ids.
  const named = given.agents && clientsOf(snapshot, '', given.agents).map(({id}) => id)
  return {
    bridge,
    skillsDir,
    agents,
    budget,
    rules,
    scripts,
    hooks,
    deliver,
    canary,
    keep,
    move,
    ...withoutUndefined<RunOptions>({...given, agents: named})
  }
}
