import picomatch from 'picomatch'

export function makeMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.filter(Boolean)
  if (patterns.length === 0) return () => false
  const matches = picomatch(patterns, {dot: true})
  return (path) => matches(path)
}
