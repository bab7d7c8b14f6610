import {groupBy, unique} from '../collections.js'
import {listFoldersDownTo, folderOf} from '../workspace/paths.js'
import {stemWords} from './fires.mjs'
import {writeGlob} from './named-paths.js'
import {nameEntry, type Tree} from './tree.js'
import {dropCovered} from './when.js'

/** More paths than this are written as one pattern. */
const mostListed = 3
/** So many names are enough to show how a word is spelled. */
const mostSampled = 2000
const codeType = /^(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|c|h|cc|cpp|php|exs?|dart|scala|vue|svelte|zig|lua)$/

/** Gives globs for the folders and files that have a word in their name. */
export function findPathsWithWord(stem: string, tree: Tree): string[] {
  const all = tree.findByWord(stem, mostSampled)
  const folders = new Set(all.filter((path) => path.endsWith('/')))
  const named = all.filter(
    (path) => !listFoldersDownTo(folderOf(path.replace(/\/$/, ''))).some((up) => folders.has(`${up}/`))
  )
  if (named.length <= mostListed) return named.map(writeGlob)
  // As a pattern, a short word would match inside others: "ai" in "main".
  if (stem.length < 4)
    return named
      .filter((path) => folders.has(path))
      .map(writeGlob)
      .slice(0, mostListed)
  const spellings = unique(named.map(nameEntry))
    .flatMap((name) => name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+|\p{L}+/gu) ?? [])
    .filter((word) => stemWords(word).join() === stem)
  const usual = [...groupBy(spellings, (word) => word)].filter(([, same]) => same.length >= spellings.length / 10)
  return dropCovered(usual.map(([word]) => `*${word}*`))
}

/** Gives globs for those of the file types that the tree has. */
export function findPathsOfTypes(types: readonly string[], tree: Tree): string[] {
  const code = [...tree.byType].filter(([type]) => codeType.test(type))
  // Where the main language is not one of these, a few scripts must not pass for it.
  const largest = Math.max(tree.paths.size / 10, ...code.map(([, files]) => files.length))
  const main = code.filter(([, files]) => files.length >= largest / 4).map(([type]) => type)
  const found = unique(types.flatMap((type) => (type === 'code' ? main : tree.byType.has(type) ? type : [])))
  return found.map((type) => `*.${type}`)
}
