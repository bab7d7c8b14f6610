import {pickDefined} from '../collections.js'
import {readConfig} from '../config/config.js'
import {findClients} from '../layout/clients.js'
import {findPackageFolder} from '../workspace/paths.js'
import {kindAt, type Snapshot} from '../workspace/snapshot.js'
import type {RunOptions} from './migrate.js'

const configKeys = [
  'bridge',
  'skillsDir',
  'agents',
  'budget',
  'rules',
  'scripts',
  'hooks',
  'deliver',
  'canary',
  'keep',
  'move'
] as const

/** The nearest config's options, with those that were given laid over them. */
export function resolveOptions(snapshot: Snapshot, target: string, given: RunOptions): RunOptions {
  const config = readConfig(snapshot, kindAt(snapshot, target) === 'folder' ? target : findPackageFolder(target))
  // A plan holds the clients by their exact ids.
  const chosen = {...given, agents: given.agents && findClients(snapshot, '', given.agents).map(({id}) => id)}
  return {...pickDefined(config, configKeys), ...pickDefined(chosen, Object.keys(chosen) as (keyof RunOptions)[])}
}
