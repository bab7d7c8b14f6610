import {hookScriptPath, readDeliveredDir} from '../logic/hook/script.js'
import {hookSettings} from '../logic/hook/settings.js'
import type {Place} from '../runtimes/runtime.js'
import {readFileText} from '../runtimes/settings.js'
import {findSkillPackage, type Skill} from '../runtimes/skills.js'
import {fires, readSkillWhen, type Activity} from '../triggers/when.js'
import {listFoldersDownTo, isWithin, join, relative} from '../workspace/paths.js'
import type {Snapshot} from '../workspace/snapshot.js'

/** Whether a skill's trigger fires. The activity's files start at the project's root. */
export function isCalledFor(snapshot: Snapshot, skill: Skill, activity: Activity): boolean {
  const folder = findSkillPackage(skill)
  const files = activity.files?.filter((file) => isWithin(folder, file)).map((file) => relative(folder, file))
  return fires(snapshot.cache.get(readSkillWhen, readFileText(snapshot, skill.path) ?? ''), {...activity, files})
}

/** Whether `migrate --deliver` has installed its hook, for one client or for any. */
export function isDelivering({snapshot, folder}: Place, clientId?: string): boolean {
  const settings = Object.entries(hookSettings).filter(([id]) => id === (clientId ?? id))
  return listFoldersDownTo(folder).some((parent) => {
    const read = (path: string): string => readFileText(snapshot, join(parent, path)) ?? ''
    const isRegistered = settings.some(([, {path}]) => read(path).includes(hookScriptPath))
    return isRegistered && readDeliveredDir(read(hookScriptPath)) !== undefined
  })
}
