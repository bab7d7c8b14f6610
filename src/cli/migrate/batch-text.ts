import type {Batch} from '../../batch/batch.js'
import type {Repeat} from '../../batch/repeats.js'
import {sum} from '../../collections.js'
import type {Report} from '../../report/report.js'
import {clean, color, counted, figure, table} from '../terminal.js'
import {briefLines, linesWithin} from './summary.js'
import {
  changeOf,
  doubtLines,
  doubtsTitle,
  judgeLine,
  limitLines,
  noteLines,
  placeOf,
  hookLines,
  titled
} from './text.js'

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

const failuresTitle = 'Not migrated, and left untouched'
const failureLines = ({failures}: Batch): string[] => failures.map(({folder, error}) => `${folder}: ${error}`)

function outcomeLine({packages, failures}: Batch): string {
  const changed = packages.filter(({reason}) => !reason)
  const skills = counted(sum(changed.map((report) => report.skills.length)), 'skill')
  const judged = changed[0] ? ` ${judgeLine(changed[0].judge, sum(changed.map(({doubts}) => doubts.length)))}` : ''
  return `${changed.length} of ${counted(packages.length + failures.length, 'package')} changed, with ${skills}.${judged}`
}

export function batchLines(batch: Batch): string[] {
  const {packages, aliases, repeats} = batch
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
    ...titled(color.red(failuresTitle), failureLines(batch)),
    outcomeLine(batch)
  ]
}

export function briefBatchLines(batch: Batch): string[] {
  const totals = totalsOf(batch)
  return [
    ...briefLines(batch.packages, batch.notes),
    ...titled(color.red(failuresTitle), linesWithin(250, failureLines(batch))),
    `Always-on tokens, over all packages: ${figure(totals.before)} → ${figure(totals.after)} (${changeOf(totals)}).`,
    outcomeLine(batch)
  ]
}
