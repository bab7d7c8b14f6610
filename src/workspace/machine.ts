import fs from 'node:fs'
import os from 'node:os'
import nodePath from 'node:path'
import {takeSnapshot} from './disk.js'
import {toSlashes, type Project} from './project.js'
import type {Snapshot} from './snapshot.js'

/** The user's own disk, read from its root so that a link into a dotfiles folder is followed. */
export interface Machine {
  snapshot: Snapshot
  /** These three are paths in that snapshot. */
  home: string
  project: string
  /** Where an administrator puts Claude Code's policy. */
  managed: string
}

const managedFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Library/Application Support/ClaudeCode',
  win32: 'Program Files/ClaudeCode'
}

export function readMachine(project: Project): Machine {
  const home = fs.existsSync(os.homedir()) ? fs.realpathSync.native(os.homedir()) : os.homedir()
  const {root} = nodePath.parse(home)
  const inside = (path: string): string => toSlashes(nodePath.relative(root, path))
  return {
    snapshot: {...takeSnapshot({root, hasGit: false}), root: toSlashes(root).replace(/\/$/, '')},
    home: inside(home),
    project: inside(project.root),
    managed: managedFolders[process.platform] ?? 'etc/claude-code'
  }
}
