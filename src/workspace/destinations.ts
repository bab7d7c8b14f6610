import fs from 'node:fs'
import nodePath from 'node:path'
import {unique} from '../collections.js'
import {git, gitFields} from './git.js'
import {listFoldersDownTo, folderOf, isWithin} from './paths.js'
import type {Storage} from './snapshot.js'

/** What git would make of a file at each of these paths. */
export function askAboutStorage(root: string, paths: readonly string[]): Map<string, Storage> {
  const attributes =
    git(root, ['check-attr', '-z', '--stdin', 'filter'], paths.join('\0'))?.toString().split('\0') ?? []
  const ways = unique(paths.flatMap((path) => listFoldersDownTo(path).slice(1)))
  // An entry such as `S 100644 <hash> 0\t<path>`, where S says that git skips it, a small letter that git takes it
  // for unchanged, and M that it is unmerged.
  const index = gitFields(root, ['ls-files', '-z', '-v', '--stage']).filter((entry) => /^[SMa-z]|^. 160000/.test(entry))
  const pathsOf = (entries: string[]): string[] => entries.map((entry) => entry.slice(entry.indexOf('\t') + 1))
  const submodules = new Set([
    ...pathsOf(index.filter((entry) => entry.includes(' 160000 '))),
    ...ways.filter((folder) => fs.existsSync(nodePath.join(root, folder, '.git')))
  ])
  const skipped = new Set(pathsOf(index.filter((entry) => /^[Sa-z]/.test(entry))))
  const isOnDisk = (path: string): boolean => fs.existsSync(nodePath.join(root, path))
  const isCone = git(root, ['config', '--bool', 'core.sparseCheckoutCone'])?.toString().trim() === 'true'
  const cone = isCone
    ? git(root, ['-c', 'core.quotePath=false', 'sparse-checkout', 'list'])?.toString().split('\n').filter(Boolean)
    : undefined
  const isInCone = (folder: string): boolean =>
    !cone || folder === '' || cone.some((one) => isWithin(one, folder) || isWithin(folder, one))
  return new Map(
    paths.map((path, at) => [
      path,
      {
        filter: attributes[3 * at + 2]?.replace(/^un(?:specified|set)$/, '') || undefined,
        submodule: listFoldersDownTo(folderOf(path)).find((folder) => submodules.has(folder)),
        isSparse: !isInCone(folderOf(path)) || (skipped.has(path) && !isOnDisk(path)),
        isHidden: skipped.has(path) && isOnDisk(path),
        isUnmerged: pathsOf(index.filter((entry) => entry.startsWith('M'))).includes(path)
      }
    ])
  )
}
