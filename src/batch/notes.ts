import type {Note} from '../note.js'
import {isWithin, nameOf, packageOf} from '../workspace/paths.js'
import type {Change} from '../workspace/snapshot.js'

/** Said once, of the topmost new import that has a package below it. */
export function approvalNotes(changes: Change[], folders: string[]): Note[] {
  const isBridge = (entry: Change['before']): boolean =>
    entry?.type === 'file' && /^@\S*AGENTS\.md\s*$/im.test(entry.text)
  const bridge = changes
    .filter(({path, before, after}) => /^claude\.md$/i.test(nameOf(path)) && isBridge(after) && !isBridge(before))
    .find(({path}) => folders.some((folder) => folder !== packageOf(path) && isWithin(packageOf(path), folder)))
  const message =
    'Started in a subfolder, Claude Code asks before it follows this `@AGENTS.md` import, and `claude -p` skips it ' +
    'until someone has agreed. `--bridge symlink` avoids this.'
  return bridge ? [{file: bridge.path, message}] : []
}

export function skippedNotes([first, ...rest]: string[]): Note[] {
  const others = rest.length > 0 ? `, with ${rest.length} more,` : ''
  const message = `Skipped${others} as test data, a template or vendored code. Name it with --include to migrate it.`
  return first === undefined ? [] : [{file: first, message}]
}
