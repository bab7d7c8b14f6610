import picomatch from 'picomatch'
import type {Snapshot} from '../workspace/snapshot.js'

export function makeMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.filter(Boolean)
  if (patterns.length === 0) return () => false
  const matches = picomatch(patterns, {dot: true})
  return (path) => matches(path)
}

/** The project's files that a glob names; a plain path stands for itself. */
export function expandGlob(snapshot: Snapshot, glob: string): string[] {
  return /[*?{[]/.test(glob) ? snapshot.files().filter(makeMatcher([glob])) : [glob]
}
