import {unique, uniqueBy} from '../collections.js'
import {defaultAssumptions, type Assumptions} from '../config/assumptions.js'
import {readConfig, type Config} from '../config/config.js'
import type {Budget} from '../config/schema.js'
import {findClients} from '../layout/clients.js'
import {findBot, findPrompts} from '../runtimes/bot.js'
import {claudeCode} from '../runtimes/claude.js'
import {codex} from '../runtimes/codex.js'
import type {Hook, Machine, Runtime} from '../runtimes/runtime.js'
import {runtimes} from '../runtimes/runtimes.js'
import {findPackageFolder} from '../workspace/paths.js'
import type {HookResult} from '../workspace/run-hook.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {countWrapping, drawUpBill} from './bill.js'
import {checkBudget, chooseBudget, findLargeRoot} from './budgets.js'
import {computeCost} from './cost.js'
import type {Finding} from './finding.js'
import {collectFindings} from './findings.js'
import {addHookOutput} from './hooks.js'
import type {AuditReport, ClientReport, PackageReport} from './report.js'
import {findMisroutedRequests, routingNote} from './routing.js'
import {describeUnapprovedImports} from './rules/imports.js'
import {describeTightListing} from './rules/listing.js'
import {readScope} from './scope.js'

export interface Inspection {
  folders: string[]
  /** A prompt file that counts whatever its name. */
  extraFiles: string[]
  agents?: string[]
  budgets: Budget[]
  /** These are the ones that the user gave. The rest are each client's own, or the defaults. */
  assumptions: Partial<Assumptions>
  /** Also bill the clients that the repository shows no signs of. They yield no findings. */
  everyClient: boolean
  machine?: Machine
  base?: {ref: string; snapshot: Snapshot}
  /** Measures the tokens that migrating a folder or file would save. */
  measureSaving?: (snapshot: Snapshot, target: string, budget?: number) => number
  findHookResult?: (folder: string, hook: Hook) => HookResult | undefined
}

/** Claude Code is the measure of every project, and any AGENTS.md is there for Codex to read. */
function findClientsInUse(
  snapshot: Snapshot,
  folder: string,
  config: Config,
  {agents, budgets}: Inspection
): Runtime[] {
  const wanted = agents ?? config.agents
  const found = findClients(snapshot, folder, wanted)
  if (agents) return found
  const budgeted: unknown[] = [...budgets, ...(config.check?.budgets ?? [])].map(({agent}) => agent)
  const implied = wanted || codex.load({snapshot, folder}).length === 0 ? [claudeCode] : [claudeCode, codex]
  return runtimes.filter((client) => found.includes(client) || implied.includes(client) || budgeted.includes(client.id))
}

function inspectPackage(
  snapshot: Snapshot,
  folder: string,
  inspection: Inspection,
  bot?: {path: string; runtime: Runtime}
): {report: PackageReport; findings: Finding[]; notes: string[]} {
  const {extraFiles, machine, base, budgets, assumptions, findHookResult} = inspection
  const config = readConfig(snapshot, folder)
  const inUse = bot ? [bot.runtime] : findClientsInUse(snapshot, folder, config, inspection)
  const shown = inspection.everyClient && !inspection.agents && !bot ? runtimes : inUse
  const scope = readScope(snapshot, folder, inUse, extraFiles, inspection.measureSaving?.bind(null, snapshot))
  const isRouted = bot ? extraFiles.length > 0 : config.folder === folder || folder === inspection.folders[0]
  const problems = isRouted ? findMisroutedRequests(scope, config) : []
  const clients = shown.map((client): ClientReport => {
    const files = drawUpBill(snapshot, client, folder, extraFiles, machine)
    const bill = addHookOutput(files, (hook) => findHookResult?.(folder, hook))
    const budget = inUse.includes(client) ? chooseBudget(client, folder, budgets, config) : undefined
    problems.push(...checkBudget(scope, client, bill, budget))
    const before = base && drawUpBill(base.snapshot, client, folder, extraFiles, machine).tokens
    const assumed = {...defaultAssumptions, ...client.prices, ...assumptions}
    const {id, name, source, checked, unconfirmed} = client
    return {
      id,
      name,
      inUse: inUse.includes(client),
      ...bill,
      items: bill.items.map((item) => ({...item, share: Number((item.tokens / (bill.tokens || 1)).toFixed(4))})),
      wrapping: countWrapping(bill, client),
      budget,
      base: before === undefined ? undefined : {tokens: before, change: files.tokens - before},
      prices: {price: assumed.price, cacheWrite: assumed.cacheWrite, cacheRead: assumed.cacheRead},
      cost: computeCost(bill.tokens, assumed),
      facts: {source, checked, unconfirmed}
    }
  })
  const used = clients.filter((client) => client.inUse)
  if (used.every(({budget}) => budget === undefined)) {
    const items = used.flatMap((client) => client.items)
    problems.push(...findLargeRoot(scope, items))
  }
  const notes = [
    ...describeUnapprovedImports(scope),
    ...describeTightListing(scope),
    ...(config.requests?.length ? [routingNote] : [])
  ]
  const report = {folder: bot?.path ?? (folder || '.'), clients}
  return {report, findings: collectFindings(scope, config, problems), notes}
}

function compareFindings(a: Finding, b: Finding): number {
  if (a.severity !== b.severity) return a.severity === 'error' ? -1 : 1
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1
}

/** Both `audit` and `check` run this. */
export function inspect(snapshot: Snapshot, inspection: Inspection): AuditReport {
  const {folders, extraFiles} = inspection
  const bots = (extraFiles.length > 0 ? extraFiles : findPrompts(snapshot, folders)).flatMap((path) => {
    const runtime = findBot(snapshot, path)
    return runtime ? [inspectPackage(snapshot, findPackageFolder(path), inspection, {path, runtime})] : []
  })
  const isBotAlone = bots.length > 0 && extraFiles.length > 0
  const results = [
    ...(isBotAlone ? [] : folders).map((folder) => inspectPackage(snapshot, folder, inspection)),
    ...bots
  ]
  // Packages share their parents' files, and so those files' findings.
  const all = results.flatMap(({findings}) => findings)
  const findings = uniqueBy(all, JSON.stringify).sort(compareFindings)
  const errors = findings.filter(({severity}) => severity === 'error').length
  return {
    version: 1,
    tokenizer: 'o200k_base',
    base: inspection.base?.ref,
    assumptions: {...defaultAssumptions, ...inspection.assumptions},
    packages: results.map(({report}) => report),
    findings,
    errors,
    warnings: findings.length - errors,
    notes: unique(results.flatMap(({notes}) => notes))
  }
}
