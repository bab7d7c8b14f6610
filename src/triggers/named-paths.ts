import {unique} from '../collections.js'
import {listFoldersDownTo, folderOf, nameOf} from '../workspace/paths.js'
import {covers} from './fires.mjs'
import type {Repository} from './repository.js'
import {nameEntry, spellIdentifier, type Tree} from './tree.js'

/** A name that fits more paths than this singles none of them out. */
const mostNamesakes = 3
const pathLike = /(?:[\p{L}\p{N}_.@*/-]|<[\w -]+>|\{[\w,.-]+\}|\[[\w.-]+\](?!\())+/gu
const placeholder = /<[\w -]+>|\{[\w.-]+\}|\[[\w.-]+\]/g
const identifier = /\b(?:[A-Za-z][a-z\d]*(?:[A-Z]+[a-z\d]+)+|[a-z\d]+(?:_[a-z\d]+)+)\b/g

/** A file at the top has no slash, so its namesakes in other folders match too. */
export function writeGlob(path: string): string {
  return path.endsWith('/') ? `${path}**/*` : path
}

/** Gives globs for the files, folders and identifiers that a text names and the tree has. */
export function findNamedPaths(text: string, repository: Repository, tree: Tree): string[] {
  // A drawing of the tree names everything, and is about none of it.
  const prose = text.replace(/^.*[├└│].*$|\bhttps?:\S+/gm, '')
  const isBody = text.includes('\n')
  const written = unique(prose.match(pathLike) ?? [])
    .map((path) => path.replace(/^\*\*(?!\/)(.*?)(?:\*\*)?\.?$/, '$1').replace(/^(?:\.{0,2}\/|@\/)+|\.+$/g, ''))
    // Outside a title, a pattern such as `*.txt` is mostly an example.
    .filter(
      (path) => /[./]/.test(path) && !(isBody && /^[*/]+\.\w+$/.test(path)) && /\p{L}/u.test(path) && path.length < 200
    )
  const namesakes = unique(prose.match(identifier) ?? [])
    .map((name) => tree.byIdentifier.get(spellIdentifier(name))?.filter((path) => !/\.mdx?$/.test(path)) ?? [])
    .filter((paths) => paths.length <= mostNamesakes)
  return unique([...written.flatMap((path) => resolvePath(path, repository, tree)), ...namesakes.flat().map(writeGlob)])
}

function resolvePath(written: string, {folder, files}: Repository, tree: Tree): string[] {
  // A package's instructions may give a path from the repository's root.
  const path = folder && written.startsWith(`${folder}/`) ? written.slice(folder.length + 1) : written
  const found = findEntries(path, tree)
  if (found.length > 0) return found.map(writeGlob)
  const glob = path.replace(placeholder, '*').replace(/\*{3,}/g, '**')
  const isGlob = /[*{]/.test(glob) && glob.split('*').length < 7
  // Looking for its longest plain part first spares most files of a large tree the pattern.
  const plain = glob.split(/\*+\/?|\{.*\}|\/$/).reduce((a, b) => (b.length > a.length ? b : a))
  if (isGlob && files.some((file) => file.includes(plain) && covers(glob, file))) return [writeGlob(glob)]
  // A file that does not exist, beside others of its kind, is an example of what goes into that folder.
  if (!nameOf(path).includes('.')) return []
  const parents = listFoldersDownTo(folderOf(path)).filter(
    (parent) => parent.includes('/') || parent === folderOf(path)
  )
  return (parents.map((parent) => findEntries(`${parent}/`, tree)).findLast((some) => some.length > 0) ?? []).map(
    writeGlob
  )
}

/** Finds the path itself, or else the few paths that end in it. */
function findEntries(path: string, tree: Tree): string[] {
  const spellings = [path, `${path}/`]
  const exact = spellings.filter((spelling) => tree.paths.has(spelling))
  if (exact.length > 0) return exact
  const namesakes = tree.byName.get(nameEntry(path)) ?? []
  const ending = namesakes.filter((other) => spellings.some((spelling) => other.endsWith(`/${spelling}`)))
  return ending.length <= mostNamesakes ? ending : []
}
