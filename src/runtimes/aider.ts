import {join} from '../workspace/paths.js'
import {filesBelow, type Snapshot} from '../workspace/snapshot.js'
import type {ContextFile, Runtime} from './runtime.js'
import {parseYamlSettings, settingsTexts, toStrings, getValue} from './settings.js'
import {uniqueByPath, readFromMachine, readContextFiles} from './sources.js'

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
      configs.map((text) => toStrings(getValue(parseYamlSettings(text), 'read'))).find((files) => files.length > 0) ??
      []
    const readFileOrFolder = (snapshot: Snapshot, path: string): ContextFile[] =>
      readContextFiles(snapshot, [path, ...filesBelow(snapshot, path)])
    return uniqueByPath(
      names.flatMap((name) =>
        name.startsWith('~/')
          ? readFromMachine(place, ({snapshot, home}) => readFileOrFolder(snapshot, join(home, name.slice(2))))
          : readFileOrFolder(place.snapshot, join(place.folder, name))
      )
    )
  },
  skills: () => [],
  entry: () => ''
}
