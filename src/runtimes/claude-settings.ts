import {isWithin, join, relative} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'
import type {Hook, Machine, Place} from './runtime.js'
import {listOf, parseSettings, stringsOf, textAt, valueAt} from './settings.js'
import {personal} from './sources.js'

interface SettingsFile {
  path: string
  value: unknown
  personal?: boolean
  pluginRoot?: string
}

function settingsAt(snapshot: Snapshot, path: string): SettingsFile[] {
  const text = textAt(snapshot, path)
  return text === undefined ? [] : [{path, value: snapshot.cache.get(parseSettings, text)}]
}

/** Claude Code's settings files, the one that wins first. */
export function claudeSettings(place: Place): SettingsFile[] {
  const {snapshot, folder} = place
  const local = place.machine ? settingsAt(snapshot, join(folder, '.claude/settings.local.json')) : []
  return [
    ...personal(place, (machine) => settingsAt(machine.snapshot, join(machine.managed, 'managed-settings.json'))),
    ...local.map((settings) => ({...settings, personal: true})),
    ...settingsAt(snapshot, join(folder, '.claude/settings.json')),
    ...personal(place, (machine) => settingsAt(machine.snapshot, join(machine.home, '.claude/settings.json')))
  ]
}

export function claudeSetting(place: Place, ...keys: string[]): unknown {
  return claudeSettings(place)
    .map(({value}) => valueAt(value, ...keys))
    .find((value) => value !== undefined)
}

/** The plugins that are installed and enabled, each with its folder in the machine's snapshot. */
export function enabledPlugins(place: Place, machine: Machine): {name: string; folder: string}[] {
  const [installed] = settingsAt(machine.snapshot, join(machine.home, '.claude/plugins/installed_plugins.json'))
  return Object.entries(valueAt(installed?.value, 'plugins') ?? {}).flatMap(([id, installs]) => {
    if (claudeSetting(place, 'enabledPlugins', id) !== true) return []
    const [path] = listOf(installs).flatMap((install) => stringsOf(valueAt(install, 'installPath')))
    const absolute = path?.replaceAll('\\', '/')
    if (!absolute || !isWithin(machine.snapshot.root, absolute)) return []
    return [{name: id.replace(/@.*/, ''), folder: relative(machine.snapshot.root, absolute)}]
  })
}

function runsAtStartup(group: unknown): boolean {
  const [matcher = ''] = stringsOf(valueAt(group, 'matcher'))
  return /^\.?\*?$|startup/.test(matcher)
}

export function sessionStartHooks(place: Place): Hook[] {
  if (claudeSetting(place, 'disableAllHooks') === true) return []
  const ofPlugins = personal(place, (machine) =>
    enabledPlugins(place, machine).flatMap(({folder}) =>
      settingsAt(machine.snapshot, join(folder, 'hooks/hooks.json')).map((settings) => ({
        ...settings,
        pluginRoot: `${machine.snapshot.root}/${folder}`
      }))
    )
  )
  return [...claudeSettings(place), ...ofPlugins].flatMap(({value, ...origin}) =>
    listOf(valueAt(value, 'hooks', 'SessionStart'))
      .filter(runsAtStartup)
      .flatMap((group) => listOf(valueAt(group, 'hooks')))
      .flatMap((hook) => {
        const args = valueAt(hook, 'args') === undefined ? undefined : stringsOf(valueAt(hook, 'args'))
        return stringsOf(valueAt(hook, 'command')).map((command) => ({...origin, command, args}))
      })
  )
}
