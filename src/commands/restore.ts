import {startDraft} from '../edits/draft.js'
import {findLayout} from '../layout/layout.js'
import type {Note} from '../note.js'
import type {Options} from '../plan/plan.js'
import {restoreSkill} from '../upkeep/restore.js'
import {verify} from '../verify/verify.js'
import {refuseLossyFlows} from '../workspace/flows.js'
import type {Verified} from '../workspace/verified.js'
import {resolveOptions} from './options.js'
import type {OpenProject} from './project.js'

/** The verified changes that put one skill back. Nothing is written. */
export function prepareRestoration(
  {project: {target}, snapshot}: OpenProject,
  name: string,
  given: Options
): Verified & {notes: Note[]} {
  const {skillsDir} = resolveOptions(snapshot, target, given)
  // Without a bridge in view, the roots are the files as they stand. Two that were split apart both get their text back.
  const found = findLayout(snapshot, target, {skillsDir})
  const layout = found.secondRoot ? found : findLayout(snapshot, target, {skillsDir, bridge: 'none'})
  const {draft, notes} = restoreSkill(startDraft(snapshot), layout, name)
  const verified = verify(draft, 'Move the text by hand')
  refuseLossyFlows(snapshot, verified.flows)
  return {...verified, notes}
}
