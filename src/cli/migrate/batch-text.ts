import type {Batch} from '../../batch/batch.js'
import type {Repeat} from '../../batch/repeats.js'
import {sum} from '../../collections.js'
import type {Report} from '../../report/report.js'
import {bar, clean, color, counted, figure, table} from '../terminal.js'
import {changeOf, doubtLines, doubtsTitle, limitLines, noteLines, placeOf, hookLines, titled} from './text.js'

const mostPlaces = 4

export function totalsOf({packages}: Pick<Batch, 'packages'>): {before: number; after: number} {
  return {before: sum(packages.map(({tokens}) => tokens.before)), after: sum(packages.map(({tokens}) => tokens.after))}
}

export function packageRows({packages}: Pick<Batch, 'packages'>): string[][] {
  return packages.map(({folder, tokens, skills, lifted}) => [
    folder,
    figure(tokens.before),
    figure(tokens.after),
    changeOf(tokens),
    String(skills.length),
    String(lifted.length)
  ])
}

export const packageColumns = ['Package', 'Before', 'After', 'Change', 'Skills', 'Rules kept']

export function describeRepeat({heading, tokens, exact, places}: Repeat): string {
  const more = places.length > mostPlaces ? ` and ${places.length - mostPlaces} more` : ''
  return `"${heading}" (${figure(tokens)} tokens) is ${exact ? 'the same' : 'nearly the same'} in ${places.slice(0, mostPlaces).map(placeOf).join(', ')}${more}.`
}

export function checkLines({packages, notes}: Pick<Batch, 'packages' | 'notes'>): string[] {
  const limitsOf = (report: Report): string[] => limitLines(report).map((line) => `${report.folder}: ${line}`)
  return [...packages.flatMap((report) => [...noteLines(report.notes), ...limitsOf(report)]), ...noteLines(notes)]
}

export function batchLines(batch: Batch): string[] {
  const {packages, failures, aliases, repeats} = batch
  const changed = packages.filter(({reason}) => !reason)
  return [
    ...titled(doubtsTitle, doubtLines(packages.flatMap(({doubts}) => doubts))),
    ...titled('To check', checkLines(batch)),
    ...hookLines(packages.flatMap(({hooks}) => hooks)),
    ...titled('Repeated across packages; one copy in a folder above them would do', repeats.map(describeRepeat)),
    ...titled(
      'Reached by two names, and handled once',
      aliases.map(({folder, of}) => `${folder} links to the file of ${of}`)
    ),
    table(
      [packageColumns.map(color.bold), ...packageRows(batch).map((row) => row.map(clean))],
      ['left', 'right', 'right', 'right', 'right', 'right']
    ),
    color.dim(
      'Tokens that a request started in the package carries, index and skill listing included; o200k_base, an estimate for Claude.'
    ),
    '',
    ...titled(
      color.red('Not migrated, and left untouched'),
      failures.map(({folder, error}) => `${folder}: ${error}`)
    ),
    `${changed.length} of ${counted(packages.length + failures.length, 'package')} changed, with ${counted(sum(changed.map(({skills}) => skills.length)), 'skill')}.`
  ]
}

/** Drawn on stderr, and only on a terminal. The last call wipes it. */
export function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${done < total ? `${bar(done / total, 30)} ${done}/${total} packages` : ''}`)
}
