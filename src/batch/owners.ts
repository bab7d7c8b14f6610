import {findFile} from '../layout/files.js'
import {join, packageOf} from '../workspace/paths.js'
import {resolve, type Snapshot} from '../workspace/snapshot.js'

function realRootsOf(snapshot: Snapshot, folder: string): string[] {
  return ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md']
    .flatMap((name) => findFile(snapshot, join(folder, name)) ?? [])
    .map((path) => resolve(snapshot, path) ?? path)
}

/** For each package, the one that migrates its file. A shared file belongs to the one that holds it, or to the first. */
export function ownersOf(snapshot: Snapshot, folders: string[]): Map<string, string> {
  const all = new Set(folders)
  const claimed = new Map<string, string>()
  const ownerOf = (folder: string): string => {
    const reals = realRootsOf(snapshot, folder)
    const [real] = reals
    if (real === undefined || reals.some((path) => packageOf(path) === folder)) return folder
    const isHeld = all.has(packageOf(real)) && /(?:^|\/)(?:claude|agents)\.md$/i.test(real)
    const owner = claimed.get(real) ?? (isHeld ? packageOf(real) : folder)
    claimed.set(real, owner)
    return owner
  }
  return new Map(folders.map((folder) => [folder, ownerOf(folder)]))
}
