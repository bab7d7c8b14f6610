// Claude Code reads AGENTS.md only where it finds no CLAUDE.md, so a new bridge can hide another package's file.
import type {Note} from '../note.js'
import {listFoldersDownTo, folderOf, isWithin, join, nameOf} from '../workspace/paths.js'
import {kindOf, type Snapshot} from '../workspace/snapshot.js'

export function hasClaudeFile(snapshot: Snapshot, folder: string): boolean {
  return ['CLAUDE.md', '.claude/CLAUDE.md'].some((name) => kindOf(snapshot, join(folder, name)))
}

/** Claude Code falls back on AGENTS.md only where neither the folder nor any above it has a CLAUDE.md. */
export function fallsBack(snapshot: Snapshot, folder: string): boolean {
  return !listFoldersDownTo(folder).some((above) => hasClaudeFile(snapshot, above))
}

function listFallbackFolders(snapshot: Snapshot): string[] {
  return snapshot
    .files()
    .filter((path) => nameOf(path) === 'AGENTS.md')
    .map(folderOf)
    .filter((folder) => fallsBack(snapshot, folder))
}

/** Finds the folders whose AGENTS.md Claude Code loaded, and will miss because of a new CLAUDE.md above or below. */
export function findHiddenFolders(before: Snapshot, after: Snapshot, migrated: readonly string[]): string[] {
  const bridged = migrated.filter((folder) => fallsBack(before, folder) && hasClaudeFile(after, folder))
  if (bridged.length === 0) return []
  return before.cache
    .get(listFallbackFolders, before)
    .filter(
      (folder) => !hasClaudeFile(after, folder) && bridged.some((one) => isWithin(one, folder) || isWithin(folder, one))
    )
}

export function describeHiddenFolders([first, ...rest]: string[]): Note[] {
  if (first === undefined) return []
  const others = rest.length > 0 ? ` and ${rest.length} more like it` : ''
  const message =
    `Claude Code reads AGENTS.md only where it finds no CLAUDE.md, so the new bridge hides this file${others}. ` +
    `\`skillshift migrate ${first || '.'} --bridge import --yes\` gives it a bridge too.`
  return [{file: join(first, 'AGENTS.md'), message}]
}
