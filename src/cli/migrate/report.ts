// What a migration tells a person: the result, then where things went, then what needs a look.
import {relative} from 'node:path'
import type {Cut} from '../../audit/cuts.js'
import {sum} from '../../collections.js'
import {formatPlace, nameSome, type Note} from '../../note.js'
import type {Report, RunReport} from '../../report/report.js'
import {findProjectToChange, type Project} from '../../workspace/project.js'
import type {Part} from '../parts.js'
import {counted, drawShare, figure, fit, formatPercent, nameFolder} from '../terminal.js'

type Tokens = {before: number; after: number}

/** In tokens. A smaller import is not worth a word. */
const largeImport = 500

export function sumTokens(packages: Report[]): Tokens {
  return {before: sum(packages.map(({tokens}) => tokens.before)), after: sum(packages.map(({tokens}) => tokens.after))}
}

export function formatTokens({before, after}: Tokens): string {
  const sign = after < before ? '-' : after > before ? '+' : ''
  return `${figure(before)} → ${figure(after)} (${sign}${formatPercent(before && Math.abs(before - after) / before)})`
}

export const formatNote = (note: Note): string => `${formatPlace(note)}: ${note.message}`

const quote = (text: string): string => `"${fit(text.replace(/\s+/g, ' '), 240)}"`

export function formatTidying({file, line, lastLine, text, why, obstacle}: Report['tidy'][number]): string {
  const action = text === undefined ? 'delete' : `replace with ${quote(text)}`
  return `${file}:${line}${lastLine > line ? `-${lastLine}` : ''}: ${action}. ${why}${obstacle ? ` (Left to you, since ${obstacle}.)` : ''}`
}

/** Says what moves, who judged that, and what was proved. An earlier release's record has no `tidy`. */
function describeMoves(packages: Report[]): string {
  const [skills, judge = ''] = [packages.flatMap((report) => report.skills), packages[0]?.judge]
  const moved = packages.flatMap(({sections}) => sections).filter(({destination}) => destination !== 'root').length
  const unimported = packages.flatMap(({imports}) => imports).filter(({destination}) => destination === 'index').length
  const scoped = skills.filter(({destination}) => destination === 'rule').length
  const homes = [
    skills.length > scoped &&
      counted(skills.length - scoped, packages[0]?.tokensOf === 'skill' ? 'reference file' : 'skill'),
    scoped > 0 && counted(scoped, 'scoped rule')
  ].filter(Boolean)
  const how = {offline: 'offline', answer: 'by an agent', command: 'by the --assist-command'}[judge] ?? `by ${judge}`
  const why = packages.some(({budget}) => budget) ? ' or as the budget asks' : ''
  const isTidied = packages.some(({tidy}) => tidy?.some(({applied}) => applied))
  return [
    moved > 0
      ? `${counted(moved, 'section')} ${moved > 1 ? 'go' : 'goes'} to ${homes.join(' and ')}, as judged ${how}${why}.`
      : 'No section moves.',
    ...(unimported > 0 ? [`The index takes the place of ${counted(unimported, 'import')}.`] : []),
    `Verified: nothing is lost or made up${isTidied ? ', but for the tidying' : ''}.`
  ].join(' ')
}

/** Says what the replay of the history shows, or why there is none, and how the skills arrive. */
function describeReplay({replay, historyGap, tokens, delivers}: Report): string[] {
  const task =
    replay &&
    `A typical task will carry ${figure(replay.carried)} tokens instead of ${figure(tokens.before)}, going by the last ${counted(replay.commits, 'commit')}.`
  const need = replay?.share ? `${formatPercent(replay.share)} of those commits would need a skill. ` : ''
  const arrival = delivers
    ? 'A hook will load each skill when a task needs it.'
    : need && 'The model must choose to open it, unless you add --deliver.'
  return [task ?? historyGap ?? '', need + arrival].filter(Boolean)
}

export function describeResult(report: Report): Part {
  const {tokens, tokensOf, reason} = report
  const what =
    tokensOf === 'skill' ? 'Tokens when the skill opens' : `Always-on tokens${tokensOf === 'codex' ? ' in Codex' : ''}`
  if (reason) return {title: `${what}: ${figure(tokens.before)}`, lines: [reason]}
  const listing = tokens.listing > 0 ? `, and ${figure(tokens.listing)} for the client's own list of them` : ''
  const overhead = tokens.index > 0 ? [`That includes ${figure(tokens.index)} for the index of skills${listing}.`] : []
  return {
    title: `${what}: ${formatTokens(tokens)}`,
    lines: [...overhead, ...describeReplay(report), describeMoves([report])]
  }
}

