// Asks git whether a branch from before a migration has been merged.
import {normalize} from '../document/endings.js'
import {hasBrokenIndex, indexMarker} from '../document/index-lines.js'
import {readIndexText} from '../layout/store.js'
import {sameContent, type Entry, type FileEntry, type History} from '../workspace/snapshot.js'

/** A merge between a branch from before a migration and one that has it. */
export interface OldBranch {
  /** The file as the migration, and the work since, left it. */
  ours: Entry
  /** Its text on the old branch, and where that began. */
  theirs: string
  base: string
  /** The old branch's last commit. */
  tip: string
}

export function hasIndexOrBridge(entry: Entry | undefined): boolean {
  return (
    entry?.type === 'link' ||
    (entry !== undefined && (entry.text.includes(indexMarker) || /^@\S*AGENTS\.md\s*$/im.test(entry.text)))
  )
}

/** Whether a merge of lines, such as `git merge -X theirs`, has broken the index or put the branch's lines into it. */
export function isGarbled(entry: Entry | undefined, {ours, theirs}: Pick<OldBranch, 'ours' | 'theirs'>): boolean {
  if (entry?.type !== 'file' || ours.type !== 'file') return false
  const listLines = (text: string): string[] => text.match(/^.*\p{L}.*$/gmu) ?? []
  const [known, incoming] = [new Set(listLines(ours.text)), new Set(listLines(theirs))]
  const index = readIndexText(entry.text)
  return hasBrokenIndex(entry.text) || listLines(index).some((line) => incoming.has(line) && !known.has(line))
}

const readOld = (entry: Entry | undefined): string | undefined =>
  entry?.type === 'file' && !entry.text.includes(indexMarker) ? entry.text : undefined

/** Gives undefined unless git shows such a merge of this file. A squash or a copied file shows none, and has no known base. */
export function findOldBranch(history: History, path: string, now: FileEntry): OldBranch | undefined {
  for (const {parents, base: start, commit: merge} of history.mergesOf(path)) {
    const versions = parents.map((commit) => history.entryAt(commit, path))
    const base = readOld(history.entryAt(start, path))
    const ours = versions.find((entry) => hasIndexOrBridge(entry) && !(entry?.type === 'file' && entry.text === base))
    const side = versions.findIndex((entry) => entry !== ours)
    const [theirs, tip] = [readOld(versions[side]), parents[side] as string]
    if (!ours || base === undefined || theirs === undefined) continue
    // The merge itself may have mixed the two files, which taking the branch's own puts right.
    const mayBeMixed = hasIndexOrBridge(now) || normalize(now.text) === normalize(theirs)
    const isSound = (commit: string): boolean => {
      const entry = history.entryAt(commit, path)
      return hasIndexOrBridge(entry) && !isGarbled(entry, {ours, theirs}) && !(commit === merge && mayBeMixed)
    }
    // Once that merge has been dealt with, our side has moved on from it.
    const latest = history.commitsOf(path).find(isSound)
    return !latest || sameContent(history.entryAt(latest, path), ours) ? {ours, theirs, base, tip} : undefined
  }
  return undefined
}
