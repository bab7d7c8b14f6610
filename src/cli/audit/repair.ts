import {inspect, type Inspection} from '../../audit/inspect.js'
import type {AuditReport} from '../../audit/report.js'
import {startDraft} from '../../edits/draft.js'
import {listChangedFiles} from '../../report/files.js'
import {repair, repairAll} from '../../upkeep/repairs.js'
import {verify} from '../../verify/verify.js'
import {refuseLossyFlows} from '../../workspace/flows.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import type {Verified} from '../../workspace/verified.js'

/** Marks the findings that `check --fix` would mend. */
export function markFixable(snapshot: Snapshot, report: AuditReport): AuditReport {
  const findings = report.findings.map((finding) =>
    repair(startDraft(snapshot), finding).changes.length > 0 ? {...finding, fixable: true} : finding
  )
  return {...report, findings}
}

/** Works out the repairs, and inspects the project as they would leave it. It writes nothing. */
export function planRepairs(snapshot: Snapshot, inspection: Inspection): {report: AuditReport; verified: Verified} {
  // A skill that has just been given its folder is missing from the index.
  const first = repairAll(startDraft(snapshot), inspect(snapshot, inspection).findings)
  const draft = repairAll(first, inspect(first.after, inspection).findings)
  const verified = verify(draft, 'Mend that by hand')
  refuseLossyFlows(snapshot, verified.flows)
  const report = {...inspect(draft.after, inspection), fixed: listChangedFiles(verified.changes)}
  return {report, verified}
}
