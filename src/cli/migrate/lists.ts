// The parts of a report that the terminal and a pull request's description share. All are plain text.
import type {Cut} from '../../audit/cuts.js'
import {sum} from '../../collections.js'
import {formatPlace, nameSome, type Note} from '../../note.js'
import type {Report} from '../../report/report.js'
import type {RunReport} from '../../report/run.js'
import {clean, counted, figure, fit, formatPercent} from '../terminal.js'

/** Things that a person should look at. An empty list is not shown. */
export type List = [title: string, items: string[], mostOnTerminal?: number]

const mostPlaces = 4
const longestQuote = 240
/** In tokens. A smaller import is not worth a word. */
const largeImport = 500

export function sumTokens(packages: Report[]): {before: number; after: number} {
  return {before: sum(packages.map(({tokens}) => tokens.before)), after: sum(packages.map(({tokens}) => tokens.after))}
}

export function formatChange({before, after}: {before: number; after: number}): string {
  return before === after || before === 0
    ? '0%'
    : (after < before ? '-' : '+') + formatPercent(Math.abs(before - after) / before)
}

export function formatNote(note: Note): string {
  return `${formatPlace(note)}: ${note.message.replaceAll('\n', ' ')}`
}

export function formatTidying({file, line, lastLine, text, why, obstacle}: Report['tidy'][number]): string {
  const action = text === undefined ? 'delete' : `replace with ${quote(text)}`
  return `${file}:${line}${lastLine > line ? `-${lastLine}` : ''}: ${action}. ${why}${obstacle ? ` (Left to you, since ${obstacle}.)` : ''}`
}

function quote(text: string): string {
  return `"${fit(text.replace(/\s+/g, ' '), longestQuote)}"`
}

export function describeJudge(judge: string): string {
  return (
    {offline: 'offline', answer: 'by your agent', command: 'by your --assist-command'}[judge] ?? `by ${clean(judge)}`
  )
}

/** Says what the replay of the history shows, or why there is none. */
export function describeReplay({replay, historyGap, tokens, delivers}: Report): string[] {
  if (!replay) return historyGap ? [historyGap] : []
  const task = `A typical task will carry ${figure(replay.carried)} tokens, where it carried ${figure(tokens.before)}, by a replay of the last ${counted(replay.commits, 'commit')}.`
  const how = delivers
    ? 'which the hook will put before the model'
    : 'which the model must choose to open unless you add --deliver'
  return replay.share > 0
    ? [task, `${formatPercent(replay.share)} of those commits would need a skill, ${how}.`]
    : [task]
}

/** Gives the heads of the columns, and then a row for each package. */
export function tabulatePackages(packages: Report[]): string[][] {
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

function describeCuts(cuts: Cut[]): string {
  const describe = ({path, line, limit, headings, guardrails}: Cut): string =>
    `${path} from line ${figure(line)} at ${limit} (${counted(headings.length, 'heading')}, ${counted(guardrails.length, 'guardrail')})`
  return cuts.map(describe).join(' and ') || 'nothing'
}

/** Says what is still too large: for a client's limit, for the budget, or as an import. */
function describeExcess({cuts, budget, tokens, imports}: Report): string[] {
  const lines = cuts.map(({client, before, after}) =>
    describeCuts(before) === describeCuts(after)
      ? `${client} cuts ${describeCuts(after)}. --budget moves more, so that the rest fits.`
      : `${client} cut ${describeCuts(before)}, and now cuts ${describeCuts(after)}.`
  )
  if (budget && !budget.fits) {
    const left =
      tokens.after > budget.tokens
        ? `${figure(tokens.after)} are left`
        : 'a client with a longer listing still loads more'
    lines.push(
      `It cannot fit the budget of ${figure(budget.tokens)} tokens: ${left}, in rules, kept text, the index and sections too small to move.`
    )
  }
  for (const {path, destination, tokens = 0} of imports)
    if (destination === 'root' && tokens > largeImport)
      lines.push(
        `${path}: Its import costs ${figure(tokens)} tokens on every request. It has other readers, so it is not cut up, but the wizard can put an index line in its place.`
      )
  return lines
}

/** The run may be one that an earlier release recorded, which has no reminders and no tidying. */
export function gatherLists({packages, notes, repeats, aliases = [], failures}: RunReport): List[] {
  const tidy = packages.flatMap((report) => report.tidy ?? [])
  const isScript = (path: string): boolean => /\/scripts\/[^/]+$/.test(path) && !path.endsWith('.test.mjs')
  const excess = packages.flatMap((report) =>
    describeExcess(report).map((line) => (packages.length > 1 ? `${report.folder}: ${line}` : line))
  )
  const lists: List[] = [
    [
      'Rules that stay always-on although their section moves',
      packages
        .flatMap(({lifted}) => lifted)
        .map((rule) => `${formatPlace(rule)}: ${quote(rule.text)}, from ${rule.skill}`),
      5
    ],
    [
      "Reminders in the index, in the agent's words",
      packages
        .flatMap((report) => report.reminders ?? [])
        .map((one) => `${formatPlace(one)}: ${quote(one.text)} stands for ${quote(one.original)}`)
    ],
    ['Scripts', packages.flatMap(({skills}) => skills.flatMap(({files}) => files.filter(isScript)))],
    [
      'Hooks',
      packages
        .flatMap(({hooks}) => hooks.filter(({installed}) => installed))
        .map((hook) => `${formatPlace(hook)}: ${hook.summary}`)
    ],
    [
      tidy.some(({applied}) => applied)
        ? "Tidied, in the agent's words"
        : 'The agent proposes to tidy these (to accept, add --tidy; if you have migrated, run `skillshift undo` first)',
      tidy.filter(({obstacle}) => !obstacle).map(formatTidying)
    ],
    [
      'The agent proposes to tidy these, which only a person can do',
      tidy.filter(({obstacle}) => obstacle).map(formatTidying)
    ],
    ['To check', [...packages.flatMap((report) => report.notes.map(formatNote)), ...excess, ...notes.map(formatNote)]],
    [
      'Repeated across packages; one copy in a folder above them would do',
      repeats.map(
        ({heading, tokens, exact, places}) =>
          `"${heading}" (${figure(tokens)} tokens) is ${exact ? 'the same' : 'nearly the same'} in ${nameSome(places.map(formatPlace), mostPlaces)}.`
      )
    ],
    ['Reached by two names, and handled once', aliases.map(({folder, of}) => `${folder} links to the file of ${of}`)],
    ['Not migrated, and left untouched', failures.map(({folder, error}) => `${folder}: ${error}`)]
  ]
  return lists.filter(([, items]) => items.length > 0)
}
