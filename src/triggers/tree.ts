import {groupBy, unique} from '../collections.js'
import {listFoldersDownTo, folderOf, nameOf} from '../workspace/paths.js'
import {dropEnding, splitWords} from './fires.mjs'
import {findSharedStart} from './when.js'

/** A repository's files and folders, by the ways in which a text may name them. A folder ends in a slash. */
export interface Tree {
  paths: Set<string>
  /** The key is the last part of the path, without a folder's slash. */
  byName: Map<string, string[]>
  /** The key is the name without its case, separators or extension, as an identifier would spell it. */
  byIdentifier: Map<string, string[]>
  /** Finds up to `most` paths that have a word with this stem in their name. */
  findByWord(stem: string, most: number): string[]
  /** The key is a file's extension. */
  byType: Map<string, string[]>
}

/** No task reads these, whatever they are called. */
const picture = /\.(?:png|jpe?g|gif|webp|svg|ico|mp4|woff2?|ttf|pdf)$/i

export function nameEntry(path: string): string {
  return nameOf(path.replace(/\/$/, ''))
}

export function spellIdentifier(name: string): string {
  return splitWords(name).join('')
}

export function indexTree(all: readonly string[]): Tree {
  const files = all.filter((file) => !picture.test(file))
  const folders = unique(unique(files.map(folderOf)).flatMap((folder) => listFoldersDownTo(folder).slice(1)))
  const paths = [...folders.map((folder) => `${folder}/`), ...files]
  const byName = groupBy(paths, nameEntry)
  const names = [...byName.keys()]
  // A large tree is spelled in one pass, and only the names that may have a word are split into words.
  const spellings = names
    .join('\0')
    .replace(/(?<=[^\0])\.\w+(?=\0|$)/g, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\0]+/gu, '')
    .split('\0')
  const byIdentifier = new Map<string, string[]>()
  names.forEach((name, at) => {
    const [spelling, named] = [spellings[at] as string, byName.get(name) ?? []]
    byIdentifier.set(spelling, byIdentifier.get(spelling)?.concat(named) ?? named)
  })
  const findByWord = (stem: string, most: number): string[] => {
    const [start, found] = [findSharedStart(stem), [] as string[]]
    for (let at = 0; at < names.length && found.length < most; at++) {
      const name = names[at] as string
      const words = spellings[at]?.includes(start) ? splitWords(name.replace(/(?<=.)\.\w+$/, '')) : []
      // A longer name is a document's title, whose words are there by chance.
      if (words.length <= 5 && words.some((word) => word.startsWith(start) && dropEnding(word) === stem))
        found.push(...(byName.get(name) ?? []).slice(0, most - found.length))
    }
    return found
  }
  const byType = groupBy(files, (file) => /\.(\w+)$/.exec(file)?.[1] ?? '')
  return {paths: new Set(paths), byName, byIdentifier, findByWord, byType}
}
