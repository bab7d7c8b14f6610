import fs from 'node:fs'
import nodePath from 'node:path'
import {Refusal} from '../refusal.js'
import {remove, removeIfEmpty} from './atomic.js'
import {codeOf, describeFailure} from './failures.js'
import type {Project} from './project.js'

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

function otherClaims({stateFolder}: Project): {file: string; processId: number}[] {
  return (fs.existsSync(stateFolder) ? fs.readdirSync(stateFolder) : [])
    .filter((name) => /^\d+\.lock$/.test(name))
    .map((name) => ({file: nodePath.join(stateFolder, name), processId: Number.parseInt(name)}))
    .filter((claim) => claim.processId !== process.pid)
}

export function refuseIfBusy(project: Project): void {
  const rival = otherClaims(project).find((claim) => isRunning(claim.processId))
  if (!rival) return
  const reason = `another skillshift run (process ${rival.processId}) is writing here`
  throw new Refusal(project.root, reason, `Try again when it has ended; if there is none, delete ${rival.file}.`)
}

/** Each run stakes its claim and then looks for others, so two can both give way but never both write. */
export function withLock<T>(project: Project, work: () => T): T {
  const claim = nodePath.join(project.stateFolder, `${process.pid}.lock`)
  if (fs.lstatSync(project.stateFolder, {throwIfNoEntry: false})?.isSymbolicLink()) {
    throw new Refusal(project.stateFolder, 'the folder of the undo record is a link', 'Remove the link.')
  }
  try {
    fs.mkdirSync(project.stateFolder, {recursive: true})
    fs.writeFileSync(claim, '')
  } catch (error) {
    const reason = `the undo record cannot be kept here, as ${describeFailure(error)}`
    throw new Refusal(project.stateFolder, reason, 'Nothing was written. Make it writable and run the command again.')
  }
  try {
    refuseIfBusy(project)
    for (const {file, processId} of otherClaims(project)) if (!isRunning(processId)) remove(file)
    return work()
  } finally {
    try {
      remove(claim)
      removeIfEmpty(project.stateFolder)
    } catch {
      // A claim that is left behind is void once this process has ended.
    }
  }
}
