import type {Note} from '../note.js'
import {skippedImport} from '../report/client-notes.js'
import {nameOf} from '../workspace/paths.js'
import type {Change} from '../workspace/snapshot.js'

/** Said once, of the first new import. */
export function approvalNotes(changes: Change[]): Note[] {
  const isBridge = (entry: Change['before']): boolean =>
    entry?.type === 'file' && /^@\S*AGENTS\.md\s*$/im.test(entry.text)
  const [first, ...rest] = changes.filter(
    ({path, before, after}) => /^claude\.md$/i.test(nameOf(path)) && isBridge(after) && !isBridge(before)
  )
  return first
    ? [{file: first.path, message: skippedImport + (rest.length > 0 ? ` The same goes for ${rest.length} more.` : '')}]
    : []
}

export function skippedNotes([first, ...rest]: string[]): Note[] {
  const others = rest.length > 0 ? `, with ${rest.length} more,` : ''
  const message = `Skipped${others} as test data, a template or vendored code. Name it with --include to migrate it.`
  return first === undefined ? [] : [{file: first, message}]
}
