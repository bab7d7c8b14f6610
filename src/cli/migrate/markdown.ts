// The report as the description of a pull request.
import {unique} from '../../collections.js'
import {escapeProse} from '../../edits/markdown.js'
import type {Report} from '../../report/report.js'
import type {RunReport} from '../../report/run.js'
import type {Project} from '../../workspace/project.js'
import {lastReport} from '../../workspace/undo.js'
import {clean, formatPercent} from '../terminal.js'
import {describeReplay, gatherLists, sumTokens, tabulatePackages} from './lists.js'

/** GitHub takes 65,536 characters in a description. */
const mostRanges = 150

const escape = (text: string): string => escapeProse(clean(text))

function writeTable([head = [], ...rows]: string[][]): string {
  const cells = rows.map((row) => row.map((text) => escape(text).replaceAll('|', '\\|')))
  return [head, head.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

function writeChart(packages: Report[]): string {
  const {before, after} = sumTokens(packages)
  return `\`\`\`mermaid
xychart-beta
  title "Always-on tokens"
  x-axis ["Before", "After"]
  y-axis 0 --> ${Math.max(1, before, after)}
  bar [${before}, ${after}]
\`\`\``
}

function writeSkills(skills: Report['skills']): string[] {
  const isReplayed = skills.some(({share}) => share !== undefined)
  const drawShare = (share: number | undefined): string =>
    share === undefined ? '' : `${'█'.repeat(Math.ceil(10 * share)).padEnd(10, '░')} ${formatPercent(share)}`
  const head = ['Skill', 'Description', ...(isReplayed ? ['Commits that would load it'] : [])]
  const rows = skills.map(({path, description, share}) => [path, description, drawShare(share)].slice(0, head.length))
  return rows.length > 0 ? ['### Skills', writeTable([head, ...rows])] : []
}

function writeRanges(ranges: Report['ranges']): string[] {
  const rows = ranges.slice(0, mostRanges).map(({file, line, lastLine, to}) => [file, `${line}-${lastLine}`, to])
  const more = ranges.length > mostRanges ? [`And ${ranges.length - mostRanges} more.`] : []
  const review =
    'To review, run `git diff --color-moved=dimmed-zebra --color-moved-ws=allow-indentation-change` against the base branch. Moved lines are dim, so what stands out is new.'
  return rows.length > 0
    ? ['### Where the lines went', writeTable([['From', 'Lines', 'To'], ...rows]), ...more, review]
    : []
}

export function writePullRequest(run: RunReport): string {
  const {packages} = run
  const judges = unique(
    packages.map(({judge}) => ({offline: "skillshift's offline models", answer: "an agent's answer"})[judge] ?? judge)
  )
  const isTidied = packages.some(({tidy}) => tidy?.some(({applied}) => applied))
  const isByAgent = packages.some(({judge}) => judge !== 'offline')
  const hasMoved = packages.some(({skills}) => skills.length > 0)
  return [
    hasMoved ? '## Move task-specific agent instructions into skills' : '## Update the agent instructions',
    `${hasMoved ? 'Sections that few tasks need now load on demand. Their text is moved, not reworded' : 'No section moves to a skill. No text is reworded'}, and skillshift has verified that none of it is lost${isTidied ? ', apart from the tidying that is listed below' : ''}.`,
    `Judged by: ${escape(judges.join(', '))}.${isByAgent ? " The skills' names, descriptions, triggers and index lines are the agent's words." : ''}`,
    writeTable(tabulatePackages(packages)),
    `Before and after are the tokens that a request started in the package carries, index and skill listing included (o200k_base; an estimate for Claude).${packages.some(({replay}) => replay) ? ' A typical task carries the skills that it loads too.' : ''}`,
    ...(packages.length === 1 ? packages.flatMap(describeReplay).map(escape) : []),
    writeChart(packages),
    ...writeSkills(packages.flatMap(({skills}) => skills)),
    ...writeRanges(packages.flatMap(({ranges}) => ranges)),
    ...gatherLists(run).flatMap(([title, items]) => [
      `### ${title}`,
      items.map((item) => `- ${escape(item)}`).join('\n')
    ])
  ].join('\n\n')
}

/** Describes this run or, if it changes nothing, the one whose changes are in the work tree. */
export function describeRun(project: Project, run: RunReport): string {
  const isIdle = run.failures.length === 0 && run.packages.every(({reason}) => reason)
  const described = isIdle ? (lastReport(project) as RunReport | undefined) : run
  return described
    ? writePullRequest(described)
    : 'There is nothing to describe: this run changes nothing, and no earlier migration is recorded here.'
}
