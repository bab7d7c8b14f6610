import {groupBy} from '../collections.js'
import type {Section} from '../document/sections.js'
import {chainOf, isWithin, join, leavesProject} from '../workspace/paths.js'
import {kindAt, onDisk, type Snapshot} from '../workspace/snapshot.js'

export interface PathScope {
  /** Globs for a rule's `paths`, from the package's folder. */
  paths: string[]
  /** Whether the heading or the first sentence says so. */
  isStated: boolean
}

const pathLike = /(?<![\w./*-])(?:\*\*\/)?(?:\*\.\w+|[\w.@-]+\/[\w./*@-]*)/g

/** The one existing folder or file type that some sections are about, if there is one. */
export function pathScopeOf(snapshot: Snapshot, folder: string, sections: Section[]): PathScope | undefined {
  const titles = sections.slice(0, 1).map(({title}) => title)
  const sentences = sections
    .flatMap(({passages}) => passages.flatMap(({fragments}) => fragments))
    .filter(({node}) => node.type !== 'code')
    .flatMap(({text}) => text.split(/(?<=\.)\s/))
  const pathsIn = (texts: string[]): string[] => texts.flatMap((text) => text.slice(0, 1000).match(pathLike) ?? [])
  const stated = pathsIn([...titles, ...sentences.slice(0, 1)])
  const types = [...new Set(stated.flatMap((path) => /^(?:\*\*\/)?\*(\.\w+)$/.exec(path)?.[1] ?? []))]
  if (
    types.length === 1 &&
    onDisk(snapshot)
      .files()
      .some((path) => isWithin(folder, path) && path.endsWith(types[0] as string))
  ) {
    return {paths: [`**/*${types[0]}`], isStated: true}
  }
  const foldersOf = (path: string): string[] =>
    leavesProject(path)
      ? []
      : chainOf(join(path)).filter(
          (part) => part && !part.startsWith('.claude') && kindAt(snapshot, join(folder, part)) === 'folder'
        )
  const named = pathsIn([...titles, ...sentences])
    .map(foldersOf)
    .filter((chain) => chain.length > 0)
  const [best] =
    [...groupBy(named.flat(), (part) => part)]
      .filter(([, uses]) => uses.length >= named.length * 0.75)
      .sort((a, b) => b[0].length - a[0].length)[0] ?? []
  const isStated = stated.some((path) => foldersOf(path).includes(best ?? ''))
  const isMostCode = /^(?:src|lib|app|apps|packages|pkg|crates|internal)$/.test(best ?? '')
  if (!best || isMostCode || (!isStated && named.length <= 2)) return undefined
  // As in .gitignore, one name without a slash would match at any depth.
  return {paths: [`${best.includes('/') ? '' : '/'}${best}/**`], isStated}
}
