import type {ClientReport, AuditReport} from '../../audit/report.js'
import {figure} from '../terminal.js'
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

/** A project's own words stay text in a pull request's comment: no markup, and no mention of a person. */
export function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<>|~&]|(?<!\w)_|_(?!\w)/g, '\\$&')
    .replace(/(?<!\w)@(?=\w)/g, '@&#8203;')
}

export function gridMarkdown({rows: [titles = [], ...rows], align}: Grid): string {
  const rule = titles.map((_, at) => (align[at] === 'right' ? '---:' : '---'))
  return [titles.map(plain), rule, ...rows.map((row) => row.map(plain))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n')
}

function billMarkdown({title, client}: {title: string; client: ClientReport}): string[] {
  const rows = rowsOf(client).map((row) => [
    row.source,
    row.category,
    figure(row.tokens),
    `${Math.round(row.share * 100)}%`
  ])
  return [
    `### ${plain(title)}`,
    gridMarkdown({
      rows: [['Source', 'Category', 'Tokens', 'Share'], ...rows],
      align: ['left', 'left', 'right', 'right']
    }),
    ...remarksOn(client).map(plain)
  ]
}

export function asMarkdown(report: AuditReport, command: 'audit' | 'check', options: AuditOptions): string {
  const bills = [...distinctBills(report).flatMap(billMarkdown), ...unconfirmedIn(report, options)]
  const cost = ['## Cost', gridMarkdown(costGrid(report)), describeAssumptions(report.assumptions)]
  const findings = report.findings.map(({severity, id, file, line, message, fix, fixable}) => [
    severity,
    id,
    `${file}:${line}`,
    message,
    fixable ? `${fix} check --fix does this.` : fix
  ])
  return [
    '## Always-on tokens',
    ...(command === 'audit' ? [adviceOn(report, options)] : []),
    gridMarkdown(totalsGrid(report)),
    estimateNote,
    ...(command === 'audit' ? [...bills, ...cost] : []),
    '## Findings',
    ...(findings.length > 0
      ? [gridMarkdown({rows: [['Severity', 'Id', 'Where', 'Problem', 'Fix'], ...findings], align: []})]
      : []),
    ...report.notes.map(plain),
    verdictOf(report)
  ].join('\n\n')
}
