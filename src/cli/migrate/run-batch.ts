import {migrateBatch} from '../../batch/batch.js'
import {discover, type Discovery} from '../../batch/discover.js'
import type {Consulted} from '../../batch/job.js'
import type {OpenProject} from '../../commands/project.js'
import {readConfig} from '../../config/config.js'
import {findClients} from '../../layout/clients.js'
import {Refusal} from '../../refusal.js'
import {readNamedFile} from '../../workspace/disk.js'
import {kindAt} from '../../workspace/snapshot.js'
import {isAssisted, refuseIdleFlags} from '../assist/flags.js'
import {showProgress} from '../terminal.js'
import type {MigrateFlags} from './commands.js'
import {readRunOptions} from './mode.js'
import {sumTokens} from './report.js'
import type {PreparedRun} from './run.js'

export function discoverPackages({project: {target}, snapshot}: OpenProject, flags: MigrateFlags): Discovery {
  if (kindAt(snapshot, target) !== 'folder') {
    const reason = '--recursive searches a folder, and this is a file'
    throw new Refusal(target, reason, 'Name its folder, or leave out --recursive.')
  }
  const found = discover(snapshot, target, flags, readConfig(snapshot, target))
  if (found.packages.length > 0) return found
  const reason = 'no package with an instruction file was found'
  throw new Refusal(target || '.', reason, 'Check the path, --include, --exclude and .gitignore.')
}

/** A package that the answer leaves out has had no judge, and so is left as it is. */
async function readAnswers(file: string, folders: string[]): Promise<Map<string, Consulted>> {
  const answers = (await import('../../plan/answer-schema.js')).readBatchAnswer(readNamedFile(file), file)
  const stray = Object.keys(answers).find((name) => !folders.includes(name === '.' ? '' : name))
  if (stray !== undefined)
    throw new Refusal(
      `${file}: packages`,
      `there is no package "${stray}" in this run`,
      'Name each as `skillshift brief -r` does.'
    )
  const declined = {version: 1 as const, skills: [], rules: [], isDeclined: true}
  return new Map(folders.map((folder) => [folder, {answer: answers[folder || '.'] ?? declined, judge: 'answer'}]))
}

export async function prepareBatch(opened: OpenProject, flags: MigrateFlags): Promise<PreparedRun> {
  // An unknown client is bad usage, not a fault of each package.
  if (flags.agents) findClients(opened.snapshot, '', flags.agents)
  if (!isAssisted(flags)) refuseIdleFlags(flags)
  const assist = isAssisted(flags) ? await import('../assist/consult.js') : undefined
  const [inquiry, options] = [assist?.openInquiry(flags), readRunOptions(flags)]
  const {answer} = flags
  const consult =
    answer === undefined
      ? assist && inquiry && ((folders: string[]) => assist.consultOnAll(inquiry, opened.snapshot, folders, options))
      : (folders: string[]) => readAnswers(answer, folders)
  const batch = await migrateBatch(opened, discoverPackages(opened, flags), options, showProgress, consult)
  const {packages, failures, aliases, repeats, notes} = batch
  const report = {packages, failures, aliases, repeats, notes}
  return {verified: batch, report, json: {tokens: sumTokens(packages), ...report}, inquiry}
}
