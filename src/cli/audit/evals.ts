import {evalsOf} from '../../audit/evals.js'
import {readConfig} from '../../config/config.js'
import {takeSnapshot} from '../../workspace/disk.js'
import {packageOf} from '../../workspace/paths.js'
import {findProject} from '../../workspace/project.js'
import {kindAt} from '../../workspace/snapshot.js'
import {printJson} from '../terminal.js'

const defaultProvider = 'anthropic:messages:claude-sonnet-4-6'

export function runEvals(path: string, {provider = [defaultProvider]}: {provider?: string[]}): void {
  const project = findProject(path)
  const snapshot = takeSnapshot(project)
  const folder = kindAt(snapshot, project.target) === 'folder' ? project.target : packageOf(project.target)
  printJson(evalsOf(snapshot, folder, readConfig(snapshot, folder), provider))
}
