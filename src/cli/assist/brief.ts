import {briefsOf} from '../../assist/brief.js'
import {optionsFor} from '../../commands/options.js'
import {openProject} from '../../commands/project.js'
import {readPackage} from '../../commands/read.js'
import type {Options} from '../../plan/plan.js'
import {Refusal} from '../../refusal.js'
import {clean, print, printJson} from '../terminal.js'

export function runBrief(path: string, {json, ...given}: Options & {json?: boolean}): void {
  const {snapshot, project} = openProject(path)
  const read = readPackage(snapshot, project.target, optionsFor(snapshot, project.target, given))
  const [brief] = briefsOf(read, false)
  if (!brief)
    throw new Refusal(read.sources[0]?.name ?? path, 'it has no headings to split at', 'Give its parts `##` headings.')
  if (json) printJson({version: 1, brief: brief.text})
  else print(clean(brief.text))
}
