import {join} from '../workspace/paths.js'
import {filesBelow, type Snapshot} from '../workspace/snapshot.js'
import type {ContextFile, Runtime} from './runtime.js'
import {parseYamlSettings, settingsTexts, stringsOf, valueAt} from './settings.js'
import {distinct, personal, sourcesAt} from './sources.js'

export const aiderConfig = '.aider.conf.yml'

export const aider: Runtime = {
  id: 'aider',
  name: 'Aider',
  source: 'docs/usage/conventions.md in Aider-AI/aider',
  checked: '2026-12',
  unconfirmed: ['which files a user adds with --read'],
  signs: [aiderConfig],
  skillFolders: [],
  load(place) {
    const configs = settingsTexts(place, [join(place.folder, aiderConfig), aiderConfig], [aiderConfig])
    const names =
      configs.map((text) => stringsOf(valueAt(parseYamlSettings(text), 'read'))).find((files) => files.length > 0) ?? []
    const filesAt = (snapshot: Snapshot, path: string): ContextFile[] =>
      sourcesAt(snapshot, [path, ...filesBelow(snapshot, path)])
    return distinct(
      names.flatMap((name) =>
        name.startsWith('~/')
          ? personal(place, ({snapshot, home}) => filesAt(snapshot, join(home, name.slice(2))))
          : filesAt(place.snapshot, join(place.folder, name))
      )
    )
  },
  skills: () => [],
  entry: () => ''
}
