import {availableParallelism} from 'node:os'
import {setImmediate as nextTurn} from 'node:timers/promises'
import {Tinypool} from 'tinypool'
import type {OpenProject} from '../commands/project.js'
import {runJob, type Job, type Result} from './job.js'

/** A thread takes about as long to start as this many packages take to migrate. */
const packagesPerThread = 20
/** Each thread has its own vocabulary and heap. */
const mostWorkers = 3
/** Left alone, a heap grows to several times what it holds. A package that needs more falls to the main thread. */
const resourceLimits = {maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 72}
/** Jobs sent ahead, so that a worker does not wait while this thread is busy with its own. */
const backlog = 3

export interface Pool {
  /** The results, in the order of the jobs. */
  run(jobs: Job[], onDone: () => void): Promise<Result[]>
  close(): Promise<unknown>
}

/** This thread works too, so a small batch starts no other. */
export function startPool({project, snapshot}: OpenProject, packages: number): Pool {
  const size = Math.min(availableParallelism() - 1, mostWorkers, Math.floor(packages / packagesPerThread))
  const filename = new URL('./worker.js', import.meta.url).href
  const options = {filename, minThreads: size, maxThreads: size, concurrentTasksPerWorker: backlog, resourceLimits}
  const threads = size > 0 ? new Tinypool(options) : undefined
  const here = async (job: Job): Promise<Result> => nextTurn().then(() => runJob(snapshot, job))
  const there = async (job: Job): Promise<Result> =>
    (threads?.run({project, job}) as Promise<Result>).catch(() => here(job))
  return {
    close: async () => threads?.destroy(),
    async run(jobs, onDone) {
      const results: Result[] = []
      const waiting = jobs.entries()
      const work = async (run: (job: Job) => Promise<Result>): Promise<void> => {
        for (const [at, job] of waiting) {
          results[at] = await run(job)
          onDone()
        }
      }
      await Promise.all([here, ...Array.from({length: size * backlog}, () => there)].map(work))
      return results
    }
  }
}