function describeBatch({packages, failures}: RunReport): Part {
  const changed = packages.filter(({reason}) => !reason)
  const rows = packages.map(({folder, tokens, skills, replay}) => [
    nameFolder(folder),
    formatTokens(tokens),
    String(skills.length),
    replay ? figure(replay.carried) : ''
  ])
  return {
    title: `Always-on tokens, over all packages: ${formatTokens(sumTokens(packages))}`,
    lines: [
      `${changed.length} of ${counted(packages.length + failures.length, 'package')} changed. ${describeMoves(changed)}`
    ],
    table: [['Package', 'Tokens in a request there', 'Skills', 'Tokens in a typical task'], ...rows]
  }
}

/** An earlier release's record has no index lines, so its descriptions stand in. */
function describeSkills(packages: Report[]): Part {
  const rows = packages.flatMap(({folder, skills}) =>
    skills.map(({name, tokens, share, description, trigger = description, existed}) => [
      packages.length > 1 && folder !== '.' ? `${folder}: ${name}` : name,
      figure(tokens),
      share === undefined ? '' : drawShare(share),
      existed ? '(it has one already)' : fit(trigger, 50)
    ])
  )
  const words = packages.every(({judge}) => judge === 'offline') ? 'Index line' : "Index line, in the agent's words"
  return {table: [['Skill', 'Tokens', 'Commits that need it', words], ...rows], most: 14}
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
    const left = tokens.after > budget.tokens ? `${figure(tokens.after)} are left` : 'another client still loads more'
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

/** Lists what a person should look at. An earlier release's record lacks some of these lists. */
function describeDetails({packages, notes, repeats, aliases = [], failures}: RunReport): Part[] {
  const gather = <Key extends 'lifted' | 'reminders' | 'skills' | 'hooks' | 'tidy' | 'notes'>(key: Key): Report[Key] =>
    packages.flatMap((report): unknown[] => report[key] ?? []) as Report[Key]
  const isScript = (path: string): boolean => /\/scripts\/[^/]+$/.test(path) && !path.endsWith('.test.mjs')
  const excess = packages.flatMap((report) =>
    describeExcess(report).map((line) => (packages.length > 1 ? `${nameFolder(report.folder)}: ${line}` : line))
  )
  return [
    {
      title: 'Rules that stay always-on although their section moves',
      items: gather('lifted').map((rule) => `${formatPlace(rule)}: ${quote(rule.text)}, from ${rule.skill}`),
      most: 5
    },
    {
      title: "Reminders in the index, in the agent's words",
      items: gather('reminders').map((it) => `${formatPlace(it)}: ${quote(it.text)} stands for ${quote(it.original)}`)
    },
    {title: 'Scripts', items: gather('skills').flatMap(({files}) => files.filter(isScript))},
    {title: 'Hooks', items: gather('hooks').flatMap((it) => (it.installed ? `${formatPlace(it)}: ${it.summary}` : []))},
    {
      title: gather('tidy').some(({applied}) => applied)
        ? "Tidied, in the agent's words"
        : 'The agent proposes to tidy these (to accept, add --tidy; if you have migrated, run `skillshift undo` first)',
      items: gather('tidy').map(formatTidying)
    },
    {title: 'To check', items: [...gather('notes').map(formatNote), ...excess, ...notes.map(formatNote)]},
    {
      title: 'Repeated across packages; one copy in a folder above them would do',
      items: repeats.map(
        ({heading, tokens, exact, places}) =>
          `"${heading}" (${figure(tokens)} tokens) is ${exact ? 'the same' : 'nearly the same'} in ${nameSome(places.map(formatPlace), 4)}.`
      )
    },
    {
      title: 'Reached by two names, and handled once',
      items: aliases.map(({folder, of}) => `${nameFolder(folder)} links to the file of ${nameFolder(of)}`)
    },
    {title: 'Not migrated, and left untouched', items: failures.map((it) => `${nameFolder(it.folder)}: ${it.error}`)}
  ]
}

export function describeRun(run: RunReport): Part[] {
  const [only, another] = run.packages
  const result = only && !another && run.failures.length === 0 ? describeResult(only) : describeBatch(run)
  return [result, describeSkills(run.packages), ...describeDetails(run)]
}

/** Gives the last line of a run that has written files. `undo` needs a path if it would not find the project from here. */
export function describeWrite(files: number, {root}: Project): string {
  const path = findProjectToChange('.').root === root ? '' : ` ${relative('.', root)}`
  return files > 0 ? `Wrote ${counted(files, 'file')}. \`skillshift undo${path}\` reverts this.` : 'Nothing to change.'
}
