import {inline} from '../../../transforms/markdown.js'
import type {Batch} from '../../batch/batch.js'
import {unique} from '../../collections.js'
import {clean} from '../terminal.js'
import {checkLines, describeRepeat, packageColumns, packageRows} from './batch-text.js'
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

/** A pull request's description. */
export function pullRequestText(batch: Omit<Batch, 'changes'>): string {
  const {packages, failures, repeats} = batch
  const skills = packages.flatMap((report) => report.skills)
  return [
    '## Move task-specific agent instructions into skills',
    'Sections that few tasks need now load on demand. Their text is moved, not reworded, and the rules that were recognised in them stay in the root too. A rule may have been missed, so read what moves. A `skillshift: keep` comment tells later runs to leave its section.',
    `Judged by: ${inline(clean(unique(packages.map(({judge}) => (judge === 'offline' ? "skillshift's offline models" : judge))).join(', ')))}.`,
    tableOf(packageColumns, packageRows(batch)),
    'Before and after are the tokens that a request started in the package carries, index and skill listing included (o200k_base; an estimate for Claude).',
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
