import fs from 'node:fs'
import os from 'node:os'
import nodePath from 'node:path'
import {Refusal} from '../refusal.js'
import {describeFailure} from './failures.js'
import {git} from './git.js'
import {leavesProject, findPackageFolder} from './paths.js'

export interface Project {
  /** Absolute and real. */
  root: string
  /** Where the journal and the lock live. */
  stateFolder: string
  hasGit: boolean
  /** The file or folder that the user named, relative to the root. */
  target: string
  /** For the user's own Claude Code folder, the path by which any project reaches it. */
  personalPath?: string
  /** The project that an earlier release took that folder for, and may have left an undo record in. */
  former?: Project
}

export const stateFolderName = '.skillshift'

export function toSlashes(path: string): string {
  return path.split(nodePath.sep).join('/')
}

/** The path with its folders' links resolved; a link to a file keeps its own name, which decides the bridge. */
function locate(path: string): {absolute: string; isFolder: boolean} {
  const typed = fs.existsSync(path) ? path : path.replaceAll('\\', '/')
  try {
    if (fs.statSync(typed).isDirectory()) {
      fs.accessSync(typed, fs.constants.R_OK | fs.constants.X_OK)
      return {absolute: fs.realpathSync.native(typed), isFolder: true}
    }
    const folder = fs.realpathSync.native(nodePath.dirname(typed))
    const names = fs.readdirSync(folder)
    const name = nodePath.basename(typed)
    const onDisk = names.includes(name) ? name : names.find((other) => other.toLowerCase() === name.toLowerCase())
    return {absolute: nodePath.join(folder, onDisk ?? name), isFolder: false}
  } catch (error) {
    throw new Refusal(path, describeFailure(error), 'Name a folder or a Markdown file that you can read.')
  }
}

/** Where git is not installed. */
function repositoryAround(folder: string): string | undefined {
  if (fs.existsSync(nodePath.join(folder, '.git'))) return folder
  return nodePath.dirname(folder) === folder ? undefined : repositoryAround(nodePath.dirname(folder))
}

/** These clients load a personal file in every project, where the paths of a project's index would lead nowhere. */
function refuseOtherPersonalFile(typed: string, absolute: string): void {
  const folders = ['.codex', '.gemini', '.copilot', '.cursor', '.codeium/windsurf/memories', '.config/opencode']
  const homes = [...folders.map((folder) => nodePath.join(os.homedir(), folder)), process.env.CODEX_HOME ?? '']
  const real = homes.filter((home) => fs.existsSync(home)).map((home) => fs.realpathSync.native(home))
  if (!real.includes(absolute) && !real.includes(nodePath.dirname(absolute))) return
  const reason = "it is a client's personal instructions, and of those skillshift can split only Claude Code's"
  throw new Refusal(typed, reason, "Run it on a project's file, or on ~/.claude/CLAUDE.md.")
}

/** The project to migrate. The user's own Claude Code folder is one by itself, wherever it is kept. */
export function findProjectToChange(path: string): Project {
  const project = findProject(path)
  refuseOtherPersonalFile(path, nodePath.join(project.root, project.target))
  const {CLAUDE_CONFIG_DIR: chosen} = process.env
  const named = chosen || nodePath.join(os.homedir(), '.claude')
  if (!fs.existsSync(nodePath.join(named, 'CLAUDE.md'))) return project
  const [root, absolute] = [fs.realpathSync.native(named), nodePath.join(project.root, project.target)]
  const isHome =
    absolute === nodePath.dirname(root) &&
    !['CLAUDE.md', 'AGENTS.md'].some((name) => fs.existsSync(nodePath.join(absolute, name)))
  const target = isHome ? '' : toSlashes(nodePath.relative(root, absolute))
  if (target !== '' && target !== 'CLAUDE.md') return project
  const personalPath = chosen ? toSlashes(nodePath.resolve(chosen)) : '~/.claude'
  const stateFolder = nodePath.join(root, stateFolderName)
  return {
    root,
    stateFolder,
    hasGit: git(root, ['rev-parse', '--is-inside-work-tree']) !== undefined,
    target,
    personalPath,
    former: project.stateFolder === stateFolder ? undefined : project
  }
}

/** The git work tree that holds a path or, without git, the folder that the path speaks for. */
export function findProject(path: string): Project {
  const {absolute, isFolder} = locate(path)
  const folder = isFolder ? absolute : nodePath.dirname(absolute)
  const [top, gitFolder] =
    git(folder, ['rev-parse', '--show-toplevel', '--absolute-git-dir'])?.toString().split('\n') ?? []
  const ownFolder = isFolder ? folder : nodePath.resolve(findPackageFolder(toSlashes(absolute)) || '/')
  const root = top
    ? fs.realpathSync.native(top)
    : ((git(folder, ['version']) ? undefined : repositoryAround(folder)) ?? ownFolder)
  const target = toSlashes(nodePath.relative(root, absolute))
  if (leavesProject(target)) throw new Refusal(path, `it lies outside the project in ${root}`, 'Name a path inside it.')
  const stateFolder = gitFolder ? nodePath.join(gitFolder, 'skillshift') : nodePath.join(root, stateFolderName)
  return {root, stateFolder, hasGit: Boolean(gitFolder), target}
}
