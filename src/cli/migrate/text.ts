// The report, on one screen: the result, then where things went, then what needs a person.
import type {Cut} from '../../audit/bill.js'
import {groupBy} from '../../collections.js'
import type {Note} from '../../note.js'
import type {Report} from '../../report/report.js'
import {drawBar, clean, color, counted, figure, fit, drawTable} from '../terminal.js'

/** How many lines a list may take. An agent that runs skillshift pays for each token that it prints. */
export interface Room {
  skills: number
  notes: number
  /** In characters, for each note. */
  width: number
}

export const rooms = {
  screen: {skills: 14, notes: Infinity, width: Infinity},
  summary: {skills: 10, notes: 8, width: 240}
} satisfies Record<string, Room>

export function formatPlace({file, line}: Pick<Note, 'file' | 'line'>): string {
  return line ? `${file}:${line}` : file
}

export function formatChange({before, after}: {before: number; after: number}): string {
  return before === after || before === 0
    ? '0%'
    : `${after < before ? '-' : '+'}${Math.round((100 * Math.abs(before - after)) / before)}%`
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`
const oneLine = (text: string, width: number): string => fit(text.replace(/\s+/g, ' '), width)

export function drawList(title: string, lines: string[], most: number = Infinity): string[] {
  const shown =
    lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more, which --json lists`] : lines
  return lines.length > 0 ? ['', color.bold(title), ...shown.map((line) => `  ${clean(line)}`)] : []
}

export function formatNotes(notes: Note[]): string[] {
  return notes.map((note) => `${formatPlace(note)}: ${note.message.replaceAll('\n', ' ')}`)
}

export function reminderLines(reminders: Report['reminders'], width: number = 100): string[] {
  return reminders.map(
    (one) => `${formatPlace(one)}: "${oneLine(one.text, 2 * width)}" stands for "${oneLine(one.original, width)}"`
  )
}

export function tidyLines(tidy: Report['tidy'], width: number = 100): string[] {
  return tidy.map(({file, line, lastLine, text, why, obstacle}) => {
    const action = text === undefined ? 'delete' : `replace with "${oneLine(text, width)}"`
    return `${file}:${line}${lastLine > line ? `-${lastLine}` : ''}: ${action}. ${why}${obstacle ? ` (Left to you, since ${obstacle}.)` : ''}`
  })
}

export function describeTidying(tidy: Report['tidy']): string {
  return tidy.some(({applied}) => applied)
    ? "Tidied, in the agent's words"
    : 'The agent proposes to tidy these. To accept, add --tidy to the run that writes, after `undo` if it has written'
}

function describeCuts(cuts: Cut[]): string {
  const one = ({path, line, limit, headings, guardrails}: Cut): string =>
    `${path} from line ${figure(line)} at ${limit} (${counted(headings.length, 'heading')}, ${counted(guardrails.length, 'guardrail')})`
  return cuts.map(one).join(' and ') || 'nothing'
}

export function limitLines({cuts, budget, tokens}: Report): string[] {
  const left =
    budget && tokens.after > budget.tokens
      ? `${figure(tokens.after)} are left`
      : 'a client with a longer listing still loads more'
  return [
    ...cuts.map(({client, before, after}) =>
      describeCuts(before) === describeCuts(after)
        ? `${client} cuts ${describeCuts(after)}. --budget moves more, so that the rest fits.`
        : `${client} cut ${describeCuts(before)}, and now cuts ${describeCuts(after)}.`
    ),
    ...(budget && !budget.fits
      ? [
          `It cannot fit the budget of ${figure(budget.tokens)} tokens: ${left}, in rules, kept text, the index and sections too small to move.`
        ]
      : [])
  ]
}

export function describeJudge(judge: string): string {
  return judge === 'offline' ? 'offline' : /^(?:answer|command)$/.test(judge) ? `by the ${judge}` : `by ${clean(judge)}`
}

function describeOutcome({skills, sections, imports, tokensOf, judge}: Report): string {
  const moved = sections.filter(({destination}) => destination !== 'root').length
  const rules = skills.filter(({destination}) => destination === 'rule').length
  const unimported = imports.filter(({destination}) => destination === 'index').length
  const homes = [
    ...(skills.length > rules
      ? [counted(skills.length - rules, tokensOf === 'skill' ? 'reference file' : 'skill')]
      : []),
    ...(rules > 0 ? [counted(rules, 'scoped rule')] : [])
  ]
  const budgeted = sections.filter(({reasons}) => reasons?.some((reason) => reason.includes('under a budget'))).length
  const forBudget =
    budgeted > 0 ? ` Of those, skillshift moved and described ${figure(budgeted)} to fit the budget.` : ''
  const moves =
    moved > 0
      ? `${counted(moved, 'section')} ${moved > 1 ? 'go' : 'goes'} to ${homes.join(' and ')}, as judged ${describeJudge(judge)}.${forBudget}`
      : 'No section moves.'
  return unimported > 0 ? `${moves} The index takes the place of ${counted(unimported, 'import')}.` : moves
}

