import {groupBy} from '../collections.js'
import {findFile} from '../layout/files.js'
import {refuseIgnoredFlows} from '../migration/guards.js'
import type {Report} from '../migration/report.js'
import type {OpenProject} from '../migration/run.js'
import type {Options} from '../plan/plan.js'
import {messageOf} from '../refusal.js'
import {chainOf, join, packageOf} from '../workspace/paths.js'
import {resolve, type Change, type Snapshot} from '../workspace/snapshot.js'
import {runJob, type Result} from './job.js'
import {startPool} from './pool.js'
import {findRepeats, type Repeat} from './repeats.js'

export interface Batch {
  packages: Report[]
  failures: {folder: string; error: string}[]
  /** Packages whose instruction file is a link to another's. */
  aliases: {folder: string; of: string}[]
  repeats: Repeat[]
  changes: Change[]
}

/** A file that several packages reach belongs to the one that holds it, or else to the first. */
function ownersOf(snapshot: Snapshot, folders: string[]): Map<string, string> {
  const all = new Set(folders)
  const claimed = new Map<string, string>()
  return new Map(
    folders.map((folder) => {
      const paths = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].flatMap(
        (name) => findFile(snapshot, join(folder, name)) ?? []
      )
      const reals = paths.map((path) => resolve(snapshot, path) ?? path)
      const [real] = reals
      if (real === undefined || reals.some((path) => packageOf(path) === folder)) return [folder, folder]
      if (!claimed.has(real))
        claimed.set(
          real,
          all.has(packageOf(real)) && /(?:^|\/)(?:claude|agents)\.md$/i.test(real) ? packageOf(real) : folder
        )
      return [folder, claimed.get(real) as string]
    })
  )
}

function guarded(snapshot: Snapshot, result: Result): Result {
  try {
    if ('migration' in result) refuseIgnoredFlows(snapshot, result.migration.flows)
    return result
  } catch (error) {
    return {folder: result.folder, error: messageOf(error)}
  }
}

/** Migrates the packages in memory, parents first. One that fails is left out, and the others go on. */
export async function migrateBatch(
  opened: OpenProject,
  folders: string[],
  given: Options,
  onProgress: (done: number, total: number) => void
): Promise<Batch> {
  const {snapshot} = opened
  const owners = ownersOf(snapshot, folders)
  const own = new Set(folders.filter((folder) => owners.get(folder) === folder))
  const waves = groupBy(own, (folder) => chainOf(folder).filter((above) => own.has(above)).length)
  const results = new Map<string, Result>()
  const changes = new Map<string, Change>()
  const changesOf = (result: Result | undefined): Change[] =>
    result && 'migration' in result ? result.migration.changes : []
  const pool = startPool(opened, own.size)
  let done = 0
  try {
    for (const [, wave] of [...waves].sort((a, b) => a[0] - b[0])) {
      const jobs = wave.map((folder) => ({
        folder,
        given,
        inherited: chainOf(folder).flatMap((above) => changesOf(results.get(above)))
      }))
      const finished = await pool.run(jobs, () => onProgress(++done, own.size))
      snapshot.ignored(
        finished.flatMap((result) =>
          'migration' in result ? result.migration.flows.flatMap(({from, to}) => [from, to]) : []
        )
      )
      for (const first of finished) {
        // Packages that share a folder through a link must see each other's changes.
        const collides = changesOf(first).some(({path}) => changes.has(path))
        const result = guarded(
          snapshot,
          collides ? runJob(snapshot, {folder: first.folder, given, inherited: [...changes.values()]}) : first
        )
        results.set(result.folder, result)
        for (const change of changesOf(result))
          changes.set(change.path, {...change, before: (changes.get(change.path) ?? change).before})
      }
    }
  } finally {
    await pool.close()
  }
  const ordered = folders.flatMap((folder) => results.get(folder) ?? [])
  const migrated = ordered.filter((result) => 'migration' in result)
  return {
    packages: migrated.map(({migration}) => migration.report),
    failures: ordered.filter((result) => 'error' in result).map(({folder, error}) => ({folder: folder || '.', error})),
    aliases: [...owners]
      .filter(([folder, owner]) => folder !== owner)
      .map(([folder, owner]) => ({folder: folder || '.', of: owner || '.'})),
    repeats: findRepeats(migrated.map(({sketches}) => sketches)),
    changes: [...changes.values()]
  }
}
