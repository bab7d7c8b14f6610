import {hookScriptPath} from '../logic/hook/script.js'
import type {Place} from '../runtimes/runtime.js'
import {textAt} from '../runtimes/settings.js'
import type {Skill} from '../runtimes/skills.js'
import {fires, readSkillWhen, type Activity} from '../triggers/when.js'
import {chainOf, isWithin, join, relative} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'

/** Whether a skill's trigger fires. The activity's files start at the project's root. */
export function isCalledFor(snapshot: Snapshot, {path, foundAt}: Skill, activity: Activity): boolean {
  const folder = foundAt.replace(/(?:^|\/)\.\w+\/skills\/.*/, '')
  const files = activity.files?.filter((file) => isWithin(folder, file)).map((file) => relative(folder, file))
  return fires(snapshot.cache.get(readSkillWhen, textAt(snapshot, path) ?? ''), {...activity, files})
}

/** Whether `migrate --deliver` has installed its hook. */
export function isDelivering({snapshot, folder}: Place): boolean {
  const scripts = chainOf(folder).map((parent) => textAt(snapshot, join(parent, hookScriptPath)) ?? '')
  return scripts.some((script) => /^const skillsDir = ["']/m.test(script))
}
