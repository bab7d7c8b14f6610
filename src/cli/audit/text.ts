import type {Finding} from '../../audit/finding.js'
import type {AuditReport, ClientReport} from '../../audit/report.js'
import {clean, color, counted, drawBar, drawTable, figure} from '../terminal.js'
import type {AuditOptions} from './commands.js'
import {
  describeAssumptions,
  describeBillGaps,
  describeUnconfirmed,
  describeVerdict,
  estimateNote,
  groupBillItems,
  listDistinctBills,
  tabulateCosts,
  tabulateTotals,
  type Grid
} from './phrases.js'

const barWidth = 20

function toOneLine(text: string): string {
  return clean(text).replace(/\s*\n\s*/g, ' ')
}

function indentLines(text: string): string {
  return text.replace(/^/gm, '  ')
}

function formatGrid({rows, align}: Grid): string {
  const [titles = [], ...rest] = rows.map((row) => row.map(toOneLine))
  return drawTable([titles.map(color.bold), ...rest], align)
}

function formatBill({title, client}: {title: string; client: ClientReport}): string {
  const rows = groupBillItems(client).map(({source, category, tokens, share}) => [
    toOneLine(source),
    color.dim(category),
    figure(tokens),
    `${Math.round(share * 100)}%`,
    drawBar(share, barWidth)
  ])
  return [
    `${color.bold(toOneLine(title))}: ${counted(client.tokens, 'token')}`,
    ...(rows.length > 0 ? [indentLines(drawTable(rows, ['left', 'left', 'right', 'right']))] : []),
    ...describeBillGaps(client).map((remark) => indentLines(color.yellow(toOneLine(remark))))
  ].join('\n')
}

function formatFinding({id, severity, file, line, message, fix, fixable}: Finding): string {
  const label = (severity === 'error' ? color.red : color.yellow)(severity)
  return `${toOneLine(file)}:${line}  ${label}  ${color.dim(id)}\n  ${toOneLine(message)}\n  Fix: ${toOneLine(fix)}${fixable ? ' `skillshift check --fix` does this.' : ''}`
}

function formatAudit(report: AuditReport, options: AuditOptions, advice: string, findings: string[]): string[] {
  const bills = listDistinctBills(report).map(formatBill)
  if (bills.length === 0)
    return ['No client in use loads anything here. `--recursive` searches subfolders.', ...findings]
  const hasMore = options.all || report.base !== undefined || tabulateTotals(report).rows[0]?.includes('Budget')
  return [
    color.bold(advice),
    ...findings,
    ...bills,
    ...(hasMore ? [formatGrid(tabulateTotals(report))] : []),
    formatGrid(tabulateCosts(report)),
    color.dim(
      [describeAssumptions(report.assumptions), estimateNote, ...describeUnconfirmed(report, options)].join('\n')
    )
  ]
}

/** Only an audit has `advice`, and only it shows the bills and the cost. */
export function formatAuditText(report: AuditReport, options: AuditOptions, advice?: string): string {
  const findings = [...report.findings.map(formatFinding), ...report.notes.map(toOneLine)]
  const parts = advice
    ? formatAudit(report, options, advice, findings)
    : [formatGrid(tabulateTotals(report)), ...findings]
  const fixed = report.fixed?.map(({path}) => toOneLine(path)).join(', ')
  if (fixed && options.dryRun) parts.push(`Dry run: --fix would change ${fixed}, and leave:`)
  else if (fixed) parts.push(`Fixed ${fixed}. \`skillshift undo\` reverts this.`)
  return [...parts, describeVerdict(report)].join('\n\n')
}
