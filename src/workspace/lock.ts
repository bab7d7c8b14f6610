import fs from 'node:fs'
import nodePath from 'node:path'
import {Refusal} from '../refusal.js'
import {ifPossible, isTemporary, remove, removeIfEmpty} from './atomic.js'
import {readErrorCode, describeFailure} from './failures.js'
import {stateNames} from './journal.js'
import {stateFolderName, type Project} from './project.js'

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0)
  } catch (error) {
    return readErrorCode(error) === 'EPERM'
  }
}

function otherClaims(project: Project): {file: string; processId: number}[] {
  return stateNames(project)
    .filter((name) => /^\d+\.lock$/.test(name))
    .map((name) => ({file: nodePath.join(project.stateFolder, name), processId: Number.parseInt(name)}))
    .filter((claim) => claim.processId !== process.pid)
}

export function refuseIfBusy(project: Project): void {
  const rival = otherClaims(project).find((claim) => isRunning(claim.processId))
  if (!rival) return
  const reason = `another skillshift run (process ${rival.processId}) is writing here`
  throw new Refusal(project.root, reason, `Try again when it has ended; if there is none, delete ${rival.file}.`)
}

function stake(stateFolder: string, claim: string, triesLeft: number = 3): void {
  try {
    fs.mkdirSync(stateFolder, {recursive: true})
    fs.writeFileSync(claim, '')
    // The record holds all the old text, private or not, and the folder may be in a repository now or later.
    if (nodePath.basename(stateFolder) === stateFolderName)
      fs.writeFileSync(nodePath.join(stateFolder, '.gitignore'), '*\n')
  } catch (error) {
    // A run that is ending removes the folder while it is empty.
    if (readErrorCode(error) === 'ENOENT' && triesLeft > 0) return stake(stateFolder, claim, triesLeft - 1)
    const reason = `the undo record cannot be kept here, as ${describeFailure(error)}`
    throw new Refusal(stateFolder, reason, 'Nothing was written. Fix that and run the command again.')
  }
}

/** The claims and half-written records of killed runs. They are void, so one that cannot be removed may stay. */
function clearLeftovers(project: Project): void {
  const claims = otherClaims(project).filter(({processId}) => !isRunning(processId))
  const records = stateNames(project).filter(isTemporary)
  for (const {file} of claims) ifPossible(() => remove(file))
  for (const name of records) ifPossible(() => remove(nodePath.join(project.stateFolder, name)))
}

/** Each run stakes its claim and then looks for others, so two can both give way but never both write. */
export function withLock<T>(project: Project, work: () => T): T {
  const claim = nodePath.join(project.stateFolder, `${process.pid}.lock`)
  if (fs.lstatSync(project.stateFolder, {throwIfNoEntry: false})?.isSymbolicLink()) {
    throw new Refusal(project.stateFolder, 'the folder of the undo record is a link', 'Remove the link.')
  }
  try {
    stake(project.stateFolder, claim)
    refuseIfBusy(project)
    clearLeftovers(project)
    return work()
  } finally {
    // A claim that is left behind is void once this process has ended.
    ifPossible(() => {
      remove(claim)
      if (stateNames(project).join() === '.gitignore') remove(nodePath.join(project.stateFolder, '.gitignore'))
      removeIfEmpty(project.stateFolder)
    })
  }
}
