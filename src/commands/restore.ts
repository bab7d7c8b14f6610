import {findLayout} from '../layout/layout.js'
import type {Upkeep} from '../layout/sources.js'
import type {Options} from '../plan/plan.js'
import {restoreSkill} from '../upkeep/restore.js'
import {refuseBlockedPaths, refuseLossyFlows} from './guards.js'
import {optionsFor} from './options.js'
import type {OpenProject} from './project.js'

/** The verified changes that put one skill back. Nothing is written. */
export function restorationOf(
  {project: {target}, snapshot}: OpenProject,
  name: string,
  given: Options
): Pick<Upkeep, 'changes' | 'notes'> {
  const layout = findLayout(snapshot, target, {
    skillsDir: optionsFor(snapshot, target, given).skillsDir,
    bridge: 'none'
  })
  const {changes, notes} = restoreSkill(snapshot, layout, name)
  const to = changes[0]?.path ?? ''
  refuseBlockedPaths(snapshot, changes)
  refuseLossyFlows(
    snapshot,
    changes.flatMap(({path, before, after}) => (!after && before?.type === 'file' ? [{from: path, to}] : []))
  )
  return {changes, notes}
}
