import {combineChanges} from '../../../transforms/change.js'
import {inspect, type Inspection} from '../../audit/inspect.js'
import type {AuditReport} from '../../audit/report.js'
import {refuseBlockedPaths, refuseLossyFlows} from '../../commands/guards.js'
import {filesOf} from '../../report/files.js'
import {repairOf, repairsOf} from '../../upkeep/repairs.js'
import type {Project} from '../../workspace/project.js'
import {withChanges, type Change, type Snapshot} from '../../workspace/snapshot.js'
import {writeChanges} from '../../workspace/write.js'
import type {AuditOptions} from './commands.js'

export {diffLines} from '../migrate/diff.js'
export {patchOf} from '../migrate/patch.js'

/** The report with its fixable findings marked or, under `--fix`, mended. */
export function withRepairs(
  project: Project,
  snapshot: Snapshot,
  inspection: Inspection,
  found: AuditReport,
  {fix, dryRun, patch}: AuditOptions
): {report: AuditReport; changes: Change[]} {
  if (!fix) {
    const findings = found.findings.map((finding) =>
      repairOf(snapshot, finding).length > 0 ? {...finding, fixable: true} : finding
    )
    return {report: {...found, findings}, changes: []}
  }
  // A skill that has just been given its folder is missing from the index.
  const first = repairsOf(snapshot, found.findings)
  const mended = withChanges(snapshot, first)
  const changes = combineChanges(snapshot, [...first, ...repairsOf(mended, inspect(mended, inspection).findings)])
  refuseBlockedPaths(snapshot, changes)
  const moved = changes
    .filter(({after}) => !after)
    .map(({path}) => ({from: path, to: path.replace(/\.md$/i, '/SKILL.md')}))
  refuseLossyFlows(snapshot, moved)
  const report = {...inspect(withChanges(snapshot, changes), inspection), fixed: filesOf(changes)}
  if (!dryRun && !patch) writeChanges(project, changes)
  return {report, changes}
}
