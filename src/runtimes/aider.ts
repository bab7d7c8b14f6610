import {join} from '../workspace/paths.js'
import {filesBelow, type Snapshot} from '../workspace/snapshot.js'
import {readContextFiles, readFromMachine, uniqueByPath} from './files.js'
import type {ContextFile, Runtime} from './runtime.js'
import {pickSetting, readSettings, toStrings} from './settings.js'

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
    const settings = readSettings(place, 'yaml', [join(place.folder, aiderConfig), aiderConfig], aiderConfig)
    const readFileOrFolder = (snapshot: Snapshot, path: string): ContextFile[] =>
      readContextFiles(snapshot, [path, ...filesBelow(snapshot, path)])
    return uniqueByPath(
      toStrings(pickSetting(settings, 'read')).flatMap((name) =>
        name.startsWith('~/')
          ? readFromMachine(place, ({snapshot, home}) => readFileOrFolder(snapshot, join(home, name.slice(2))))
          : readFileOrFolder(place.snapshot, join(place.folder, name))
      )
    )
  },
  listSkills: () => [],
  writeEntry: () => ''
}
