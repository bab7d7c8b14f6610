import picomatch from 'picomatch'
import {unique} from '../collections.js'
import {isWithin, packageOf, relative} from '../workspace/paths.js'
import {kindOf, type Snapshot} from '../workspace/snapshot.js'

export interface PackageFilter {
  /** Globs on a package's folder, from the folder that is searched. `.` is that folder itself. */
  include?: string[]
  exclude?: string[]
}

const instructionFile =
  /(?:^|\/)(?:(?:claude|agents|gemini)\.md|\.cursorrules|\.github\/copilot-instructions\.md|\.(?:cursor|claude)\/rules\/.+\.mdc?)$/i
/** Instruction files here are test data, templates for other projects, or other people's. */
const foreignFolder =
  /(?:^|\/)(?:_*(?:test[-_]?)?fixtures?_*|test[-_]?data|__snapshots__|vendor|third[-_]party|\.(?:claude|agents|codex|cursor|gemini|opencode)\/(?:skills|agents|commands|worktrees))(?:\/|$)/i

function matcher(globs: string[]): (folder: string, file: string) => boolean {
  const patterns = globs.map((glob) => glob.replaceAll('\\', '/').replace(/^\.\/(?=.)|\/$/g, ''))
  const matches = picomatch(
    patterns.flatMap((glob) => (glob === '.' ? [] : [glob, `${glob}/**`])),
    {dot: true}
  )
  return (folder, file) => (folder === '.' && patterns.includes('.')) || matches(folder) || matches(file)
}

/** The folders at or below this one that have an instruction file, parents first. */
export function findPackages(
  snapshot: Snapshot,
  folder: string,
  {include = [], exclude = []}: PackageFilter = {}
): string[] {
  const [isIncluded, isExcluded] = [matcher(include), matcher(exclude)]
  const files = snapshot.files().filter((path) => {
    if (!instructionFile.test(path) || !isWithin(folder, path) || !kindOf(snapshot, path)) return false
    const [home, file] = [relative(folder, packageOf(path)), relative(folder, path)]
    if (isExcluded(home, file)) return false
    const isNamed = include.some((glob) => foreignFolder.test(glob))
    return (include.length === 0 || isIncluded(home, file)) && (isNamed || !foreignFolder.test(file))
  })
  return unique(files.map(packageOf)).sort()
}
