import picomatch from 'picomatch'
import {unique} from '../collections.js'
import {isWithin, findPackageFolder, relative} from '../workspace/paths.js'
import {kindOf, type Snapshot} from '../workspace/snapshot.js'

/** Globs on a package's folder or its file. `.` is the folder that they start from. */
export interface PackageFilter {
  include?: string[]
  exclude?: string[]
}

/** A filter, with the folder that its globs start from. */
type PlacedFilter = PackageFilter & {folder: string}

export interface Discovery {
  /** Parents first. */
  packages: string[]
  /** Those that were left out only because they look like test data, templates or other people's. */
  foreign: string[]
}

const instructionFile =
  /(?:^|\/)(?:(?:claude|agents|gemini)\.md|\.cursorrules|\.github\/copilot-instructions\.md|\.(?:cursor|claude)\/rules\/.+\.mdc?)$/i
const foreignFolder =
  /(?:^|\/)(?:_*(?:test[-_]?)?fixtures?_*|test[-_]?data|__snapshots__|templates|vendor|third[-_]party)(?:\/|$)/i
/** A client's own folders hold no packages. */
const clientFolder = /(?:^|\/)\.(?:claude|agents|codex|cursor|gemini|opencode)\/(?:skills|agents|commands|worktrees)\//i

function matcher(folder: string, globs: string[] = []): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replaceAll('\\', '/').replace(/^\.\/(?=.)|\/$/g, '')).filter(Boolean)
  const below = patterns.filter((glob) => glob !== '.').flatMap((glob) => [glob, `${glob}/**`])
  const matches = picomatch(below, {dot: true})
  return (path) => {
    const home = relative(folder, findPackageFolder(path))
    return (home === '.' && patterns.includes('.')) || matches(home) || matches(relative(folder, path))
  }
}

/**
 * The folders at or below this one that have an instruction file.
 * `--include` replaces the config's choice of packages, and `--exclude` narrows whichever holds.
 */
export function discover(
  snapshot: Snapshot,
  folder: string,
  flags: PackageFilter = {},
  config: PlacedFilter = {folder}
): Discovery {
  const chosen: PlacedFilter = flags.include ? {folder, include: flags.include} : config
  const {include = []} = chosen
  const isIncluded = include.length > 0 ? matcher(chosen.folder, include) : () => true
  const exclusions = [matcher(chosen.folder, chosen.exclude), matcher(folder, flags.exclude)]
  const isNamed = matcher(
    chosen.folder,
    include.filter((glob) => foreignFolder.test(glob))
  )
  const isForeign = (path: string): boolean =>
    foreignFolder.test(relative(folder, findPackageFolder(path))) && !isNamed(path)
  const files = snapshot
    .files()
    .filter((path) => instructionFile.test(path) && isWithin(folder, path) && kindOf(snapshot, path))
    // Only where a run starts is a lower-case agents.md more likely instructions than a page about agents.
    .filter((path) => !/(?:^|\/)(?:agents|claude|gemini)\.md$/.test(path) || findPackageFolder(path) === folder)
    .filter((path) => !clientFolder.test(relative(folder, path)))
    .filter((path) => isIncluded(path) && !exclusions.some((isExcluded) => isExcluded(path)))
  const foldersOf = (paths: string[]): string[] => unique(paths.map(findPackageFolder)).sort()
  return {packages: foldersOf(files.filter((path) => !isForeign(path))), foreign: foldersOf(files.filter(isForeign))}
}

export function findPackages(...search: Parameters<typeof discover>): string[] {
  return discover(...search).packages
}
