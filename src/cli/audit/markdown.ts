import type {AuditReport, ClientReport} from '../../audit/report.js'
import {figure} from '../terminal.js'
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

/** A project's own words stay text in a pull request's comment: no markup, and no mention of a person. */
export function escapeText(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<>|~&]|(?<!\w)_|_(?!\w)/g, '\\$&')
    .replace(/(?<!\w)@(?=\w)/g, '@&#8203;')
}

export function formatMarkdownGrid({rows: [titles = [], ...rows], align}: Grid): string {
  const rule = titles.map((_, at) => (align[at] === 'right' ? '---:' : '---'))
  return [titles.map(escapeText), rule, ...rows.map((row) => row.map(escapeText))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n')
}

function formatBill({title, client}: {title: string; client: ClientReport}): string[] {
  const rows = groupBillItems(client).map((row) => [
    row.source,
    row.category,
    figure(row.tokens),
    `${Math.round(row.share * 100)}%`
  ])
  return [
    `### ${escapeText(title)}`,
    formatMarkdownGrid({
      rows: [['Source', 'Category', 'Tokens', 'Share'], ...rows],
      align: ['left', 'left', 'right', 'right']
    }),
    ...describeBillGaps(client).map(escapeText)
  ]
}

/** Only an audit has `advice`, and only it shows the bills and the cost. */
export function formatAuditMarkdown(report: AuditReport, options: AuditOptions, advice?: string): string {
  const bills = [...listDistinctBills(report).flatMap(formatBill), ...describeUnconfirmed(report, options)]
  const cost = ['## Cost', formatMarkdownGrid(tabulateCosts(report)), describeAssumptions(report.assumptions)]
  const findings = report.findings.map(({severity, id, file, line, message, fix, fixable}) => [
    severity,
    id,
    `${file}:${line}`,
    message,
    fixable ? `${fix} check --fix does this.` : fix
  ])
  return [
    '## Always-on tokens',
    ...(advice ? [advice] : []),
    formatMarkdownGrid(tabulateTotals(report)),
    estimateNote,
    ...(advice ? [...bills, ...cost] : []),
    '## Findings',
    ...(findings.length > 0
      ? [formatMarkdownGrid({rows: [['Severity', 'Id', 'Where', 'Problem', 'Fix'], ...findings], align: []})]
      : []),
    ...report.notes.map(escapeText),
    describeVerdict(report)
  ].join('\n\n')
}
