// A skill gives the paths of its own files from its own folder, as in `scripts/pack.sh`. A root cannot.
import type {Fragment} from '../document/fragments.js'
import type {Rewrite} from '../edits/edits.js'
import type {Layout} from '../layout/layout.js'
import {join, leavesProject, relative} from '../workspace/paths.js'
import {kindOf, type Snapshot} from '../workspace/snapshot.js'

/** A word with a slash or an extension. The target of a link is not one, since the renderer rebases that. */
const pathPattern =
  /(?<=(?:^|[\s`"'(=*])(?:\.\/)?)(?<!\]\(|\]: |\]\(\.\/|\]: \.\/|(?:href|src)=\S*)\w[\w-]*[./][\w./-]*(?<!\.)/g

export interface SkillFolder {
  path: string
  /** Its text came from the root, where a path that the project has too meant the project's file. */
  isMigrated: boolean
}

/** The rewrites by which each such path starts at the package's folder. */
export function rebaseOwnPaths(snapshot: Snapshot, layout: Layout, skill: SkillFolder, fragment: Fragment): Rewrite[] {
  const isOwn = (path: string): boolean => {
    if (leavesProject(path) || !kindOf(snapshot, join(skill.path, path))) return false
    const namesOwnFile = !skill.isMigrated && /\/./.test(path)
    return namesOwnFile || !kindOf(snapshot, join(layout.folder, path))
  }
  const text = `${layout.prefix}${relative(layout.folder, skill.path)}/`
  return [...fragment.text.matchAll(pathPattern)]
    .filter(([path]) => isOwn(path))
    .map(({index}) => ({start: fragment.start + index, end: fragment.start + index, text}))
}
