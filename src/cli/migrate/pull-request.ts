// The report as the description of a pull request.
import type {RunReport} from '../../report/report.js'
import {writeMarkdown, type Part} from '../parts.js'
import {describeRun, sumTokens} from './report.js'

/** GitHub takes 65,536 characters in a description. */
const mostRanges = 150

function writeChart({packages}: RunReport): string {
  const {before, after} = sumTokens(packages)
  return `\`\`\`mermaid
xychart-beta
  title "Always-on tokens"
  x-axis ["Before", "After"]
  y-axis 0 --> ${Math.max(1, before, after)}
  bar [${before}, ${after}]
\`\`\``
}

function describeRanges({packages}: RunReport): Part {
  const rows = packages.flatMap(({ranges}) => ranges.map((it) => [it.file, `${it.line}-${it.lastLine}`, it.to]))
  const review =
    'To review, run `git diff --color-moved=dimmed-zebra --color-moved-ws=allow-indentation-change` against the base branch. Moved lines are dim, so what stands out is new.'
  return {
    title: 'Where the lines went',
    lines: rows.length > 0 ? [review] : [],
    table: [['From', 'Lines', 'To'], ...rows.slice(0, mostRanges)],
    items: rows.length > mostRanges ? [`And ${rows.length - mostRanges} more.`] : []
  }
}

export function writePullRequest(run: RunReport): string {
  const isByAgent = run.packages.some(({judge}) => judge !== 'offline')
  const words = isByAgent ? " The skills' names, descriptions, triggers and index lines are an agent's words." : ''
  const opening = run.packages.some(({skills}) => skills.length > 0)
    ? `## Move task-specific agent instructions into skills\n\nSections that few tasks need now load on demand, and no longer with every request. skillshift moved their text without rewording it.${words}`
    : '## Update the agent instructions'
  return [opening, writeChart(run), writeMarkdown([...describeRun(run), describeRanges(run)])].join('\n\n')
}
