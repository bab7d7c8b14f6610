import {groupBy, unique} from '../collections.js'
import type {Commit, CommitLog} from '../workspace/commits.js'
import {listFoldersDownTo, folderOf, isWithin, nameOf} from '../workspace/paths.js'
import {onDisk, type Snapshot} from '../workspace/snapshot.js'

/** The tree and the history below an instruction file's folder, with every path from that folder. */
export interface Repository {
  folder: string
  files: string[]
  /** The newest comes first. There are none if `historyGap` is set. */
  commits: Commit[]
  /** A sentence that says why the history cannot be replayed. */
  historyGap?: string
}

/** With fewer commits a share says little, and more would reach back to another tree. */
const [fewestCommits, mostCommits] = [20, 300]

/** No task is about the copies of other projects. */
const othersCode = /(?:^|\/)(?:vendor|node_modules|third_party)\//
/** These are left out, so that a migration and its commit do not change what a later run sees. */
const agentFile = /(?:^|\/)(?:(?:CLAUDE|AGENTS|GEMINI)\.md$|\.(?:claude|agents|cursor|codex|gemini)\/)/

/** Takes the paths that start with a prefix. They are sorted, so a package of a large tree need not look at the others. */
function sliceByPrefix(paths: readonly string[], prefix: string): readonly string[] {
  const findFirstFrom = (bound: string): number => {
    let [low, high] = [0, paths.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((paths[middle] as string) < bound) low = middle + 1
      else high = middle
    }
    return low
  }
  return paths.slice(findFirstFrom(prefix), findFirstFrom(`${prefix}\uffff`))
}

export function viewRepository(snapshot: Snapshot, folder: string, log: CommitLog): Repository {
  const keepOwn = (paths: readonly string[]): string[] =>
    paths
      .filter((path) => isWithin(folder, path) && !agentFile.test(path) && !othersCode.test(path))
      .map((path) => path.slice(folder ? folder.length + 1 : 0))
  const files = keepOwn(sliceByPrefix(onDisk(snapshot).files(), folder && `${folder}/`))
  const commits = log.commits
    .map(({subject, files}) => ({subject, files: keepOwn(files)}))
    .filter(({files}) => files.length > 0)
  if (commits.length >= fewestCommits) return {folder, files, commits: commits.slice(0, mostCommits)}
  const historyGap = log.isShallow
    ? 'This clone is shallow, so its history was not replayed. `git fetch --unshallow` gets the rest.'
    : log.commits.length === 0
      ? 'There is no history to replay.'
      : `The history has fewer than ${fewestCommits} ordinary commits here, which is too few to replay.`
  return {folder, files, commits: [], historyGap}
}

const [mostFoldersShown, mostFilesShown, mostSubjectsShown] = [30, 10, 15]

/** Writes Markdown that tells a model where the work happens, so that it can write triggers. */
export function summarizeRepository({files, commits, historyGap}: Repository): string {
  const listFolders = (file: string): string[] => listFoldersDownTo(folderOf(file)).slice(1, 5)
  const countEach = (items: string[]): Map<string, number> =>
    new Map([...groupBy(items, (item) => item)].map(([item, same]) => [item, same.length]))
  const sizes = countEach(files.flatMap(listFolders))
  const changes = countEach(commits.flatMap((commit) => unique(commit.files.flatMap(listFolders))))
  const describeShare = (count = 0): string => `${Math.round((100 * count) / commits.length)}% of commits`
  const weigh = (folder: string): number =>
    (changes.get(folder) ?? 0) / (commits.length || 1) + (sizes.get(folder) ?? 0) / files.length
  const folders = [...sizes.keys()]
    .filter((folder) => sizes.get(folder) !== sizes.get(folderOf(folder)))
    .sort((a, b) => weigh(b) - weigh(a))
    .slice(0, mostFoldersShown)
    .sort()
    .map((folder) => {
      const facts = [`files: ${sizes.get(folder)}`, ...(historyGap ? [] : [describeShare(changes.get(folder))])]
      return `- ${folder}/ (${facts.join(', ')})`
    })
  const topFiles = files.filter((file) => file === nameOf(file)).slice(0, mostFoldersShown)
  const tree = ['Main folders:', ...folders, '', `Files at the top: ${topFiles.join(', ')}`, '']
  if (historyGap) return [...tree, historyGap].join('\n')

  const present = new Set(files)
  const busiest = [...countEach(commits.flatMap((commit) => commit.files))]
    .filter(([file]) => present.has(file))
    .sort((a, b) => b[1] - a[1])
    .slice(0, mostFilesShown)
  const step = Math.ceil(commits.length / mostSubjectsShown)
  return [
    ...tree,
    `Most changed in the last ${commits.length} commits:`,
    ...busiest.map(([file, count]) => `- ${file} (${describeShare(count)})`),
    '',
    'A sample of their subjects:',
    ...commits.filter((_, at) => at % step === 0).map(({subject}) => `- ${subject.slice(0, 100)}`)
  ].join('\n')
}
