import {Command, CommanderError} from 'commander'
import manifest from '../../package.json' with {type: 'json'}
import {addAuditCommands} from './audit/commands.js'
import {addMigrationCommands} from './migrate/commands.js'

// A reader that has seen enough, such as `head`, closes the pipe. Files are written before anything is printed.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return
    process.exitCode = 1
    if (stream === process.stderr) return
    const fix = 'Free some space or send it elsewhere, and run the command again.'
    process.stderr.write(`skillshift: standard output: it cannot be written (${error.message}). ${fix}\n`)
  })
}

const program = new Command('skillshift')
  .description('Turns a giant agent instruction file into a short always-on root plus skills that load on demand.')
  .version(manifest.version)
  .showHelpAfterError(
    'Run `skillshift --help` for the commands, or `skillshift migrate --help` and the like for their options.'
  )
  .exitOverride()
addMigrationCommands(program)
addAuditCommands(program)

program.parseAsync().catch(async (error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2
  else (await import('./failure.js')).reportFailure(error, process.argv.includes('--json'))
})
