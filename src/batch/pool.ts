import {on} from 'node:events'
import {availableParallelism} from 'node:os'
import {setImmediate as nextTurn} from 'node:timers/promises'
import {Worker} from 'node:worker_threads'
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
  const options = {workerData: project, resourceLimits}
  const workers = Array.from({length: size}, () => new Worker(new URL('./worker.js', import.meta.url), options))
  const here = async (job: Job): Promise<Result> => nextTurn().then(() => runJob(snapshot, job))
  const runners = workers.flatMap((worker) => {
    // A worker answers in order. Once it has failed there are no more replies, and its jobs are done here.
    const replies = on(worker, 'message') as AsyncIterator<[Result], undefined>
    const there = async (job: Job): Promise<Result> => {
      worker.postMessage(job)
      const reply = await replies.next().catch(() => undefined)
      return reply?.value?.[0] ?? here(job)
    }
    return Array.from({length: backlog}, () => there)
  })
  return {
    close: async () => Promise.all(workers.map(async (worker) => worker.terminate())),
    async run(jobs, onDone) {
      const results: Result[] = []
      const waiting = jobs.entries()
      const work = async (run: (job: Job) => Promise<Result>): Promise<void> => {
        for (const [at, job] of waiting) {
          results[at] = await run(job)
          onDone()
        }
      }
      await Promise.all([here, ...runners].map(work))
      return results
    }
  }
}
