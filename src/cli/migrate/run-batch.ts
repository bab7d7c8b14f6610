import {migrateBatch} from '../../batch/batch.js'
import {findPackages} from '../../batch/discover.js'
import {readConfig} from '../../config/config.js'
import type {OpenProject} from '../../migration/run.js'
import {Refusal} from '../../refusal.js'
import {kindAt} from '../../workspace/snapshot.js'
import {writeChanges} from '../../workspace/write.js'
import {clean, print, printJson} from '../terminal.js'
import {batchLines, showProgress, totalsOf} from './batch-text.js'
import type {MigrateFlags} from './commands.js'
import {diffLines} from './diff.js'
import {pullRequestText} from './markdown.js'
import {closingLine, formatOf, optionsOf, shouldWrite, undoPathOf} from './mode.js'
import {patchOf} from './patch.js'
import {clientsOf} from '../../layout/clients.js'
import {isWithin} from '../../workspace/paths.js'

function packagesOf({project: {target}, snapshot}: OpenProject, flags: MigrateFlags): string[] {
  if (kindAt(snapshot, target) !== 'folder')
    throw new Refusal(
      target,
      '--recursive searches a folder, and this is a file',
      'Name its folder, or leave out --recursive.'
    )
  const config = readConfig(snapshot, target)
  // The config's globs start at its own folder, and the flags' at the path that was named.
  const configured = new Set(
    findPackages(snapshot, config.folder, {
      include: flags.include ? undefined : config.include,
      exclude: config.exclude
    })
  )
  const folders = flags.include
    ? findPackages(snapshot, target, {
        include: flags.include,
        exclude: [...(flags.exclude ?? []), ...(config.folder === target ? (config.exclude ?? []) : [])]
      })
    : [...configured].filter((folder) => isWithin(target, folder))
  const excluded = new Set(
    flags.exclude && !flags.include ? findPackages(snapshot, target, {include: flags.exclude}) : []
  )
  const chosen = folders.filter((folder) => !excluded.has(folder))
  if (chosen.length > 0) return chosen
  throw new Refusal(
    target || '.',
    'no package with an instruction file was found',
    'Check the path, --include, --exclude and .gitignore.'
  )
}

export async function runBatch(opened: OpenProject, flags: MigrateFlags): Promise<void> {
  // An unknown client is bad usage, not a fault of each package.
  if (flags.agents) clientsOf(opened.snapshot, '', flags.agents)
  const batch = await migrateBatch(opened, packagesOf(opened, flags), optionsOf(flags), showProgress)
  const {changes, ...report} = batch
  const [written, format] = [shouldWrite(flags), formatOf(flags)]
  if (written) writeChanges(opened.project, changes)
  if (batch.failures.length > 0) process.exitCode = 1
  if (format === 'json')
    printJson({version: 1, written: written && changes.length > 0, tokens: totalsOf(batch), ...report})
  else if (format === 'markdown') print(pullRequestText(report))
  else if (format === 'text')
    print(
      [
        ...(written ? [] : diffLines(changes)),
        ...batchLines(batch),
        closingLine(changes.length, written, undoPathOf(opened.project))
      ].join('\n')
    )
  else {
    process.stdout.write(patchOf(changes))
    for (const {folder, error} of batch.failures)
      process.stderr.write(clean(`skillshift: ${folder} is not in the patch: ${error}\n`))
  }
}
