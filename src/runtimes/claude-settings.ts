import {isWithin, join, relative} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {readFromMachine} from './files.js'
import type {Hook, Machine, Place} from './runtime.js'
import {getValue, readSettingsFile, toList, toStrings} from './settings.js'

interface SettingsFile {
  path: string
  value: unknown
  personal?: boolean
  pluginRoot?: string
}

function openSettings(snapshot: Snapshot, path: string): SettingsFile[] {
  return [{path, value: readSettingsFile(snapshot, 'json', path)}]
}

/** Reads Claude Code's settings files in the order in which they win. */
export function readClaudeSettings(place: Place): SettingsFile[] {
  const {snapshot, folder} = place
  const local = place.machine ? openSettings(snapshot, join(folder, '.claude/settings.local.json')) : []
  return [
    ...readFromMachine(place, (machine) =>
      openSettings(machine.snapshot, join(machine.managed, 'managed-settings.json'))
    ),
    ...local.map((settings) => ({...settings, personal: true})),
    ...openSettings(snapshot, join(folder, '.claude/settings.json')),
    ...readFromMachine(place, (machine) => openSettings(machine.snapshot, join(machine.home, '.claude/settings.json')))
  ]
}

export function getClaudeSetting(place: Place, ...keys: string[]): unknown {
  return readClaudeSettings(place)
    .map(({value}) => getValue(value, ...keys))
    .find((value) => value !== undefined)
}

/** Lists the plugins that are installed and enabled, each with its folder in the machine's snapshot. */
export function listEnabledPlugins(place: Place, machine: Machine): {name: string; folder: string}[] {
  const [installed] = openSettings(machine.snapshot, join(machine.home, '.claude/plugins/installed_plugins.json'))
  return Object.entries(getValue(installed?.value, 'plugins') ?? {}).flatMap(([id, installs]) => {
    if (getClaudeSetting(place, 'enabledPlugins', id) !== true) return []
    const [path] = toList(installs).flatMap((install) => toStrings(getValue(install, 'installPath')))
    const absolute = path?.replaceAll('\\', '/')
    if (!absolute || !isWithin(machine.snapshot.root, absolute)) return []
    return [{name: id.replace(/@.*/, ''), folder: relative(machine.snapshot.root, absolute)}]
  })
}

function runsAtStartup(group: unknown): boolean {
  const [matcher = ''] = toStrings(getValue(group, 'matcher'))
  return /^\.?\*?$|startup/.test(matcher)
}

export function listSessionStartHooks(place: Place): Hook[] {
  if (getClaudeSetting(place, 'disableAllHooks') === true) return []
  const ofPlugins = readFromMachine(place, (machine) =>
    listEnabledPlugins(place, machine).flatMap(({folder}) =>
      openSettings(machine.snapshot, join(folder, 'hooks/hooks.json')).map((settings) => ({
        ...settings,
        pluginRoot: `${machine.snapshot.root}/${folder}`
      }))
    )
  )
  return [...readClaudeSettings(place), ...ofPlugins].flatMap(({value, ...origin}) =>
    toList(getValue(value, 'hooks', 'SessionStart'))
      .filter(runsAtStartup)
      .flatMap((group) => toList(getValue(group, 'hooks')))
      .flatMap((hook) => {
        const args = getValue(hook, 'args') === undefined ? undefined : toStrings(getValue(hook, 'args'))
        return toStrings(getValue(hook, 'command')).map((command) => ({...origin, command, args}))
      })
  )
}
