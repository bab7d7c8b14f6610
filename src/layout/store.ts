import {indexMarker, toolMarker} from '../document/index-lines.js'
import {Refusal} from '../refusal.js'
import {folderOf, join, leavesProject, relative} from '../workspace/paths.js'
import {fileAt, kindAt, kindOf, resolve, type Snapshot} from '../workspace/snapshot.js'

export const usualSkillsDir = '.claude/skills'
const sharedSkillsDir = '.agents/skills'

/** Where a package's skills are kept, and how its index names them. */
export interface Store {
  /** The folder of the skills, from the package's folder. */
  skillsDir: string
  /** The real path of that folder. */
  store: string
  /** The model opens skills through a tool, by their names. */
  isForApi: boolean
  /** The bot's application fills in the template variables of its skills. */
  fillsTemplates: boolean
}

export interface StoreOptions {
  /** The folder for the skills, from the package's own. By default, the one that its index names, or `.claude/skills`. */
  skillsDir?: string
  /** `api` is for a bot that has no files. A prompt that was migrated for one stays so. */
  for?: 'files' | 'api'
  /** Let a bot's template variables move into skills. A prompt that was migrated so stays so. */
  templates?: boolean
}

/** Gives what stands between the two markers of a file's index, without parsing the file. */
export function readIndexText(text: string): string {
  return /<!-- skillshift:index -->(.*?)<!-- \/skillshift:index/s.exec(text)?.[1] ?? ''
}

/** Finds the folder in which an earlier run put the skills. */
function findIndexedDir(index: string): string | undefined {
  const dirs = [...index.matchAll(/`([^`~]+)\/[^`/]+\/SKILL\.md`/g)].map(([, dir]) => dir)
  return dirs.includes(usualSkillsDir)
    ? usualSkillsDir
    : dirs.find((dir) => dirs.filter((other) => other === dir).length * 2 > dirs.length)
}

/** A bot's skills lie beside its prompt. A project's go where it shares skills already, if git ignores the usual place. */
function chooseSkillsDir(snapshot: Snapshot, folder: string, root: string, isForApi: boolean): string {
  if (isForApi) return relative(folder, `${root.replace(/(?<=[^/])\.\w+$/, '')}.skills`)
  if (kindAt(snapshot, join(folder, sharedSkillsDir)) !== 'folder') return usualSkillsDir
  // Git will not look beyond a link, so a linked folder is asked about by its own name.
  const isLink = kindOf(snapshot, join(folder, usualSkillsDir)) === 'link'
  const [usual, shared] = [
    join(folder, usualSkillsDir, isLink ? '' : 'x/SKILL.md'),
    join(folder, sharedSkillsDir, 'x/SKILL.md')
  ]
  const ignored = snapshot.ignored([usual, resolve(snapshot, shared) ?? usual])
  return ignored.has(usual) && ignored.size === 1 ? sharedSkillsDir : usualSkillsDir
}

/** Decides where the skills go. `paths` are the files that may hold an index. */
export function findStore(snapshot: Snapshot, folder: string, paths: string[], options: StoreOptions): Store {
  const indexed = paths.flatMap((path) => fileAt(snapshot, path) ?? []).find(({text}) => text.includes(indexMarker))
  const index = readIndexText(indexed?.text ?? '')
  const [, tool, templates] = toolMarker.exec(index) ?? []
  const isForApi = options.for === 'api' || Boolean(tool)
  const earlier = tool ? relative(folder, join(folderOf(indexed?.path ?? ''), decodeURI(tool))) : findIndexedDir(index)
  const chosen = options.skillsDir ?? earlier ?? chooseSkillsDir(snapshot, folder, paths[0] ?? '', isForApi)
  const skillsDir = join(chosen.replaceAll('\\', '/'))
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
  return {skillsDir, store, isForApi, fillsTemplates: isForApi && Boolean(options.templates ?? templates)}
}
