import type {OpenProject} from '../commands/project.js'
import {describeHiddenFolders, findHiddenFolders} from '../layout/hidden.js'
import type {Options} from '../plan/plan.js'
import type {RunReport} from '../report/report.js'
import {withChanges, type Change} from '../workspace/snapshot.js'
import type {Verified} from '../workspace/verified.js'
import type {Discovery} from './discover.js'
import {approvalNotes, skippedNotes} from './notes.js'
import {findOwners} from './owners.js'
import {startPool} from './pool.js'
import {findRepeats} from './repeats.js'
import {runInWaves, type Work} from './waves.js'

export interface Batch extends RunReport, Verified {
  /** Packages whose instruction file is a link to another's. */
  aliases: {folder: string; of: string}[]
}

/** A package that fails is left out, and the others go on. Nothing is written. */
export async function migrateBatch(
  opened: OpenProject,
  {packages: all, foreign}: Discovery,
  given: Options,
  onProgress: Work['onProgress'],
  consult?: (folders: string[]) => Promise<Work['consulted']>
): Promise<Batch> {
  const {snapshot} = opened
  const owners = findOwners(snapshot, all)
  const folders = new Set(all.filter((folder) => owners.get(folder) === folder))
  const hiddenBy = (changes: Change[]): string[] => findHiddenFolders(snapshot, withChanges(snapshot, changes), all)
  const work = {folders, given, onProgress, consulted: await consult?.([...folders])}
  const pool = startPool(opened, folders.size)
  const migrate = async (): ReturnType<typeof runInWaves> => {
    const first = await runInWaves(snapshot, pool, {...work, bridged: new Set()})
    // Only now is it known whether a package's bridge hides the AGENTS.md of one above it that had nothing to move.
    const bridged = new Set(
      hiddenBy(first.verified.changes).filter((folder) => 'migration' in (first.results.get(folder) ?? {}))
    )
    return bridged.size > 0 ? runInWaves(snapshot, pool, {...work, bridged}) : first
  }
  const {results, verified} = await migrate().finally(pool.close)
  const {changes} = verified
  const ordered = all.flatMap((folder) => results.get(folder) ?? [])
  const migrated = ordered.filter((result) => 'migration' in result)
  return {
    packages: migrated.map(({migration}) => migration.report),
    failures: ordered.filter((result) => 'error' in result).map(({folder, error}) => ({folder: folder || '.', error})),
    aliases: [...owners]
      .filter(([folder, owner]) => folder !== owner)
      .map(([folder, owner]) => ({folder: folder || '.', of: owner || '.'})),
    repeats: findRepeats(migrated.map(({sketches}) => sketches)),
    notes: [
      ...approvalNotes(changes),
      ...describeHiddenFolders(hiddenBy(changes).filter((folder) => !foreign.includes(folder))),
      ...skippedNotes(foreign)
    ],
    ...verified
  }
}
