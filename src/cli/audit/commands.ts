import {Option, type Command} from 'commander'
import {clientIds, type ClientId} from '../../assist/client.js'
import type {Assumptions} from '../../config/assumptions.js'
import {addAssistOptions, type AssistFlags} from '../assist/flags.js'
import {addBatchOptions, addCostOptions, collect, collectList, makeNumberParser, type BatchFlags} from '../flags.js'

const formats = ['text', 'json', 'markdown', 'github', 'sarif'] as const

export interface AuditOptions extends BatchFlags, Partial<Assumptions> {
  agents?: string[]
  budget?: string[]
  base?: string
  format: (typeof formats)[number]
  json?: boolean
  fix?: boolean
  dryRun?: boolean
  patch?: boolean
  all?: boolean
  user?: boolean
  runHooks?: boolean
  hookTimeout?: number
}

export interface EvalsFlags extends AssistFlags {
  provider?: string[]
  run?: ClientId | true
  base?: string
  repeat?: number
  yes?: boolean
  json?: boolean
}

function addInspection(program: Command, name: 'audit' | 'check', summary: string): Command {
  return addBatchOptions(program.command(name))
    .description(summary)
    .argument('[path]', 'a folder or a Markdown prompt file', '.')
    .option('--agents <ids>', 'the clients to inspect, separated by commas', collectList)
    .option('--budget <tokens>', 'the most always-on tokens: 3000, or codex=3000 for one client', collectList)
    .option('--base <ref>', 'show the change against a git ref')
    .addOption(new Option('--format <format>', 'the form of the report').choices(formats).default('text'))
    .option('--json', 'the same as --format json')
    .action(async (path: string, options: AuditOptions) =>
      (await import('./run.js')).runInspection(name, path, options)
    )
}

/** Each action loads its code when it runs, which keeps `--help` quick. */
export function addAuditCommands(program: Command): void {
  const audit = addInspection(program, 'audit', 'show what each client loads before the first message, and its cost')
    .option('--all', 'show every client, not only those in use, and what is unconfirmed about each')
    .option('--user', 'add personal and managed files, personal and plugin skills, and memory')
    .option('--run-hooks', 'run the SessionStart hooks to measure their output')
    .option('--hook-timeout <seconds>', 'the time limit of each hook (default: 10)', makeNumberParser(0.001))
  addCostOptions(audit)
  addInspection(program, 'check', 'fail when the instructions are over budget, cut or broken')
    .option('--fix', 'make the repairs that need no judgement; `skillshift undo` reverts them')
    .option('-n, --dry-run', 'with --fix, show the diff and write nothing')
    .addOption(new Option('--patch', 'with --fix, print only a patch for `git apply`').conflicts('json'))
  addAssistOptions(program.command('evals'), 'propose requests for the skills that have none')
    .description("try the skills' requests with your client, or print them as a promptfoo config")
    .argument('[path]', "a folder, or a bot's prompt", '.')
    .addOption(
      new Option('--run [client]', 'send each to your installed client, and say which skill it opens').choices(
        clientIds
      )
    )
    .addOption(
      new Option('--provider <id>', 'a promptfoo provider; repeat it for several').argParser(collect).conflicts('run')
    )
    .option('--base <ref>', 'compare with the instructions at a git ref')
    .option('--repeat <n>', 'the runs of each request on each side (default: 3)', makeNumberParser(1, true, 99))
    .option('--fresh', 'run again what an earlier comparison has run')
    .option('-y, --yes', 'start the comparison without asking')
    .option('--json', 'with --run, print one JSON document; the config is always JSON')
    .action(async (path: string, flags: EvalsFlags) => (await import('./evals.js')).runEvals(path, flags))
  program
    .command('usage')
    .description("show which skills this project's sessions opened or missed, from your local transcripts")
    .argument('[path]', 'a folder', '.')
    .option('--json', 'print one JSON document')
    .action(async (path: string, flags: {json?: boolean}) => (await import('./usage.js')).runUsage(path, flags))
}
