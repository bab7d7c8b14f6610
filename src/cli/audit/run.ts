import nodePath from 'node:path'
import {parseBudget} from '../../audit/budgets.js'
import {inspect, type Inspection} from '../../audit/inspect.js'
import type {AuditReport} from '../../audit/report.js'
import {findPackages} from '../../batch/discover.js'
import {measureSaving} from '../../commands/saving.js'
import {readConfig, type Config} from '../../config/config.js'
import {Refusal} from '../../refusal.js'
import {listSessionStartHooks} from '../../runtimes/claude-settings.js'
import type {Machine} from '../../runtimes/runtime.js'
import {readMachine} from '../../workspace/machine.js'
import {readCommitSnapshot} from '../../workspace/revision.js'
import {runHook, type HookResult} from '../../workspace/run-hook.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {writeChanges} from '../../workspace/write.js'
import {pickAssumptions} from '../flags.js'
import {drawDiff, formatPatch} from '../migrate/diff.js'
import {drawParts, writeMarkdown, type Part} from '../parts.js'
import {clean, print, printJson} from '../terminal.js'
import type {AuditOptions} from './commands.js'
import {formatAnnotations} from './github.js'
import {openPlace} from './place.js'
import {markFixable, planRepairs} from './repair.js'
import {describeAudit, describeCheck} from './report.js'
import {formatSarif} from './sarif.js'

const hookSeconds = 10

function listPackages(snapshot: Snapshot, folder: string, config: Config, options: AuditOptions): string[] {
  // An inspection writes nothing, so its --exclude may bring back what the config leaves out.
  const found = findPackages(snapshot, folder, options, options.exclude ? {...config, exclude: []} : config)
  return found.length > 0 ? found : [folder]
}

async function runHooks(
  snapshot: Snapshot,
  folders: string[],
  seconds: number,
  machine?: Machine
): Promise<Inspection['findHookResult']> {
  const results = new Map<string, HookResult>()
  for (const folder of folders) {
    for (const hook of listSessionStartHooks({snapshot, folder, machine})) {
      const result = await runHook({...hook, folder: nodePath.join(snapshot.root, folder), seconds})
      results.set(JSON.stringify([folder, hook]), result)
    }
  }
  return (folder, hook) => results.get(JSON.stringify([folder, hook]))
}

/** `describe` words the report for a person, who is shown only the clients in use. */
function printReport(report: AuditReport, options: AuditOptions, describe: (shown: AuditReport) => Part[]): void {
  const format = options.json ? 'json' : options.format
  if (format === 'json') return printJson(report)
  if (format === 'sarif') return printJson(formatSarif(report))
  const packages = report.packages.map((it) => ({...it, clients: it.clients.filter(({inUse}) => inUse || options.all)}))
  if (format === 'github') print(clean(formatAnnotations({...report, packages})))
  else print((format === 'markdown' ? writeMarkdown : drawParts)(describe({...report, packages})))
}

export async function runInspection(command: 'audit' | 'check', path: string, options: AuditOptions): Promise<void> {
  if (!options.fix && (options.dryRun || options.patch))
    throw new Refusal(options.patch ? '--patch' : '--dry-run', 'it shows what --fix would change', 'Add --fix.')
  const {project, snapshot, folder, isFolder} = openPlace(path)
  const config = readConfig(snapshot, folder)
  const folders = options.recursive && isFolder ? listPackages(snapshot, folder, config, options) : [folder]
  const machine = options.user ? readMachine(project) : undefined
  const inspection: Inspection = {
    folders,
    // A client that does not read a file of these names should not be billed for it.
    extraFiles: isFolder || /(?:^|\/)(?:CLAUDE|AGENTS)\.md$/.test(project.target) ? [] : [project.target],
    agents: options.agents,
    budgets: (options.budget ?? []).map(parseBudget),
    assumptions: pickAssumptions(options, config.cost),
    everyClient: command === 'audit' && (folders.length === 1 || options.all === true),
    machine,
    measureSaving,
    base:
      options.base === undefined ? undefined : {ref: options.base, snapshot: readCommitSnapshot(project, options.base)},
    findHookResult: options.runHooks
      ? await runHooks(snapshot, folders, options.hookTimeout ?? hookSeconds, machine)
      : undefined
  }
  const repairs = options.fix ? planRepairs(snapshot, inspection) : undefined
  const changes = repairs?.verified.changes ?? []
  if (options.patch) return void process.stdout.write(formatPatch(changes))
  if (repairs && changes.length > 0 && !options.dryRun) writeChanges(project, repairs.verified)
  const report = repairs?.report ?? markFixable(snapshot, inspect(snapshot, inspection))
  const wouldSave = (): boolean => folders.some((one) => measureSaving(snapshot, isFolder ? one : project.target) > 0)
  if (options.dryRun && !options.json && options.format === 'text') print(drawDiff(changes).join('\n'))
  printReport(report, options, (shown) =>
    command === 'audit' ? describeAudit(shown, options.all === true, wouldSave) : describeCheck(shown, options.dryRun)
  )
  if (command === 'check' && report.errors > 0) process.exitCode = 1
}
