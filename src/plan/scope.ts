import {groupBy} from '../collections.js'
import {statementsIn, type Subject} from '../describe/subject.js'
import {chainOf, isWithin, join, leavesProject} from '../workspace/paths.js'
import {kindAt, onDisk, type Snapshot} from '../workspace/snapshot.js'

export interface Scope {
  /** Globs for a rule's `paths`, from the package's folder. */
  paths: string[]
  /** Whether the heading or the first sentence says so. */
  isStated: boolean
}

const pathLike = /(?<![\w./*-])(?:\*\*\/)?(?:\*\.\w+|[\w.@-]+\/[\w./*@-]*)/g

/** The one existing folder or file type that a subject is about, if there is one. */
export function scopeOf(snapshot: Snapshot, folder: string, subject: Subject): Scope | undefined {
  const sentences = statementsIn(subject, subject.sections).flatMap((statement) =>
    statement.sentences.map(({text}) => text)
  )
  const pathsIn = (texts: string[]): string[] => texts.flatMap((text) => text.slice(0, 1000).match(pathLike) ?? [])
  const stated = pathsIn([...subject.tops.map(({title}) => title), ...sentences.slice(0, 1)])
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
  const named = pathsIn([...subject.tops.map(({title}) => title), ...sentences])
    .map(foldersOf)
    .filter((chain) => chain.length > 0)
  const [best] =
    [...groupBy(named.flat(), (part) => part)]
      .filter(([, uses]) => uses.length >= named.length * 0.75)
      .sort((a, b) => b[0].length - a[0].length)[0] ?? []
  const isStated = stated.some((path) => foldersOf(path).includes(best ?? ''))
  const isMostCode = /^(?:src|lib|app|apps|packages|pkg|crates|internal)$/.test(best ?? '')
  return best && !isMostCode && (isStated || named.length > 2) ? {paths: [`${best}/**`], isStated} : undefined
}
