import {Refusal} from '../refusal.js'
import {folderOf, join, listFoldersDownTo} from '../workspace/paths.js'
import {fileAt, kindOf, onDisk, type Snapshot} from '../workspace/snapshot.js'
import {configSchema, type Settings} from './schema.js'
import {validate} from './validate.js'

export const configName = 'skillshift.config.json'

export interface Config extends Settings {
  /** Undefined where there is no config file. */
  path?: string
  /** The folder that its globs start from. */
  folder: string
}

function parseSettings(key: string): Settings {
  const at = key.indexOf('\0')
  return validate(configSchema, key.slice(at + 1), key.slice(0, at))
}

/** The nearest config at or above a folder. Configs are not merged. */
export function readConfig(snapshot: Snapshot, folder: string): Config {
  const path = listFoldersDownTo(folder)
    .map((parent) => join(parent, configName))
    .findLast((candidate) => kindOf(snapshot, candidate))
  if (path === undefined) return {version: 1, folder: ''}
  const file = fileAt(snapshot, path)
  if (!file || (file.fault && file.fault !== 'utf-16')) {
    throw new Refusal(path, 'it is not a readable text file inside the project', 'Save it as UTF-8 JSON, or remove it.')
  }
  // Every package of a monorepo asks for the same file.
  return {...onDisk(snapshot).cache.get(parseSettings, `${path}\0${file.text}`), path, folder: folderOf(path)}
}
