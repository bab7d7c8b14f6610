import {groupBy} from '../collections.js'
import type {Options} from '../plan/plan.js'
import {describeError} from '../refusal.js'
import {joinVerified} from '../verify/verify.js'
import {refuseLossyFlows} from '../workspace/flows.js'
import {listFoldersDownTo} from '../workspace/paths.js'
import type {Change, Snapshot} from '../workspace/snapshot.js'
import type {Verified} from '../workspace/verified.js'
import {runJob, type Consulted, type Job, type Result} from './job.js'
import type {Pool} from './pool.js'

export interface Work {
  folders: ReadonlySet<string>
  given: Options
  /** The packages that get a bridge even if nothing moves. */
  bridged: ReadonlySet<string>
  /** By folder, where an agent judges. */
  consulted?: ReadonlyMap<string, Consulted>
  onProgress: (done: number, total: number) => void
}

function getChanges(result: Result | undefined): Change[] {
  return result && 'migration' in result ? result.migration.changes : []
}

function guarded(snapshot: Snapshot, result: Result): Result {
  try {
    if ('migration' in result) refuseLossyFlows(snapshot, result.migration.flows)
    return result
  } catch (error) {
    return {folder: result.folder, error: describeError(error)}
  }
}

/** Migrates the packages in memory: first those with none above them, then their children, and so on. */
export async function runInWaves(
  snapshot: Snapshot,
  pool: Pool,
  {folders, given, bridged, consulted, onProgress}: Work
): Promise<{results: Map<string, Result>; verified: Verified}> {
  const waves = groupBy(folders, (folder) => listFoldersDownTo(folder).filter((above) => folders.has(above)).length)
  const results = new Map<string, Result>()
  const changes = new Map<string, Change>()
  const jobOf = (folder: string, inherited: Change[]): Job => ({
    folder,
    given,
    inherited,
    needsBridge: bridged.has(folder),
    consulted: consulted?.get(folder)
  })
  let done = 0
  for (const [, wave] of [...waves].sort((a, b) => a[0] - b[0])) {
    const jobs = wave.map((folder) =>
      jobOf(
        folder,
        listFoldersDownTo(folder).flatMap((above) => getChanges(results.get(above)))
      )
    )
    const finished = await pool.run(jobs, () => onProgress(++done, folders.size))
    // Git is asked once for the whole wave; the snapshot remembers the answers.
    const flows = finished.flatMap((result) => ('migration' in result ? result.migration.flows : []))
    const paths = flows.flatMap(({from, to}) => [from, to])
    snapshot.ignored(paths)
    snapshot.storage?.(paths)
    for (const first of finished) {
      // Packages that share a folder through a link must see each other's changes.
      const collides = getChanges(first).some(({path}) => changes.has(path))
      const result = guarded(snapshot, collides ? runJob(snapshot, jobOf(first.folder, [...changes.values()])) : first)
      results.set(result.folder, result)
      for (const change of getChanges(result)) changes.set(change.path, change)
    }
  }
  return {
    results,
    verified: joinVerified([...results.values()].flatMap((result) => ('migration' in result ? [result.migration] : [])))
  }
}
