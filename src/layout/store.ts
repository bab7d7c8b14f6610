import {indexMarker, toolMarker} from '../document/index-lines.js'
import {Refusal} from '../refusal.js'
import {folderOf, join, leavesProject, relative} from '../workspace/paths.js'
import {fileAt, kindAt, resolve, type Snapshot} from '../workspace/snapshot.js'

export const usualSkillsDir = '.claude/skills'

/** Where a package's skills are kept, and how its index names them. */
export interface Store {
  /** From the package's folder. */
  skillsDir: string
  /** Its real path. */
  store: string
  /** The model opens skills through a tool, by their names. */
  isForApi: boolean
}

export interface StoreOptions {
  /** The folder for the skills, from the package's own. By default, the one that its index names, or `.claude/skills`. */
  skillsDir?: string
  /** `api` is for a bot that has no files. A prompt that was migrated for one stays so. */
  for?: 'files' | 'api'
}

/** The folder in which an earlier run put the skills. */
function indexedDir(index: string): string | undefined {
  const dirs = [...index.matchAll(/`([^`~]+)\/[^`/]+\/SKILL\.md`/g)].map(([, dir]) => dir)
  return dirs.includes(usualSkillsDir)
    ? undefined
    : dirs.find((dir) => dirs.filter((other) => other === dir).length * 2 > dirs.length)
}

/** `paths` are the files that may hold an index. */
export function findStore(snapshot: Snapshot, folder: string, paths: string[], options: StoreOptions): Store {
  const indexed = paths.flatMap((path) => fileAt(snapshot, path) ?? []).find(({text}) => text.includes(indexMarker))
  const index =
    indexed?.text.slice(indexed.text.indexOf(indexMarker), indexed.text.indexOf('<!-- /skillshift:index')) ?? ''
  const tool = toolMarker.exec(index)?.[1]
  const earlier = tool ? relative(folder, join(folderOf(indexed?.path ?? ''), decodeURI(tool))) : indexedDir(index)
  const skillsDir = join((options.skillsDir ?? earlier ?? usualSkillsDir).replaceAll('\\', '/'))
  if (!skillsDir || leavesProject(skillsDir) || /^~|(?:^|\/)\.git(?:\/|$)|[`\p{Cc}]/iu.test(skillsDir))
    throw new Refusal(
      '--skills-dir',
      `"${skillsDir}" is no folder below that of the instructions`,
      'Give one such as .agents/skills.'
    )
  if (indexed && options.for && (options.for === 'api') !== Boolean(tool))
    throw new Refusal(
      indexed.path,
      `its index is written for ${tool ? 'a bot with a tool' : 'an agent that reads files'}`,
      'Leave out --for, or undo the earlier migration first.'
    )
  const path = join(folder, skillsDir)
  const store = resolve(snapshot, path)
  if (store === undefined)
    throw new Refusal(
      path,
      'this link leads outside the project',
      'Replace it with a folder, or link to one inside the project.'
    )
  if (kindAt(snapshot, path) === 'file')
    throw new Refusal(
      path,
      'it is a file, perhaps a link checked out as text',
      'Make it a folder or a real link, and run the command again.'
    )
  return {skillsDir, store, isForApi: options.for === 'api' || Boolean(tool)}
}
