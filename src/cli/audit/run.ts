import nodePath from 'node:path'
import {parseBudget} from '../../audit/budgets.js'
import {inspect, type Inspection} from '../../audit/inspect.js'
import {startTrials} from '../../commands/saving.js'
import {readConfig, type Config} from '../../config/config.js'
import {Refusal} from '../../refusal.js'
import {claudeCode} from '../../runtimes/claude.js'
import type {Hook, Machine} from '../../runtimes/runtime.js'
import {readMachine} from '../../workspace/machine.js'
import {snapshotAt} from '../../workspace/revision.js'
import {runHook, type HookResult} from '../../workspace/run-hook.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {clean, print, printJson} from '../terminal.js'
import type {AuditOptions} from './commands.js'
import {formatAnnotations} from './github.js'
import {formatAuditMarkdown} from './markdown.js'
import {pickAssumptions} from './payoff.js'
import {openPlace} from './place.js'
import {formatSarif} from './sarif.js'
import {formatAuditText} from './text.js'

const hookSeconds = 10

async function listPackages(
  snapshot: Snapshot,
  folder: string,
  config: Config,
  options: AuditOptions
): Promise<string[]> {
  const {findPackages} = await import('../../batch/discover.js')
  // An inspection writes nothing, so its --exclude may bring back what the config leaves out.
  const found = findPackages(snapshot, folder, options, options.exclude ? {...config, exclude: []} : config)
  return found.length > 0 ? found : [folder]
}

async function runHooks(
  snapshot: Snapshot,
  folders: string[],
  seconds: number,
  machine?: Machine
): Promise<Inspection['hookResult']> {
  const identifyHook = (folder: string, {path, command, args = []}: Hook): string =>
    [folder, path, command, ...args].join('\0')
  const results = new Map<string, HookResult>()
  for (const folder of folders) {
    for (const hook of claudeCode.hooks?.({snapshot, folder, machine}) ?? []) {
      results.set(
        identifyHook(folder, hook),
        await runHook({...hook, folder: nodePath.join(snapshot.root, folder), seconds})
      )
    }
  }
  return (folder, hook) => results.get(identifyHook(folder, hook))
}

export async function runInspection(command: 'audit' | 'check', path: string, options: AuditOptions): Promise<void> {
  if (!options.fix && (options.dryRun || options.patch))
    throw new Refusal(options.patch ? '--patch' : '--dry-run', 'it shows what --fix would change', 'Add --fix.')
  const {project, snapshot, folder, isFolder} = openPlace(path)
  const config = readConfig(snapshot, folder)
  const folders = options.recursive && isFolder ? await listPackages(snapshot, folder, config, options) : [folder]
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
    savingIn: startTrials(),
    base: options.base === undefined ? undefined : {ref: options.base, snapshot: snapshotAt(project, options.base)},
    hookResult: options.runHooks
      ? await runHooks(snapshot, folders, options.hookTimeout ?? hookSeconds, machine)
      : undefined
  }
  const found = inspect(snapshot, inspection)
  const upkeep = found.findings.length > 0 ? await import('./repair.js') : undefined
  const {report, changes} = upkeep?.withRepairs(project, snapshot, inspection, found, options) ?? {
    report: {...found, fixed: options.fix ? [] : undefined},
    changes: []
  }
  if (options.patch) return void process.stdout.write(upkeep?.formatPatch(changes) ?? '')
  const format = options.json ? 'json' : options.format
  const packages = report.packages.map((it) => ({...it, clients: it.clients.filter(({inUse}) => inUse || options.all)}))
  const shown = {...report, packages}
  const wouldSave = (): boolean =>
    folders.some((one) => inspection.savingIn?.(snapshot, isFolder ? one : project.target))
  if (format === 'json') printJson(report)
  else if (format === 'sarif') printJson(formatSarif(report))
  else if (format === 'text')
    print(
      [
        ...((options.dryRun && upkeep?.drawDiff(changes)) || []),
        formatAuditText(shown, command, {...options, wouldSave})
      ].join('\n')
    )
  else
    print(
      clean(
        format === 'markdown' ? formatAuditMarkdown(shown, command, {...options, wouldSave}) : formatAnnotations(shown)
      )
    )
  if (command === 'check' && report.errors > 0) process.exitCode = 1
}
