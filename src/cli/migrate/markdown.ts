import {inline} from '../../../transforms/markdown.js'
import {unique} from '../../collections.js'
import type {Report} from '../../report/report.js'
import type {RunReport} from '../../report/run.js'
import type {Project} from '../../workspace/project.js'
import {lastReport} from '../../workspace/undo.js'
import {clean} from '../terminal.js'
import {checkLines, describeRepeat, packageColumns, packageRows, totalsOf} from './batch-text.js'
import {doubtLines, doubtsTitle, placeOf} from './text.js'

const cell = (text: string): string => inline(clean(text)).replaceAll('|', '\\|')

function tableOf(columns: string[], rows: string[][]): string {
  return [columns, columns.map(() => '---'), ...rows.map((row) => row.map(cell))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n')
}

function listUnder(title: string, items: string[]): string[] {
  return items.length > 0 ? [`### ${title}`, items.map((item) => `- ${inline(clean(item))}`).join('\n')] : []
}

/** GitHub takes 65,536 characters in a description. */
const mostRanges = 150

function chartOf(batch: RunReport): string {
  const {before, after} = totalsOf(batch)
  const lines = [
    'xychart-beta',
    '  title "Always-on tokens"',
    '  x-axis ["Before", "After"]',
    `  y-axis 0 --> ${Math.max(1, before, after)}`,
    `  bar [${before}, ${after}]`
  ]
  return ['```mermaid', ...lines, '```'].join('\n')
}

function rangesIn(packages: Report[]): string[] {
  const ranges = packages.flatMap((report) => report.ranges)
  const rows = ranges.slice(0, mostRanges).map(({file, line, lastLine, to}) => [file, `${line}-${lastLine}`, to])
  const more = ranges.length > mostRanges ? [`And ${ranges.length - mostRanges} more.`] : []
  const review =
    'To review, run `git diff --color-moved=dimmed-zebra --color-moved-ws=allow-indentation-change` against the base branch. Moved lines are dim, so what stands out is new.'
  return rows.length > 0 ? ['### Where the lines went', tableOf(['From', 'Lines', 'To'], rows), ...more, review] : []
}

/** The description of this run or, if it changes nothing, of the one whose changes are in the work tree. */
export function describeRun(project: Project, run: RunReport): string {
  const isIdle = run.failures.length === 0 && run.packages.every(({reason}) => reason)
  const described = isIdle ? (lastReport(project) as RunReport | undefined) : run
  return described
    ? pullRequestText(described)
    : 'There is nothing to describe: this run changes nothing, and no earlier migration is recorded here.'
}

/** A pull request's description. */
export function pullRequestText(batch: RunReport): string {
  const {packages, failures, repeats} = batch
  const skills = packages.flatMap((report) => report.skills)
  return [
    '## Move task-specific agent instructions into skills',
    'Sections that few tasks need now load on demand. Their text is moved, not reworded, and the rules that were recognised in them stay in the root too. A rule may have been missed, so read what moves. A `skillshift: keep` comment tells later runs to leave its section.',
    `Judged by: ${inline(clean(unique(packages.map(({judge}) => (judge === 'offline' ? "skillshift's offline models" : judge))).join(', ')))}.`,
    tableOf(packageColumns, packageRows(batch)),
    'Before and after are the tokens that a request started in the package carries, index and skill listing included (o200k_base; an estimate for Claude).',
    chartOf(batch),
    ...rangesIn(packages),
    ...listUnder(
      'Skills',
      skills.map(({path, description}) => `${path}: ${description}`)
    ),
    ...listUnder(
      'Rules kept in the root',
      packages.flatMap(({lifted}) => lifted.map((rule) => `${placeOf(rule)}: ${rule.text}`))
    ),
    ...listUnder(
      doubtsTitle,
      doubtLines(
        packages.flatMap(({doubts}) => doubts),
        400
      )
    ),
    ...listUnder('To check', checkLines(batch)),
    ...listUnder('Repeated across packages', repeats.map(describeRepeat)),
    ...listUnder(
      'Not migrated',
      failures.map(({folder, error}) => `${folder}: ${error}`)
    )
  ].join('\n\n')
}
