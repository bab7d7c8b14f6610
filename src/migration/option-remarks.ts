import {configName, readConfig} from '../config/config.js'
import type {HookRule} from '../logic/hooks.js'
import type {Note} from '../note.js'
import type {Draft} from './draft.js'
import type {Site} from './survey.js'

/** Where an option does less than the user may believe. */
export function remarksOnOptions({snapshot, layout}: Site, {options, changes}: Draft, hooks: HookRule[]): Note[] {
  const notes: Note[] = []
  if (options.hooks && hooks.length === 0) {
    const message = 'No rule here names a command or a path in a way that a hook can enforce, so none is installed.'
    notes.push({file: layout.roots[0] ?? layout.folder, message})
  }
  const others = options.agents?.filter((id) => id !== 'claude' && id !== 'codex') ?? []
  if (others.length > 0 && changes.length > 0 && layout.folder === '' && !readConfig(snapshot, '').agents) {
    const message = `To have \`check\` and later runs cover ${others.join(', ')} too, list the clients under "agents" here.`
    notes.push({file: configName, message})
  }
  return notes
}
