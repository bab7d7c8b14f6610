import type {Finding} from '../../audit/finding.js'
import type {ClientReport, AuditReport} from '../../audit/report.js'
import {drawBar, clean, color, counted, figure, drawTable} from '../terminal.js'
import type {AuditOptions} from './commands.js'
import {
  adviceOn,
  costGrid,
  describeAssumptions,
  distinctBills,
  estimateNote,
  remarksOn,
  rowsOf,
  totalsGrid,
  unconfirmedIn,
  verdictOf,
  type Grid
} from './phrases.js'

const barWidth = 20

function oneLine(text: string): string {
  return clean(text).replace(/\s*\n\s*/g, ' ')
}

function indented(text: string): string {
  return text.replace(/^/gm, '  ')
}

function gridText({rows, align}: Grid): string {
  const [titles = [], ...rest] = rows.map((row) => row.map(oneLine))
  return drawTable([titles.map(color.bold), ...rest], align)
}

function billText({title, client}: {title: string; client: ClientReport}): string {
  const rows = rowsOf(client).map(({source, category, tokens, share}) => [
    oneLine(source),
    color.dim(category),
    figure(tokens),
    `${Math.round(share * 100)}%`,
    drawBar(share, barWidth)
  ])
  return [
    `${color.bold(oneLine(title))}: ${counted(client.tokens, 'token')}`,
    ...(rows.length > 0 ? [indented(drawTable(rows, ['left', 'left', 'right', 'right']))] : []),
    ...remarksOn(client).map((remark) => indented(color.yellow(oneLine(remark))))
  ].join('\n')
}

function findingText({id, severity, file, line, message, fix, fixable}: Finding): string {
  const label = (severity === 'error' ? color.red : color.yellow)(severity)
  return `${oneLine(file)}:${line}  ${label}  ${color.dim(id)}\n  ${oneLine(message)}\n  Fix: ${oneLine(fix)}${fixable ? ' `skillshift check --fix` does this.' : ''}`
}

function auditParts(report: AuditReport, options: AuditOptions, findings: string[]): string[] {
  const bills = distinctBills(report).map(billText)
  if (bills.length === 0)
    return ['No client in use loads anything here. `--recursive` searches subfolders.', ...findings]
  const hasMore = options.all || report.base !== undefined || totalsGrid(report).rows[0]?.includes('Budget')
  return [
    color.bold(adviceOn(report, options)),
    ...findings,
    ...bills,
    ...(hasMore ? [gridText(totalsGrid(report))] : []),
    gridText(costGrid(report)),
    color.dim([describeAssumptions(report.assumptions), estimateNote, ...unconfirmedIn(report, options)].join('\n'))
  ]
}

export function asText(report: AuditReport, command: 'audit' | 'check', options: AuditOptions): string {
  const fixed = report.fixed?.map(({path}) => oneLine(path)).join(', ')
  const findings = [...report.findings.map(findingText), ...report.notes.map(oneLine)]
  return [
    ...(command === 'audit' ? auditParts(report, options, findings) : [gridText(totalsGrid(report)), ...findings]),
    ...(fixed
      ? [
          options.dryRun
            ? `Dry run: --fix would change ${fixed}, and leave:`
            : `Fixed ${fixed}. \`skillshift undo\` reverts this.`
        ]
      : []),
    verdictOf(report)
  ].join('\n\n')
}
