import {makeBriefs, type Brief} from '../../assist/brief.js'
import {askAboutPackages} from '../../assist/question.js'
import {findOwners} from '../../batch/owners.js'
import {resolveOptions} from '../../commands/options.js'
import {openProject, type OpenProject} from '../../commands/project.js'
import {readPackage} from '../../commands/read.js'
import {Refusal} from '../../refusal.js'
import type {MigrateFlags} from '../migrate/commands.js'
import {readRunOptions} from '../migrate/mode.js'
import {discoverPackages} from '../migrate/run-batch.js'
import {clean, print, printJson} from '../terminal.js'

function makeBrief({snapshot}: OpenProject, target: string, flags: MigrateFlags): Brief | undefined {
  return makeBriefs(readPackage(snapshot, target, resolveOptions(snapshot, target, readRunOptions(flags))), false)[0]
}

/** Puts one question above all packages that have text to split. `migrate` reports a package that is refused. */
function makeBatchBrief(opened: OpenProject, flags: MigrateFlags): string | undefined {
  const owners = findOwners(opened.snapshot, discoverPackages(opened, flags).packages)
  const briefs = [...new Set(owners.values())].flatMap((folder) => {
    try {
      return [makeBrief(opened, folder, flags) ?? []].flat().map((brief) => ({...brief, folder}))
    } catch (error) {
      if (error instanceof Refusal) return []
      throw error
    }
  })
  const bodies = briefs.map(
    ({folder, hash, body}) => `\n\nPackage ${JSON.stringify(folder || '.')}, hash "${hash}"${body}`
  )
  return briefs.length > 0
    ? askAboutPackages({isBot: false, hasAmounts: briefs.some(({kind}) => kind.hasAmounts)}) + bodies.join('')
    : undefined
}

export function runBrief(path: string, flags: MigrateFlags): void {
  const opened = openProject(path)
  const brief = flags.recursive ? makeBatchBrief(opened, flags) : makeBrief(opened, opened.project.target, flags)?.text
  if (brief === undefined)
    throw new Refusal(path, 'it has no headings to split at, and little text', 'There is nothing to ask about.')
  if (flags.json) printJson({version: 1, brief})
  else print(clean(brief))
}
