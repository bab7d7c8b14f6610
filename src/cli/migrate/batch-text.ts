import type {Batch} from '../../batch/batch.js'
import type {Repeat} from '../../batch/repeats.js'
import {sum} from '../../collections.js'
import type {RunReport} from '../../report/run.js'
import {clean, color, counted, figure, drawTable} from '../terminal.js'
import {
  formatChange,
  checkLines,
  describeJudge,
  limitLines,
  formatNotes,
  formatPlace,
  drawList,
  type Room
} from './text.js'

const mostPlaces = 4

export function totalsOf({packages}: Pick<Batch, 'packages'>): {before: number; after: number} {
  return {before: sum(packages.map(({tokens}) => tokens.before)), after: sum(packages.map(({tokens}) => tokens.after))}
}

/** The heads of the columns, and a row for each package. */
export function tabulatePackages(packages: Batch['packages']): string[][] {
  const isReplayed = packages.some(({replay}) => replay)
  const rows = packages.map(({folder, tokens, skills, replay}) => [
    folder,
    figure(tokens.before),
    figure(tokens.after),
    formatChange(tokens),
    String(skills.length),
    ...(isReplayed ? [replay ? figure(replay.carried) : ''] : [])
  ])
  return [['Package', 'Before', 'After', 'Change', 'Skills', ...(isReplayed ? ['Typical task'] : [])], ...rows]
}

export function describeRepeat({heading, tokens, exact, places}: Repeat): string {
  const more = places.length > mostPlaces ? ` and ${places.length - mostPlaces} more` : ''
  return `"${heading}" (${figure(tokens)} tokens) is ${exact ? 'the same' : 'nearly the same'} in ${places.slice(0, mostPlaces).map(formatPlace).join(', ')}${more}.`
}

/** The limits that each package meets, and the notes on the run as a whole. */
export function runLines({packages, notes}: RunReport): string[] {
  return [
    ...packages.flatMap((report) => limitLines(report).map((line) => `${report.folder}: ${line}`)),
    ...formatNotes(notes)
  ]
}

export function batchLines(batch: Batch, room: Room): string[] {
  const {packages, aliases, repeats, failures} = batch
  const [totals, changed] = [totalsOf(batch), packages.filter(({reason}) => !reason)]
  const skills = counted(sum(changed.map((report) => report.skills.length)), 'skill')
  const judged = changed[0]
    ? `, as judged ${describeJudge(changed[0].judge)}. Verified: nothing is lost or made up`
    : ''
  const [columns = [], ...rows] = tabulatePackages(packages.slice(0, room.notes === Infinity ? undefined : room.skills))
  return [
    color.bold(
      `Always-on tokens, over all packages: ${figure(totals.before)} → ${figure(totals.after)} (${formatChange(totals)}).`
    ),
    `${changed.length} of ${counted(packages.length + failures.length, 'package')} changed, with ${skills}${judged}.`,
    '',
    drawTable(
      [columns.map(color.bold), ...rows.map((row) => row.map(clean))],
      ['left', 'right', 'right', 'right', 'right', 'right']
    ),
    ...(rows.length < packages.length ? [`and ${packages.length - rows.length} more`] : []),
    ...checkLines(packages, runLines(batch), room),
    ...drawList(
      'Repeated across packages; one copy in a folder above them would do',
      repeats.map(describeRepeat),
      room.notes
    ),
    ...drawList(
      'Reached by two names, and handled once',
      aliases.map(({folder, of}) => `${folder} links to the file of ${of}`),
      room.notes
    ),
    ...drawList(
      color.red('Not migrated, and left untouched'),
      failures.map(({folder, error}) => `${folder}: ${error}`),
      room.notes
    ),
    ''
  ]
}
