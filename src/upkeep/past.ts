import {indexMarker} from '../document/index-lines.js'
import {sameContent, type Entry, type History} from '../workspace/snapshot.js'

/** A merge between a branch from before a migration and one that has it. */
export interface OldBranch {
  /** The file as the migration, and the work since, left it. */
  ours: Entry
  /** Its text on the old branch, and where that began. */
  theirs: string
  base: string
  /** The work tree has the branch's file in place of ours, so what that lacks is what the branch deleted. */
  isWhole: boolean
}

export function hasIndexOrBridge(entry: Entry | undefined): boolean {
  return (
    entry?.type === 'link' ||
    (entry !== undefined && (entry.text.includes(indexMarker) || /^@\S*AGENTS\.md\s*$/im.test(entry.text)))
  )
}

const readOld = (entry: Entry | undefined): string | undefined =>
  entry?.type === 'file' && !entry.text.includes(indexMarker) ? entry.text : undefined

/** Undefined unless git shows such a merge of this file. A squash or a copied file shows none, and has no known base. */
export function findOldBranch(history: History, path: string, now: Entry): OldBranch | undefined {
  const isWhole = !hasIndexOrBridge(now)
  for (const {parents, base: start} of history.mergesOf(path)) {
    const versions = parents.map((commit) => history.entryAt(commit, path))
    const base = readOld(history.entryAt(start, path))
    const ours = versions.find((entry) => hasIndexOrBridge(entry) && !(entry?.type === 'file' && entry.text === base))
    const theirs = readOld(versions.find((entry) => entry !== ours))
    if (!ours || base === undefined || theirs === undefined) continue
    // Once that merge has been dealt with, our side has moved on from it.
    const latest = isWhole && history.commitsOf(path).find((commit) => hasIndexOrBridge(history.entryAt(commit, path)))
    return !latest || sameContent(history.entryAt(latest, path), ours) ? {ours, theirs, base, isWhole} : undefined
  }
  return undefined
}
