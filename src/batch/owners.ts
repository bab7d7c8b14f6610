import {findFile} from '../layout/files.js'
import {join, findPackageFolder} from '../workspace/paths.js'
import {resolve, type Snapshot} from '../workspace/snapshot.js'

function findRealRoots(snapshot: Snapshot, folder: string): string[] {
  return ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md']
    .flatMap((name) => findFile(snapshot, join(folder, name)) ?? [])
    .map((path) => resolve(snapshot, path) ?? path)
}

/** For each package, the one that migrates its file. A shared file belongs to the one that holds it, or to the first. */
export function findOwners(snapshot: Snapshot, folders: string[]): Map<string, string> {
  const all = new Set(folders)
  const claimed = new Map<string, string>()
  const ownerOf = (folder: string): string => {
    const reals = findRealRoots(snapshot, folder)
    const [real] = reals
    if (real === undefined || reals.some((path) => findPackageFolder(path) === folder)) return folder
    const isHeld = all.has(findPackageFolder(real)) && /(?:^|\/)(?:claude|agents)\.md$/i.test(real)
    const owner = claimed.get(real) ?? (isHeld ? findPackageFolder(real) : folder)
    claimed.set(real, owner)
    return owner
  }
  return new Map(folders.map((folder) => [folder, ownerOf(folder)]))
}