/** What the replay of the history shows, or why there is none. */
export function replayLines({replay, historyGap, tokens, delivers}: Report): string[] {
  if (!replay) return historyGap ? [historyGap] : []
  const task = `A typical task will carry ${figure(replay.carried)} tokens, where it carried ${figure(tokens.before)}, by a replay of the last ${counted(replay.commits, 'commit')}.`
  const how = delivers
    ? 'which the hook will put before the model'
    : 'which the model must choose to open unless you add --deliver'
  return replay.share > 0 ? [task, `${percent(replay.share)} of those commits would need a skill, ${how}.`] : [task]
}

export function resultLines(report: Report): string[] {
  const {tokens, tokensOf, reason, tidy} = report
  const what =
    tokensOf === 'skill' ? 'Tokens when the skill opens' : `Always-on tokens${tokensOf === 'codex' ? ' in Codex' : ''}`
  if (reason) return [`${what}: ${figure(tokens.before)}.`, clean(reason)]
  const listing = /^(?:skill|api)$/.test(tokensOf) ? '' : ` and the skill listing (${figure(tokens.listing)})`
  return [
    `${color.bold(`${what}: ${figure(tokens.before)} → ${figure(tokens.after)} (${formatChange(tokens)})`)}, with the index (${figure(tokens.index)})${listing}.`,
    ...replayLines(report),
    ...(report.delivers && !report.replay?.share
      ? ['A hook will put each skill before the model when one of its triggers fires.']
      : []),
    `${describeOutcome(report)} Verified: nothing is lost or made up${tidy.some(({applied}) => applied) ? ', but for the tidying' : ''}.`
  ]
}

function skillLines({skills, replay, judge}: Report, most: number): string[] {
  if (skills.length === 0) return []
  const shown = skills.length > most ? skills.toSorted((a, b) => b.tokens - a.tokens).slice(0, most) : skills
  const rows = shown.map(({name, tokens, share, trigger, existed}) => [
    clean(name) + (existed ? color.dim(' (existed)') : ''),
    figure(tokens),
    ...(share === undefined ? [] : [`${drawBar(share, 10)} ${percent(share).padStart(3)}`]),
    existed ? color.dim('as it was') : clean(oneLine(trigger, 50))
  ])
  const head = [
    'Skill',
    'Tokens',
    ...(replay ? ['Commits'] : []),
    judge === 'offline' ? 'Index line' : "Index line, in the agent's words"
  ]
  return [
    '',
    drawTable([head.map(color.bold), ...rows], ['left', 'right']),
    ...(shown.length < skills.length ? [`and ${skills.length - most} more`] : [])
  ]
}

/** What a person should look at, for one package or several. */
export function checkLines(reports: Report[], more: string[], {notes: most, width}: Room): string[] {
  const tidy = reports.flatMap((report) => report.tidy)
  const hooks = reports.flatMap((report) => report.hooks).filter(({installed}) => installed)
  const scripts = reports.flatMap(({skills}) =>
    skills.flatMap(({files}) => files.filter((path) => /\/scripts\/[^/]+$/.test(path) && !path.endsWith('.test.mjs')))
  )
  const kept = [
    ...groupBy(
      reports.flatMap(({lifted}) => lifted),
      ({skill}) => skill
    )
  ].map(
    ([skill, rules]) =>
      `${formatPlace(rules[0] as Report['lifted'][number])}: "${oneLine(rules[0]?.text ?? '', 70)}"${rules.length > 1 ? ` and ${rules.length - 1} more` : ''}, from ${skill}`
  )
  const imports = reports
    .flatMap((report) => report.imports)
    .filter(({destination, tokens = 0}) => destination === 'root' && tokens > 500)
  const notes = [
    ...formatNotes(reports.flatMap((report) => report.notes)),
    ...imports.map(
      ({path, tokens = 0}) =>
        `${path}: Its import costs ${figure(tokens)} tokens on every request. It has other readers, so it is not cut up, but the wizard can put an index line in its place.`
    ),
    ...more
  ]
  return [
    ...drawList('Rules that stay always-on although their section moves', kept, most),
    ...drawList(
      "Reminders in the index, in the agent's words",
      reminderLines(reports.flatMap((report) => report.reminders)),
      most
    ),
    ...drawList('Scripts', scripts, most),
    ...drawList(
      'Hooks',
      hooks.map((hook) => `${formatPlace(hook)}: ${hook.summary}`),
      most
    ),
    ...drawList(describeTidying(tidy), tidyLines(tidy), most),
    ...drawList(
      'To check',
      notes.map((line) => fit(line, width)),
      most
    )
  ]
}

export function reportLines(report: Report, room: Room = rooms.screen): string[] {
  return [
    ...resultLines(report),
    ...skillLines(report, room.skills),
    ...checkLines([report], limitLines(report), room),
    ''
  ]
}
