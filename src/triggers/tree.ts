import {Cache} from '../cache.js'
import {groupBy, unique} from '../collections.js'
import {chainOf, folderOf, nameOf} from '../workspace/paths.js'
import {dropEnding, splitWords} from './fires.mjs'

/** A repository's files and folders, by the ways in which a text may name them. A folder ends in a slash. */
export interface Tree {
  paths: Set<string>
  /** By the last part of the path, without a folder's slash. */
  byName: Map<string, string[]>
  /** Files by their name without its case, separators or extension, as an identifier would spell it. */
  byIdentifier: Map<string, string[]>
  /** By the stem of each word of the name. */
  byWord: Map<string, string[]>
  /** Files by their extension. */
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
  const folders = unique(unique(files.map(folderOf)).flatMap((folder) => chainOf(folder).slice(1)))
  const paths = [...folders.map((folder) => `${folder}/`), ...files]
  const byName = groupBy(paths, nameEntry)
  const [byIdentifier, byWord] = [new Map<string, string[]>(), new Map<string, string[]>()]
  const add = (index: Map<string, string[]>, key: string, named: string[]): void => {
    const known = index.get(key) ?? []
    for (const path of named) known.push(path)
    index.set(key, known)
  }
  const stems = new Cache()
  for (const [name, named] of byName) {
    const words = splitWords(name.replace(/(?<=.)\.\w+$/, ''))
    add(byIdentifier, words.join(''), named)
    // A longer name is a document's title, whose words are there by chance.
    if (words.length <= 5) for (const word of unique(words)) add(byWord, stems.get(dropEnding, word), named)
  }
  const byType = groupBy(files, (file) => /\.(\w+)$/.exec(file)?.[1] ?? '')
  return {paths: new Set(paths), byName, byIdentifier, byWord, byType}
}
