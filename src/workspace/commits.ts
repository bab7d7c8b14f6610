import {git} from './git.js'
import {aboutProject, type Snapshot} from './snapshot.js'

/** A change that a person made, taken as a task that an agent could have been given. */
export interface Commit {
  subject: string
  files: string[]
}

export interface CommitLog {
  /** Newest first. */
  commits: Commit[]
  /** Whether the clone lacks older commits. */
  isShallow: boolean
}

const mostCommits = 600
/** A commit of more files is a rename, a reformatting or a release branch, and no single task. */
const mostFiles = 40
const botName = /\[bot\]|\bbot\b|dependabot|renovate|github-actions|weblate|crowdin/i
const routineSubject = /^(?:\w+\((?:deps|release)[\w-]*\)|bump |v?\d+\.\d+|merge (?:branch|remote)|revert)/i

/** The latest commits of the current branch, with each merged branch as one. A batch reads them once. */
export function readCommits(snapshot: Snapshot): CommitLog {
  return aboutProject(snapshot, askGit)
}

function askGit({root, history}: Snapshot): CommitLog {
  if (!history) return {commits: [], isShallow: false}
  const log = git(root, [
    // A partial clone must not fetch what it lacks, and a first commit is no task.
    ...['-c', 'protocol.allow=never', '-c', 'log.showRoot=false'],
    ...['log', `-n${mostCommits}`, '--first-parent', '-m', '--name-only', '--no-renames', '--no-show-signature'],
    ...['--encoding=UTF-8', '-z', '--format=%x00%x01%an%x00%s%x00%b', 'HEAD', '--']
  ])
  return {
    commits: (log?.toString().split('\0\x01').slice(1) ?? []).flatMap(parseCommit),
    isShallow: git(root, ['rev-parse', '--is-shallow-repository'])?.toString().trim() === 'true'
  }
}

function parseCommit(record: string): Commit[] {
  const [author = '', title = '', body = '', ...paths] = record.split('\0')
  // GitHub puts a pull request's title in the body of its merge.
  const subject = (title.startsWith('Merge pull request') && body.trim().split('\n')[0]) || title
  if (paths.length > mostFiles + 1 || botName.test(author) || routineSubject.test(subject)) return []
  const files = paths.map((path) => path.replace(/^\n/, '')).filter(Boolean)
  return files.length > 0 ? [{subject, files}] : []
}
