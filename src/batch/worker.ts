import {parentPort, workerData} from 'node:worker_threads'
import {takeSnapshot} from '../workspace/disk.js'
import type {Project} from '../workspace/project.js'
import {runJob, type Job} from './job.js'

const snapshot = takeSnapshot(workerData as Project)

parentPort?.on('message', (job: Job) => parentPort?.postMessage(runJob(snapshot, job)))
