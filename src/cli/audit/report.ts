// What `audit` and `check` tell a person.
import {describeLoss} from '../../audit/cuts.js'
import type {AuditReport, ClientReport} from '../../audit/report.js'
import {groupBy, sum, unique} from '../../collections.js'
import type {Part} from '../parts.js'
import {counted, drawShare, figure, nameFolder} from '../terminal.js'

/** A root of fewer tokens than this seldom has more to move than an index costs. */
const worthMigrating = 2000

/** Gives a row for each client of each package. */
function tabulateClients(
  {packages}: AuditReport,
  columns: Record<string, (client: ClientReport) => string | undefined>
): string[][] {
  const head = ['Package', 'Client', ...Object.keys(columns)]
  const rows = packages.flatMap(({folder, clients}) =>
    clients.map((client) => [
      packages.length > 1 ? nameFolder(folder) : '',
      client.name,
      ...Object.values(columns).map((describe) => describe(client) ?? '')
    ])
  )
  return [head, ...rows]
}

export function tabulateTotals(report: AuditReport): string[][] {
  return tabulateClients(report, {
    'Always-on tokens': ({tokens}) => figure(tokens),
    [`At ${report.base}`]: ({base}) => base && figure(base.tokens),
    Change: ({base}) => base && (base.change > 0 ? '+' : '') + figure(base.change),
    Budget: ({budget}) => (budget ? figure(budget) : '')
  })
}

function formatDollars(amount: number): string {
  const digits = amount >= 1000 ? 0 : amount >= 0.1 || amount === 0 ? 2 : 4
  return `$${amount.toLocaleString('en-US', {minimumFractionDigits: digits, maximumFractionDigits: digits})}`
}

function describeCost(report: AuditReport): Part {
  const {requests, people, sessions, days} = report.assumptions
  const formatCost = ({cost}: ClientReport, period: 'request' | 'session' | 'month'): string =>
    `${formatDollars(cost.uncached[period])} (${formatDollars(cost.cached[period])})`
  return {
    title: 'What these tokens cost (in brackets, with prompt caching)',
    lines: [
      `This assumes ${requests} requests a session, and ${sessions} sessions a day for ${people} ${people === 1 ? 'person' : 'people'} on ${days} days a month.`
    ],
    table: tabulateClients(report, {
      'Per request': (client) => formatCost(client, 'request'),
      'Per session': (client) => formatCost(client, 'session'),
      'Per month': (client) => formatCost(client, 'month'),
      'Price of 1M tokens': ({prices}) => formatDollars(prices.price)
    })
  }
}

const entryNouns: Record<string, string> = {listing: 'skill', command: 'command', subagent: 'subagent'}

function describeBill({items, cuts, unmeasured, tokens: total}: ClientReport): Part {
  // Entries of one kind share a row, since each is small and there may be hundreds.
  const rows = [...groupBy(items, (item) => entryNouns[item.category] ?? item)]
    .map(([key, same]) => ({
      source: typeof key === 'string' ? counted(same.length, `${key} description`) : key.path,
      category: same[0]?.category ?? '',
      tokens: sum(same.map(({tokens}) => tokens))
    }))
    .sort((a, b) => b.tokens - a.tokens)
    .map(({source, category, tokens}) => [source, category, figure(tokens), drawShare(tokens / (total || 1))])
  return {
    table: [['Source', 'Kind', 'Tokens', 'Share'], ...rows],
    items: [
      ...cuts.map((cut) => `${cut.path}:${cut.line} is cut at the limit of ${cut.limit}. ${describeLoss(cut)}`),
      ...items.flatMap(({path, damage}) => (damage ? `${path} may be misread, since ${damage}.` : [])),
      ...unmeasured.map(
        ({path, command, failure = '--run-hooks runs it'}) =>
          `Not counted: the SessionStart hook \`${command}\` in ${path} (${failure}).`
      )
    ]
  }
}

/** Clients with the same bill share one part. */
function describeBills({packages}: AuditReport): Part[] {
  return packages.flatMap(({folder, clients}) =>
    [...groupBy(clients, (client) => JSON.stringify(describeBill(client))).values()].map((same) => {
      const [first, names] = [same[0] as ClientReport, same.map(({name}) => name).join(', ')]
      const title = `${names}${folder === '.' ? '' : ` in ${folder}`}: ${counted(first.tokens, 'token')} in every request`
      return {title, ...describeBill(first)}
    })
  )
}

function describeFindings({findings, notes}: AuditReport): Part[] {
  const lists = [...groupBy(findings, ({severity}) => severity)].map(([severity, same]) => ({
    title: severity === 'error' ? 'Errors' : 'Warnings',
    items: same.map(({id, file, line, message, fix, fixable}) => [
      `${file}:${line} (${id})`,
      message,
      `Fix: ${fix}${fixable ? ' `skillshift check --fix` does this.' : ''}`
    ])
  }))
  return [...lists, {title: 'Notes', items: notes}]
}

export function describeVerdict({errors, warnings}: AuditReport): string {
  return errors + warnings === 0 ? 'No findings.' : `${counted(errors, 'error')}, ${counted(warnings, 'warning')}.`
}

export function describeCheck(report: AuditReport, isDryRun?: boolean): Part[] {
  const fixed = report.fixed?.map(({path}) => path).join(', ')
  const repairs = isDryRun
    ? `Dry run: --fix would change ${fixed}, and leave:`
    : `Fixed ${fixed}. \`skillshift undo\` reverts this.`
  const ending = {lines: [...(fixed ? [repairs] : []), describeVerdict(report)]}
  return [{table: tabulateTotals(report)}, ...describeFindings(report), ending]
}

/** It starts with what to do. `wouldSave` tries a migration, so that none is advised in vain. */
export function describeAudit(report: AuditReport, showsAll: boolean, wouldSave: () => boolean): Part[] {
  const clients = report.packages.flatMap((it) => it.clients)
  const most = Math.max(0, ...clients.map(({tokens}) => tokens))
  const advice = [
    describeVerdict(report),
    most === 0 && 'No client in use loads a file here. `--recursive` searches subfolders.',
    most > worthMigrating && wouldSave() && '`skillshift migrate --dry-run` shows which text could load on demand.'
  ]
  const totals = tabulateTotals(report)
  const unconfirmed = clients
    .filter(({tokens, facts}) => tokens > 0 && facts.unconfirmed.length > 0)
    .map(({name, facts}) => `Unconfirmed for ${name}: ${facts.unconfirmed.join('; ')}.`)
  const smallPrint = [
    'The counts for Claude and Gemini are estimates, made with the o200k_base tokenizer.',
    ...(showsAll ? unique(unconfirmed) : ['`--all` adds the clients that this repository shows no signs of.'])
  ]
  return [
    {lines: [advice.filter(Boolean).join(' ')]},
    ...describeFindings(report),
    ...describeBills(report),
    ...(clients.some(({base, budget}) => base ?? budget) ? [{table: totals}] : []),
    ...(most > 0 ? [describeCost(report), {lines: smallPrint}] : [])
  ]
}
