import {inspect, type Inspection} from '../../audit/inspect.js'
import type {AuditReport} from '../../audit/report.js'
import {startDraft} from '../../edits/draft.js'
import {listChangedFiles} from '../../report/files.js'
import {repair, repairAll} from '../../upkeep/repairs.js'
import {verify} from '../../verify/verify.js'
import {refuseLossyFlows} from '../../workspace/flows.js'
import type {Project} from '../../workspace/project.js'
import type {Change, Snapshot} from '../../workspace/snapshot.js'
import {writeChanges} from '../../workspace/write.js'
import type {AuditOptions} from './commands.js'

export {drawDiff, formatPatch} from '../migrate/diff.js'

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
      repair(startDraft(snapshot), finding).changes.length > 0 ? {...finding, fixable: true} : finding
    )
    return {report: {...found, findings}, changes: []}
  }
  // A skill that has just been given its folder is missing from the index.
  const first = repairAll(startDraft(snapshot), found.findings)
  const draft = repairAll(first, inspect(first.after, inspection).findings)
  const verified = verify(draft, 'Mend that by hand')
  refuseLossyFlows(snapshot, verified.flows)
  const report = {...inspect(draft.after, inspection), fixed: listChangedFiles(verified.changes)}
  if (!dryRun && !patch) writeChanges(project, verified)
  return {report, changes: verified.changes}
}
