import {normalize} from '../document/endings.js'
import {readFrontMatter} from '../document/front-matter.js'
import type {Runtime, Source} from './runtime.js'
import {alongChain, distinct, rulesIn, skillsAt, sourcesAt, taggedEntry} from './sources.js'

/** Rule files are often not valid YAML (`alwaysApply:true`, `globs: *.ts`), so the line is read by itself. */
function alwaysApplies({path, text}: Source): boolean {
  const whole = normalize(text).trimStart()
  const head = whole.slice(0, whole.length - readFrontMatter(whole).body.length)
  return path.endsWith('.mdc') && /^[ \t]*["']?alwaysApply["']?[ \t]*:[ \t]*["']?true\b/im.test(head)
}

export const cursor: Runtime = {
  id: 'cursor',
  name: 'Cursor',
  source: 'cursor.com/docs/context/skills',
  checked: '2026-12',
  unconfirmed: ['which files are always-on', 'the folders of its skills', 'the form of the skill listing'],
  signs: ['.cursor', '.cursorrules'],
  skillFolders: ['.agents/skills', '.cursor/skills'],
  load: ({snapshot, folder}) =>
    distinct([
      ...sourcesAt(snapshot, alongChain(folder, ['.cursorrules', 'AGENTS.md'])),
      ...alongChain(folder, ['.cursor/rules']).flatMap((rules) => rulesIn(snapshot, rules, alwaysApplies))
    ]),
  skills: (place) => skillsAt(place, alongChain(place.folder, cursor.skillFolders), cursor.skillFolders),
  entry: taggedEntry,
  sends: (text) => readFrontMatter(text).body
}
