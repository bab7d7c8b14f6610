import {InvalidArgumentError, Option, type Command} from 'commander'
import type {Assumptions} from '../../config/assumptions.js'
import type {Options} from '../../plan/plan.js'
import {addAssistOptions, type AssistFlags} from '../assist/flags.js'
import {addCostOptions} from '../audit/payoff.js'
import {collect, collectList} from '../flags.js'

export interface MigrateFlags extends Options, AssistFlags, Partial<Assumptions> {
  yes?: boolean
  dryRun?: boolean
  patch?: boolean
  summary?: boolean
  plan?: string
  answer?: string
  recursive?: boolean
  include?: string[]
  exclude?: string[]
  json?: boolean
  format?: 'text' | 'json' | 'markdown'
}

function tokens(text: string): number {
  if (/^[1-9][\d_,]*$/.test(text)) return Number(text.replace(/\D/g, ''))
  throw new InvalidArgumentError('Give a whole number of tokens, such as 2000.')
}

const skillsDirOption = (): Option =>
  new Option('--skills-dir <folder>', 'where the skills live (default: .claude/skills)')

const bridgeOption = (): Option =>
  new Option('--bridge <style>', 'how CLAUDE.md leads to AGENTS.md (default: import)').choices([
    'import',
    'symlink',
    'none'
  ])

/** What decides which text there is to split, and where it can go. */
function addLayoutOptions(command: Command): Command {
  return command
    .argument('[path]', 'a folder or a Markdown prompt file', '.')
    .addOption(bridgeOption())
    .addOption(skillsDirOption())
    .addOption(
      new Option('--for <reader>', 'api: for a bot that opens skills through a tool').choices(['files', 'api'])
    )
    .option('--unify', "merge the other clients' instruction files into the root")
}

/** What shapes a proposal. A flag that is left out is undefined, so that the config can speak. */
function addProposalOptions(command: Command): Command {
  return addAssistOptions(addLayoutOptions(command), 'judge what moves')
    .option('--fresh', 'ask the agent again, although its answer was kept')
    .option('--budget <tokens>', 'move more until the always-on tokens fit', tokens)
    .option('--agents <ids>', 'make the skills visible to these clients, such as codex,gemini', collectList)
    .option('--rules', 'send a section about one folder or file type to .claude/rules/')
    .option('--hooks', 'install the proposed hooks')
    .option('--scripts', 'turn programs and decision rules into scripts (default)')
    .option('--no-scripts', 'leave programs and decision rules as text')
    .option('--canary', 'end the root with a line that the agent can be asked to repeat')
    .addOption(
      new Option('--answer <file>', "follow an agent's answer to `skillshift brief`").conflicts(['plan', 'recursive'])
    )
    .option('--json', 'print one JSON document')
}

/** Each action loads its code when it runs, which keeps `--help` quick. */
export function addMigrationCommands(program: Command): void {
  const migrate = addProposalOptions(program.command('migrate', {isDefault: true}))
    .description('split the instruction file: the wizard on a terminal, a summary elsewhere')
    .addOption(new Option('-y, --yes', 'apply without questions'))
    .option('-n, --dry-run', 'show the diff and the token delta, and write nothing')
    .addOption(
      new Option('--patch', 'with --dry-run, print only a patch for `git apply`').conflicts(['json', 'format'])
    )
    .addOption(new Option('--summary', 'print a short report, and no diff').conflicts(['json', 'format', 'patch']))
    .addOption(new Option('--plan <file>', 'follow an edited plan').conflicts(['recursive', 'budget', 'rules']))
    .option('-r, --recursive', 'migrate every package under the path')
    .option('--include <glob>', 'with --recursive, only these package folders', collect)
    .option('--exclude <glob>', 'with --recursive, not these package folders', collect)
    .addOption(
      new Option('--format <format>', "the form of the report; markdown is a pull request's description").choices([
        'text',
        'json',
        'markdown'
      ])
    )
    .action(async (path: string, flags: MigrateFlags) => (await import('./run.js')).runMigrate(path, flags))
  addCostOptions(migrate)
  addProposalOptions(program.command('plan'))
    .description('print the proposal as JSON, to edit and apply with `migrate --plan`')
    .action(async (path: string, flags: MigrateFlags) => (await import('./run.js')).runPlan(path, flags))
  addLayoutOptions(program.command('brief'))
    .description('print the question for an agent, whose answer `migrate --answer` follows')
    .option('--json', 'print one JSON document')
    .action(async (path: string, flags: MigrateFlags) => (await import('../assist/brief.js')).runBrief(path, flags))
  program
    .command('restore')
    .description('put one skill back into the root, and mark it to stay')
    .argument('<name>', "the skill's name")
    .argument('[path]', 'the folder or file that it came from', '.')
    .addOption(skillsDirOption())
    .option('-n, --dry-run', 'show the diff, and write nothing')
    .addOption(new Option('--patch', 'print only a patch for `git apply`').conflicts('json'))
    .addOption(new Option('-y, --yes').hideHelp())
    .option('--json', 'print one JSON document')
    .action(async (name: string, path: string, flags: MigrateFlags) =>
      (await import('./restore.js')).runRestore(name, path, flags)
    )
  program
    .command('undo')
    .description('revert the last run that changed something')
    .argument('[path]', 'a folder or file of the project', '.')
    .option('-n, --dry-run', 'list what would be restored and removed')
    .option('--force', 'discard edits made since the migration')
    .option('--json', 'print one JSON document')
    .action(async (path: string, flags: {force?: boolean; json?: boolean}) =>
      (await import('./undo.js')).runUndo(path, flags)
    )
}
