import {evalsOf} from '../../audit/evals.js'
import {readConfig} from '../../config/config.js'
import {Refusal} from '../../refusal.js'
import {takeSnapshot} from '../../workspace/disk.js'
import {packageOf} from '../../workspace/paths.js'
import {findProject} from '../../workspace/project.js'
import {kindAt} from '../../workspace/snapshot.js'
import {isAssisted, refuseIdleFlags} from '../assist/flags.js'
import {printJson} from '../terminal.js'
import type {EvalsFlags} from './commands.js'

const defaultProvider = 'anthropic:messages:claude-sonnet-4-6'

export async function runEvals(path: string, flags: EvalsFlags): Promise<void> {
  const project = findProject(path)
  const snapshot = takeSnapshot(project)
  const folder = kindAt(snapshot, project.target) === 'folder' ? project.target : packageOf(project.target)
  const {path: configPath = 'skillshift.config.json', requests: known = []} = readConfig(snapshot, folder)
  const place = {snapshot, folder}
  if (!isAssisted(flags) && !flags.run) refuseIdleFlags(flags)
  const proposed = isAssisted(flags)
    ? await (await import('../assist/trials.js')).proposedRequests(place, known, flags)
    : []
  const requests = [...known, ...proposed]
  if (requests.length === 0) {
    const fix =
      'Add "requests": [{"request": "cut a release", "skill": "release-process"}], or have --assist propose some.'
    throw new Refusal(configPath, 'there are no requests to test', fix)
  }
  if (flags.run) await (await import('../assist/trials.js')).runTrials(place, requests, flags.run, flags)
  else printJson(evalsOf(place, requests, flags.provider ?? [defaultProvider]))
}
