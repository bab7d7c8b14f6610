import {normalize} from '../document/endings.js'
import {indexMarker} from '../document/index-lines.js'
import type {Entry, History} from '../workspace/snapshot.js'

/** What a file was, before an old branch put its own version in its place. */
export interface Past {
  /** As the migration, and the work since, left it. */
  ours: Entry
  /** Its text when that branch began. */
  base: string
  /** Nothing of ours is in the file, so what it lacks is what the branch deleted. */
  isWhole: boolean
}

const textOf = (entry: Entry | undefined): string | undefined =>
  entry?.type === 'file' ? normalize(entry.text) : undefined

function distance(a: string, b: string): number {
  const [own, others] = [new Set(a.split('\n')), new Set(b.split('\n'))]
  return [...own].filter((line) => !others.has(line)).length + [...others].filter((line) => !own.has(line)).length
}

/** `moved` are lines of the file's `text` that a skill has. Undefined unless git shows them leave the file. */
export function findPast(history: History, path: string, text: string, moved: string[]): Past | undefined {
  const isMigrated = (entry: Entry | undefined): boolean => {
    const own = textOf(entry)
    if (own === undefined) return entry !== undefined
    return (own.includes(indexMarker) || /^@\S*AGENTS\.md$/im.test(own)) && moved.some((line) => !own.includes(line))
  }
  const commit = history.commitsOf(path).find((one) => isMigrated(history.entryAt(one, path)))
  const ours = commit && history.entryAt(commit, path)
  if (!commit || !ours) return undefined
  const left = moved.filter((line) => !textOf(ours)?.includes(line))
  const hasThem = (version: string | undefined): version is string => left.some((line) => version?.includes(line))
  const textAt = (one: string): string | undefined => textOf(history.entryAt(one, path))
  const merges = history.mergesSince(commit).flatMap(({parents, base}) => {
    const start = textAt(base)
    const ends = parents.map(textAt).filter(hasThem)
    return hasThem(start)
      ? ends.filter((end) => end !== start).map((end) => ({base: start, gap: distance(end, text)}))
      : []
  })
  // A squash or a copied file leaves no merge, and then the base is the earlier version that is most like it.
  const versions = history
    .commitsOf(path, commit)
    .map(textAt)
    .filter(hasThem)
    .map((base) => ({base, gap: distance(base, text)}))
  const [nearest] = [...merges, ...versions].sort((a, b) => a.gap - b.gap)
  if (!nearest) return undefined
  const {base} = nearest
  const index = text.slice(text.indexOf(indexMarker), text.indexOf('<!-- /skillshift:index')).split('\n')
  const hasOurs = index.some((line) => !base.includes(line) && textOf(ours)?.includes(line))
  return {ours, base, isWhole: !hasOurs && distance(base, text) < distance(textOf(ours) ?? '', text)}
}
