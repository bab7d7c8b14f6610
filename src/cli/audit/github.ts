import type {AuditReport} from '../../audit/report.js'
import {groupBy} from '../../collections.js'
import {describeVerdict, tabulateTotals} from './report.js'

// GitHub's workflow commands end at a newline, and their properties at a comma or a colon.

function escapeMessage(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent)
}

function escapeProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent)
}

/** GitHub shows this many errors, and as many warnings, for one step. */
const mostAnnotations = 10

export function formatAnnotations(report: AuditReport): string {
  const bySeverity = [...groupBy(report.findings, ({severity}) => severity).values()]
  const annotations = bySeverity
    .flatMap((findings) => findings.slice(0, mostAnnotations))
    .map(
      ({id, severity, file, line, message: problem, fix}) =>
        `::${severity} file=${escapeProperty(file)},line=${line},title=${escapeProperty(id)}::${escapeMessage(`${problem} ${fix}`)}`
    )
  // A line of the log is no command, since it starts with the severity.
  const logged = bySeverity
    .flatMap((findings) => findings.slice(mostAnnotations))
    .map((it) =>
      escapeMessage(`${it.severity} ${it.id} ${it.file}:${it.line} ${it.message} ${it.fix}`).replaceAll('##[', '## [')
    )
  const rest = logged.length > 0 ? [`${logged.length} more are in the log only. --format sarif has no such limit.`] : []
  const [titles = [], ...rows] = tabulateTotals(report)
  const totals = rows.map((row) => row.flatMap((cell, at) => (cell ? `${titles[at]}: ${cell}` : [])).join('; '))
  const notice = escapeMessage([...totals, ...report.notes, describeVerdict(report), ...rest].join('\n'))
  return [...annotations, ...logged, `::notice title=Always-on tokens::${notice}`].join('\n')
}
