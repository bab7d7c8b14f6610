// A skill gives the paths of its own files from its own folder, as in `scripts/pack.sh`. A root cannot.
import {importedFile, findImportLinks} from '../document/imports.js'
import type {Rewrite, Slice} from '../edits/edits.js'
import type {Layout} from '../layout/layout.js'
import {requestsFile} from '../runtimes/requests.js'
import {folderOf, join, leavesProject, relative} from '../workspace/paths.js'
import {kindOf, type Snapshot} from '../workspace/snapshot.js'

/** Matches a word with a slash or an extension. The target of a link is not one, since the renderer rebases that. */
const pathPattern =
  /(?<=(?:^|[\s`"'(=*])(?:\.\/)?)(?<!\]\(|\]: |\]\(\.\/|\]: \.\/|(?:href|src)=\S*)\w[\w-]*[./][\w./-]*(?<!\.)/g

/**
 * Gives the rewrites by which each such path in a slice of a skill starts at the package's folder. In text that a migration
 * took from the root, a path that the project has too means the project's file.
 */
export function rebaseOwnPaths(
  snapshot: Snapshot,
  layout: Layout,
  {file, fragment}: Slice,
  isMigrated: boolean
): Rewrite[] {
  const folder = folderOf(file.path)
  const isOwn = (path: string): boolean => {
    // These two go with the skill, so the text speaks of others with their names.
    if (path === 'SKILL.md' || path === requestsFile) return false
    if (leavesProject(path) || !kindOf(snapshot, join(folder, path))) return false
    const namesOwnFile = !isMigrated && /\/./.test(path)
    return namesOwnFile || !kindOf(snapshot, join(layout.folder, path))
  }
  const text = `${layout.prefix}${relative(layout.folder, folder)}/`
  const paths = [...fragment.text.matchAll(pathPattern)]
    .filter(([path]) => isOwn(path))
    .map(({index}) => ({start: fragment.start + index, end: fragment.start + index, text}))
  // An `@path` that does not start at the skill's folder starts at the project's already.
  const unchanged = findImportLinks(fragment.node, file.document.text)
    .filter(({target}) => !kindOf(snapshot, join(folder, importedFile(target))))
    .map((found) => ({...found, text: found.target}))
  return [...paths, ...unchanged]
}
