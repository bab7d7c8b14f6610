import {unique} from '../collections.js'
import {Refusal} from '../refusal.js'
import {listFoldersDownTo, folderOf, nameOf} from '../workspace/paths.js'
import {kindOf, type Change, type Snapshot} from '../workspace/snapshot.js'

/** A path cannot be made where a file is in the way, or where a case-insensitive disk would take it for another. */
export function refuseBlockedPaths(snapshot: Snapshot, changes: readonly Change[]): void {
  const written = new Set(changes.map(({path}) => path))
  const spellings = new Map<string, Map<string, string>>()
  for (const path of unique(changes.flatMap((change) => listFoldersDownTo(change.path).slice(1)))) {
    const [kind, folder] = [kindOf(snapshot, path), folderOf(path)]
    if (kind && (kind === 'folder') === written.has(path)) {
      throw new Refusal(
        path,
        `it is a ${kind}, where a ${kind === 'folder' ? 'file' : 'folder'} is needed`,
        'Move it away, and run the command again.'
      )
    }
    if (kind) continue
    if (!spellings.has(folder))
      spellings.set(folder, new Map([...snapshot.list(folder).keys()].map((name) => [name.toLowerCase(), name])))
    const twin = spellings.get(folder)?.get(nameOf(path).toLowerCase())
    if (twin)
      throw new Refusal(
        path,
        `it differs only in case from ${twin}, and some disks take the two for one`,
        `Rename ${twin}, and run the command again.`
      )
  }
}
