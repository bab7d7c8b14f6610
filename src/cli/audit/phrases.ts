import type {Item} from '../../audit/bill.js'
import {describeLoss} from '../../audit/cuts.js'
import type {AuditReport, ClientReport} from '../../audit/report.js'
import {groupBy, sum, unique} from '../../collections.js'
import type {Assumptions} from '../../config/assumptions.js'
import {counted, figure} from '../terminal.js'
import type {AuditOptions} from './commands.js'

// What the text and Markdown reports both say.

export const estimateNote = 'Tokens are counted in o200k_base, so for Claude and Gemini they are estimates.'

/** A root of fewer tokens than this seldom has more to move than an index costs. */
const worthMigrating = 2000

function formatDollars(amount: number): string {
  const digits = amount >= 1000 ? 0 : amount >= 0.1 || amount === 0 ? 2 : 4
  return `$${amount.toLocaleString('en-US', {minimumFractionDigits: digits, maximumFractionDigits: digits})}`
}

export function describeAssumptions({requests, people, sessions, days}: Assumptions): string {
  const team = `${people} ${people === 1 ? 'person' : 'people'} × ${sessions} sessions × ${days} days`
  return `Assumes ${requests} requests a session and ${team}. \`--price\` sets another model's price.`
}

export function describeVerdict({errors, warnings}: AuditReport): string {
  return errors + warnings === 0 ? 'No findings.' : `${counted(errors, 'error')}, ${counted(warnings, 'warning')}.`
}

type Column = [title: string, cell: (client: ClientReport, folder: string) => string]

export interface Grid {
  rows: string[][]
  align: ('left' | 'right')[]
}

function tabulateClients({packages}: AuditReport, figures: Column[]): Grid {
  const names: Column[] = [['Client', ({name}) => name]]
  if (packages.length > 1) names.unshift(['Package', (_, folder) => folder])
  const columns = [...names, ...figures]
  const rows = packages.flatMap(({folder, clients}) =>
    clients.map((client) => columns.map(([, cell]) => cell(client, folder)))
  )
  return {
    rows: [columns.map(([title]) => title), ...rows],
    align: columns.map((_, at) => (at < names.length ? 'left' : 'right'))
  }
}

function formatWithSign(change: number): string {
  return `${change > 0 ? '+' : change < 0 ? '-' : ''}${figure(Math.abs(change))}`
}

export function tabulateTotals(report: AuditReport): Grid {
  const columns: Column[] = [['Tokens', ({tokens}) => figure(tokens)]]
  if (report.base !== undefined) {
    columns.push(
      [`At ${report.base}`, ({base}) => figure(base?.tokens ?? 0)],
      ['Change', ({base}) => formatWithSign(base?.change ?? 0)]
    )
  }
  if (report.packages.some(({clients}) => clients.some(({budget}) => budget !== undefined))) {
    columns.push(['Budget', ({budget}) => (budget === undefined ? '' : figure(budget))])
  }
  return tabulateClients(report, columns)
}

export function tabulateCosts(report: AuditReport): Grid {
  const periods = [
    ['Request', 'request'],
    ['Session', 'session'],
    ['Month', 'month']
  ] as const
  const columns = periods.flatMap(([title, period]): Column[] => [
    [title, ({cost}) => formatDollars(cost.uncached[period])],
    ['cached', ({cost}) => formatDollars(cost.cached[period])]
  ])
  const packages = report.packages.map((it) => ({...it, clients: it.clients.filter(({tokens}) => tokens > 0)}))
  return tabulateClients({...report, packages}, [
    ['Per million', ({prices}) => formatDollars(prices.price)],
    ...columns
  ])
}

const entryNouns: Record<string, string> = {listing: 'skill', command: 'command', subagent: 'subagent'}

/** Gives a bill's rows. Entries of one kind share a row, since each is small and there may be hundreds. */
export function groupBillItems(
  client: ClientReport
): {source: string; category: string; tokens: number; share: number}[] {
  const groups = groupBy(client.items, (item) => (entryNouns[item.category] ? item.category : item))
  return [...groups.values()]
    .map((items) => {
      const [{path, category}, tokens] = [items[0] as Item, sum(items.map((item) => item.tokens))]
      const noun = entryNouns[category]
      return {source: noun ? counted(items.length, noun) : path, category, tokens, share: tokens / (client.tokens || 1)}
    })
    .sort((a, b) => b.tokens - a.tokens)
}

/** Says what a bill's rows do not show. */
export function describeBillGaps({items, cuts, unmeasured}: ClientReport): string[] {
  return [
    ...cuts.map((cut) => `Cut at ${cut.path}:${cut.line} by the limit of ${cut.limit}. ${describeLoss(cut)}`),
    ...items.flatMap(({path, damage}) => (damage ? `Flagged: ${path}, as ${damage}.` : [])),
    ...unmeasured.map(
      ({path, command, failure}) =>
        `Unmeasured: the SessionStart hook \`${command}\` in ${path} (${failure ?? 'audit --run-hooks runs it'}).`
    )
  ]
}

/** Lists the clients that load something. Those with the same bill share one title. */
export function listDistinctBills({packages}: AuditReport): {title: string; client: ClientReport}[] {
  return packages.flatMap(({folder, clients}) => {
    const loading = clients.filter(({items, unmeasured}) => items.length + unmeasured.length > 0)
    const groups = groupBy(loading, (client) => JSON.stringify([groupBillItems(client), describeBillGaps(client)]))
    return [...groups.values()].map((same) => ({
      title: same.map(({name}) => name).join(', ') + (folder === '.' ? '' : ` in ${folder}`),
      client: same[0] as ClientReport
    }))
  })
}

export function describeUnconfirmed({packages}: AuditReport, {all}: AuditOptions): string[] {
  if (!all) return ['`--all` adds the clients that are not in use, and what is unconfirmed about each.']
  const clients = packages.flatMap((it) => it.clients).filter(({tokens, facts}) => tokens && facts.unconfirmed.length)
  return unique(clients.map(({name, facts}) => `Unconfirmed for ${name}: ${facts.unconfirmed.join('; ')}.`))
}

/** Says what to do first. `wouldSave` tries a migration, so that none is advised in vain. */
export function adviseFirstStep({packages, findings, errors}: AuditReport, wouldSave: () => boolean): string {
  const fixable = findings.filter((finding) => finding.fixable).length
  const most = Math.max(0, ...packages.flatMap(({clients}) => clients.map(({tokens}) => tokens)))
  const steps = [
    findings.length > 0 &&
      `Start with ${errors > 0 ? counted(errors, 'error') : counted(findings.length, 'warning')} below.`,
    fixable > 0 && `\`skillshift check --fix\` mends ${fixable} of the findings.`,
    most > worthMigrating &&
      wouldSave() &&
      `Each request carries ${packages.length > 1 ? 'up to ' : ''}${figure(most)} tokens; \`skillshift migrate --dry-run\` shows what can load on demand.`
  ]
  return steps.filter(Boolean).join(' ') || 'Nothing to do.'
}
