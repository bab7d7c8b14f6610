import nodePath from 'node:path'
import {unique} from '../collections.js'
import {Refusal} from '../refusal.js'
import {isFolder} from './atomic.js'
import {readEntry} from './disk.js'
import {listFoldersDownTo, folderOf} from './paths.js'
import type {Project} from './project.js'
import type {Change} from './snapshot.js'

/** Changes name real paths, so a link among their folders is new and may lead anywhere. */
export function refuseChangedKinds(project: Project, changes: Change[]): void {
  for (const path of listParentFolders(changes)) {
    const entry = readEntry(nodePath.join(project.root, path))
    if (entry) throw new Refusal(path, `this folder has become a ${entry.type}`, 'Put the folder back, then try again.')
  }
  const folder = changes.find(({path}) => isFolder(nodePath.join(project.root, path)))
  if (folder) throw new Refusal(folder.path, 'this file has become a folder', 'Move the folder away, then try again.')
}

/** Parents first. */
export function listParentFolders(changes: Change[]): string[] {
  return unique(changes.flatMap(({path}) => listFoldersDownTo(folderOf(path))))
}
