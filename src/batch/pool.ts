import {once} from 'node:events'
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
const resourceLimits = {maxOldGenerationSizeMb: 96, maxYoungGenerationSizeMb: 24}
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
  const workers = Array.from(
    {length: size},
    () => new Worker(new URL('./worker.js', import.meta.url), {workerData: project, resourceLimits})
  )
  const ready = new Set<Worker>()
  for (const worker of workers) worker.on('error', () => ready.delete(worker))
  return {
    close: () => Promise.all(workers.map((worker) => worker.terminate())),
    async run(jobs, onDone) {
      const results = new Map<string, Result>()
      const waiting = jobs.toReversed()
      const sent = new Map(workers.map((worker) => [worker, [] as Job[]]))
      const record = (result: Result): void => {
        results.set(result.folder, result)
        onDone()
      }
      for (const [worker, queue] of sent) {
        worker.removeAllListeners('message').on('message', (result: Result | 'ready') => {
          if (result === 'ready') ready.add(worker)
          else if (queue.shift()) record(result)
        })
      }
      while (results.size < jobs.length) {
        for (const [worker, queue] of sent) {
          // The jobs of a thread that died are done here.
          if (!ready.has(worker)) waiting.push(...queue.splice(0))
          while (ready.has(worker) && queue.length < backlog && waiting.length > 1) {
            queue.push(waiting.pop() as Job)
            worker.postMessage(queue.at(-1))
          }
        }
        const job = waiting.pop()
        if (job) record(runJob(snapshot, job))
        const busy = [...sent].find(([, queue]) => queue.length > 0)?.[0]
        await (job || !busy ? nextTurn() : once(busy, 'message').catch(() => undefined))
      }
      return jobs.map(({folder}) => results.get(folder) as Result)
    }
  }
}
