import type {Place} from '../../runtimes/runtime.js'
import {takeSnapshot} from '../../workspace/disk.js'
import {findPackageFolder} from '../../workspace/paths.js'
import {findProject, type Project} from '../../workspace/project.js'
import {kindAt} from '../../workspace/snapshot.js'

/** Opens the project at a path on the command line, and finds the folder in which a client would be started. */
export function openPlace(path: string): Place & {project: Project & {target: string}; isFolder: boolean} {
  const project = findProject(path)
  const snapshot = takeSnapshot(project)
  const isFolder = kindAt(snapshot, project.target) === 'folder'
  return {project, snapshot, isFolder, folder: isFolder ? project.target : findPackageFolder(project.target)}
}
