import {Option, type Command} from 'commander'
import type {Assumptions} from '../../config/assumptions.js'
import type {Options} from '../../plan/plan.js'
import {addAssistOptions, type AssistFlags} from '../assist/flags.js'
import {addBatchOptions, addCostOptions, collectList, makeNumberParser, type BatchFlags} from '../flags.js'

export interface MigrateFlags extends Options, AssistFlags, BatchFlags, Partial<Assumptions> {
  yes?: boolean
  dryRun?: boolean
  patch?: boolean
  summary?: boolean
  plan?: string
  answer?: string
  json?: boolean
  format?: 'text' | 'json' | 'markdown'
}

const skillsDirFlag = ['--skills-dir <folder>', 'where the skills live (default: .claude/skills)'] as const
const bridgeStyles = ['import', 'symlink', 'none']

/** These flags decide which text there is to split, and where it can go. */
function addLayoutOptions(command: Command): Command {
  return command
    .argument('[path]', 'a folder or a Markdown prompt file', '.')
    .optionsGroup('What is split, and where it goes:')
    .addOption(
      new Option('--bridge <style>', 'import or symlink CLAUDE.md to AGENTS.md, or none').choices(bridgeStyles)
    )
    .option(...skillsDirFlag)
    .option('--unify', "merge the other clients' instruction files into the root")
    .addOption(
      new Option('--for <reader>', 'api: for a bot that opens skills through a tool').choices(['files', 'api'])
    )
    .option('--templates', "let a bot's template variables move into skills")
}

/** These flags shape a proposal. One that is left out is undefined, so that the config's value applies. */
function addProposalOptions(command: Command): Command {
  addAssistOptions(command.optionsGroup('Who judges (offline by default):'), 'judge what moves')
    .addOption(new Option('--answer <file>', "follow an agent's answer to `skillshift brief`").conflicts('plan'))
    .option('--tidy', 'apply the tidying that the agent proposes')
    .option('--fresh', 'ask the agent again, although its answer was kept')
    .option('--budget <tokens>', 'move more until the always-on tokens fit', makeNumberParser(1, true))
    .optionsGroup('How what moves arrives:')
    .option('--deliver', 'install a hook that loads each skill when it is needed')
    .option('--rules', 'send text that certain files call for to path-scoped rules')
    .option('--hooks', 'install hooks that enforce rules such as "never force-push"')
    .option('--agents <ids>', 'show the skills to other clients, such as codex,gemini', collectList)
    .option('--scripts', 'turn programs and decision rules into scripts (default)')
    .option('--no-scripts', 'leave programs and decision rules as text')
    .option('--canary', 'end the root with a line that the agent can be asked to repeat')
  return addLayoutOptions(command)
}

/** `migrate --help` shows only these, so that it fits one screen. */
const commonFlags = 'yes dry-run json help-all assist answer budget deliver agents bridge for recursive'.split(' ')

/** Each action loads its code when it runs, which keeps `--help` quick. */
export function addMigrationCommands(program: Command): void {
  const listCommands = (): string[] => [...program.commands.map((command) => command.name()), 'help']
  const migrate = program
    .command('migrate', {isDefault: true})
    .description("split a folder's instruction file, or a prompt file, into a root and skills")
    .option('-y, --yes', 'write without the wizard')
    .option('-n, --dry-run', 'show the diff and the report, and write nothing')
    .option('--json', 'print one JSON document')
    .addOption(
      new Option('--format <format>', "markdown: a pull request's description").choices(['text', 'json', 'markdown'])
    )
    .addOption(
      new Option('--patch', 'with --dry-run, print only a patch for `git apply`').conflicts(['json', 'format'])
    )
    .addOption(new Option('--summary', 'print a short report, and no diff').conflicts(['json', 'format', 'patch']))
    .addOption(new Option('--plan <file>', 'follow an edited plan').conflicts(['recursive', 'budget', 'rules']))
    .option('--help-all', 'show every flag')
    .on('option:help-all', () => migrate.configureHelp({}).help())
    .configureHelp({
      visibleArguments: () => [],
      visibleOptions: ({options}) => options.filter((option) => commonFlags.includes(option.name())),
      optionDescription: ({description}) => description
    })
    .action(async (path: string, flags: MigrateFlags) =>
      (await import('./run.js')).runMigrate(path, flags, listCommands())
    )
  addCostOptions(addBatchOptions(addProposalOptions(migrate)).optionsGroup('For the `payoff` in the JSON:'))
  addProposalOptions(program.command('plan').option('--json', 'print JSON, as it always does'))
    .description('print the proposal as JSON, to edit and apply with `migrate --plan`')
    .action(async (path: string, flags: MigrateFlags) => (await import('./run.js')).runPlan(path, flags))
  addBatchOptions(addLayoutOptions(program.command('brief').option('--json', 'print one JSON document')))
    .description('print the question for an agent, whose answer `migrate --answer` follows')
    .action(async (path: string, flags: MigrateFlags) => (await import('../assist/brief.js')).runBrief(path, flags))
  program
    .command('restore')
    .description('put one skill back into the root; it writes at once, since you name the change')
    .argument('<name>', "the skill's name")
    .argument('[path]', 'the folder or file that it came from', '.')
    .option(...skillsDirFlag)
    .option('-n, --dry-run', 'show the diff, and write nothing')
    .addOption(new Option('--patch', 'print only a patch for `git apply`').conflicts('json'))
    .addOption(new Option('-y, --yes').hideHelp())
    .option('--json', 'print one JSON document')
    .action(async (name: string, path: string, flags: MigrateFlags) =>
      (await import('./revert.js')).runRestore(name, path, flags)
    )
  program
    .command('undo')
    .description('revert the last run that changed something; it needs no --yes')
    .argument('[path]', 'a folder or file of the project', '.')
    .option('-n, --dry-run', 'list what would be restored and removed')
    .addOption(new Option('-y, --yes').hideHelp())
    .option('--force', 'discard edits made since the migration')
    .option('--json', 'print one JSON document')
    .action(async (path: string, flags: {force?: boolean; json?: boolean}) =>
      (await import('./revert.js')).runUndo(path, flags)
    )
}
