import type {AuditReport} from '../../audit/report.js'
import {totalsGrid, verdictOf} from './phrases.js'

// GitHub's workflow commands end at a newline, and their properties at a comma or a colon.

function message(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent)
}

function property(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent)
}

export function asAnnotations(report: AuditReport): string {
  const annotations = report.findings.map(
    ({id, severity, file, line, message: problem, fix}) =>
      `::${severity} file=${property(file)},line=${line},title=${property(id)}::${message(`${problem} ${fix}`)}`
  )
  const [titles = [], ...rows] = totalsGrid(report).rows
  const totals = rows.map((row) => row.flatMap((cell, at) => (cell ? `${titles[at]}: ${cell}` : [])).join('; '))
  const notice = message([...totals, ...report.notes, verdictOf(report)].join('\n'))
  return [...annotations, `::notice title=Always-on tokens::${notice}`].join('\n')
}
