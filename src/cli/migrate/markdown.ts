import {unique} from '../../collections.js'
import {escapeProse} from '../../edits/markdown.js'
import type {Report} from '../../report/report.js'
import type {RunReport} from '../../report/run.js'
import type {Project} from '../../workspace/project.js'
import {lastReport} from '../../workspace/undo.js'
import {clean} from '../terminal.js'
import {describeRepeat, runLines, tabulatePackages, totalsOf} from './batch-text.js'
import {describeTidying, formatNotes, percent, formatPlace, reminderLines, replayLines, tidyLines} from './text.js'

const cell = (text: string): string => escapeProse(clean(text)).replaceAll('|', '\\|')

function tableOf(columns: string[], rows: string[][]): string {
  return [columns, columns.map(() => '---'), ...rows.map((row) => row.map(cell))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n')
}

function listUnder(title: string, items: string[]): string[] {
  return items.length > 0 ? [`### ${title}`, items.map((item) => `- ${escapeProse(clean(item))}`).join('\n')] : []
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

function listSkills(packages: Report[]): string[] {
  const skills = packages.flatMap((report) => report.skills)
  const isReplayed = skills.some(({share}) => share !== undefined)
  const drawShare = (share: number | undefined): string =>
    share === undefined ? '' : `${'█'.repeat(Math.ceil(10 * share)).padEnd(10, '░')} ${percent(share)}`
  const rows = skills.map(({path, description, share}) => [
    path,
    description,
    ...(isReplayed ? [drawShare(share)] : [])
  ])
  const columns = ['Skill', 'Description', ...(isReplayed ? ['Commits that would load it'] : [])]
  return rows.length > 0 ? ['### Skills', tableOf(columns, rows)] : []
}

/** A pull request's description. The report may be one that an earlier release recorded, which lacks the newer lists. */
export function pullRequestText(batch: RunReport): string {
  const {packages, failures, repeats} = batch
  const judges = unique(
    packages.map(({judge}) => ({offline: "skillshift's offline models", answer: "an agent's answer"})[judge] ?? judge)
  )
  const tidy = packages.flatMap((report) => report.tidy ?? [])
  const [columns = [], ...rows] = tabulatePackages(packages)
  const byAgent = packages.some(({judge}) => judge !== 'offline')
  return [
    '## Move task-specific agent instructions into skills',
    `Sections that few tasks need now load on demand. Their text is moved, not reworded, and skillshift has verified that none of it is lost${tidy.some(({applied}) => applied) ? ', apart from the tidying that is listed below' : ''}.`,
    `Judged by: ${escapeProse(clean(judges.join(', ')))}.${byAgent ? " The skills' names, descriptions, triggers and index lines are the agent's words." : ''}`,
    tableOf(columns, rows),
    `Before and after are the tokens that a request started in the package carries, index and skill listing included (o200k_base; an estimate for Claude).${packages.some(({replay}) => replay) ? ' A typical task carries the skills that it loads too.' : ''}`,
    ...(packages.length === 1 ? packages.flatMap(replayLines).map((line) => escapeProse(line)) : []),
    chartOf(batch),
    ...listSkills(packages),
    ...rangesIn(packages),
    ...listUnder(
      'Rules kept in the root',
      packages.flatMap(({lifted}) => lifted.map((rule) => `${formatPlace(rule)}: ${rule.text}`))
    ),
    ...listUnder(
      "Reminders in the index, in the agent's words",
      reminderLines(
        packages.flatMap((report) => report.reminders ?? []),
        400
      )
    ),
    ...listUnder(describeTidying(tidy), tidyLines(tidy, 400)),
    ...listUnder('To check', [...formatNotes(packages.flatMap(({notes}) => notes)), ...runLines(batch)]),
    ...listUnder('Repeated across packages', repeats.map(describeRepeat)),
    ...listUnder(
      'Not migrated',
      failures.map(({folder, error}) => `${folder}: ${error}`)
    )
  ].join('\n\n')
}
