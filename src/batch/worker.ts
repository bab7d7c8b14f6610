import {takeSnapshot} from '../workspace/disk.js'
import type {Project} from '../workspace/project.js'
import type {Snapshot} from '../workspace/snapshot.js'
import {runJob, type Job, type Result} from './job.js'

/** A thread serves one batch, and so one project. */
let snapshot: Snapshot | undefined

export default ({project, job}: {project: Project; job: Job}): Result =>
  runJob((snapshot ??= takeSnapshot(project)), job)
