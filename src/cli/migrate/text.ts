// The report on a terminal fits one screen: the result, then where things went, then what needs a person.
import {relative} from 'node:path'
import {sum} from '../../collections.js'
import type {Report} from '../../report/report.js'
import {makeRunReport, type RunReport} from '../../report/run.js'
import {findProjectToChange, type Project} from '../../workspace/project.js'
import {clean, cleanLine, color, counted, drawBar, drawTable, figure, fit, formatPercent} from '../terminal.js'
import {
  describeJudge,
  describeReplay,
  formatChange,
  gatherLists,
  sumTokens,
  tabulatePackages,
  type List
} from './lists.js'

/** How much a report may show. An agent that runs skillshift pays for each token that it prints. */
export interface Room {
  tableRows: number
  listItems: number
  /** In characters, for each item of a list. */
  width: number
}

export const rooms = {
  text: {tableRows: 14, listItems: Infinity, width: Infinity},
  summary: {tableRows: 10, listItems: 8, width: 240}
} satisfies Record<string, Room>

export function drawList([title, items, limit = Infinity]: List, room: Room = rooms.text): string[] {
  const most = Math.min(limit, room.listItems)
  const shown = items.slice(0, most).map((item) => `  ${fit(clean(item), room.width)}`)
  const more = items.length > most ? [`  and ${items.length - most} more, which --json lists`] : []
  return items.length > 0 ? ['', color.bold(title), ...shown, ...more] : []
}

export function formatTokens(tokens: {before: number; after: number}): string {
  return `${figure(tokens.before)} → ${figure(tokens.after)} (${formatChange(tokens)})`
}

function describeMoves({skills, sections, imports, tokensOf, judge}: Report): string {
  const moved = sections.filter(({destination}) => destination !== 'root').length
  const scoped = skills.filter(({destination}) => destination === 'rule').length
  const unimported = imports.filter(({destination}) => destination === 'index').length
  const budgeted = sections.filter(({reasons}) => reasons?.some((reason) => reason.includes('under a budget'))).length
  const homes = [
    skills.length > scoped && counted(skills.length - scoped, tokensOf === 'skill' ? 'reference file' : 'skill'),
    scoped > 0 && counted(scoped, 'scoped rule')
  ].filter(Boolean)
  const sentences = [
    moved === 0 && 'No section moves.',
    moved > 0 &&
      `${counted(moved, 'section')} ${moved > 1 ? 'go' : 'goes'} to ${homes.join(' and ')}, as judged ${describeJudge(judge)}.`,
    moved > 0 &&
      budgeted > 0 &&
      `${figure(budgeted)} of those ${budgeted > 1 ? 'move' : 'moves'} only because of the budget, with skillshift's own wording.`,
    unimported > 0 && `The index takes the place of ${counted(unimported, 'import')}.`
  ]
  return sentences.filter(Boolean).join(' ')
}

export function drawResult(report: Report): string[] {
  const {tokens, tokensOf, reason, tidy, delivers, replay} = report
  const what =
    tokensOf === 'skill' ? 'Tokens when the skill opens' : `Always-on tokens${tokensOf === 'codex' ? ' in Codex' : ''}`
  if (reason) return [`${what}: ${figure(tokens.before)}.`, clean(reason)]
  const listing = tokensOf === 'skill' || tokensOf === 'api' ? '' : ` and the skill listing (${figure(tokens.listing)})`
  return [
    `${color.bold(`${what}: ${formatTokens(tokens)}`)}, with the index (${figure(tokens.index)})${listing}.`,
    ...describeReplay(report),
    ...(delivers && !replay?.share
      ? ['A hook will put each skill before the model when one of its triggers fires.']
      : []),
    `${describeMoves(report)} Verified: nothing is lost or made up${tidy.some(({applied}) => applied) ? ', but for the tidying' : ''}.`
  ]
}

function drawSkills({skills, replay, judge}: Report, most: number): string[] {
  if (skills.length === 0) return []
  const shown = skills.length > most ? skills.toSorted((a, b) => b.tokens - a.tokens).slice(0, most) : skills
  const rows = shown.map(({name, tokens, share, trigger, existed}) => [
    clean(name) + (existed ? color.dim(' (existed)') : ''),
    figure(tokens),
    ...(share === undefined ? [] : [`${drawBar(share, 10)} ${formatPercent(share).padStart(3)}`]),
    existed ? color.dim('(unchanged)') : fit(cleanLine(trigger), 50)
  ])
  const words = judge === 'offline' ? 'Index line' : "Index line, in the agent's words"
  const head = ['Skill', 'Tokens', ...(replay ? ['Commits'] : []), words]
  const more = skills.length > most ? [`and ${skills.length - most} more`] : []
  return ['', drawTable([head.map(color.bold), ...rows], ['left', 'right']), ...more]
}

export function drawReport(report: Report, room: Room = rooms.text): string[] {
  const lists = gatherLists(makeRunReport(report)).flatMap((list) => drawList(list, room))
  return [...drawResult(report), ...drawSkills(report, room.tableRows), ...lists, '']
}

export function drawBatchReport(run: RunReport, room: Room): string[] {
  const {packages, failures} = run
  const changed = packages.filter(({reason}) => !reason)
  const skills = counted(sum(changed.map((report) => report.skills.length)), 'skill')
  const judged = changed[0]
    ? `, as judged ${describeJudge(changed[0].judge)}. Verified: nothing is lost or made up`
    : ''
  const [head = [], ...rows] = tabulatePackages(room === rooms.text ? packages : packages.slice(0, room.tableRows))
  return [
    color.bold(`Always-on tokens, over all packages: ${formatTokens(sumTokens(packages))}.`),
    `${changed.length} of ${counted(packages.length + failures.length, 'package')} changed, with ${skills}${judged}.`,
    '',
    drawTable(
      [head.map(color.bold), ...rows.map((row) => row.map(clean))],
      head.map((_, at) => (at > 0 ? 'right' : 'left'))
    ),
    ...(rows.length < packages.length ? [`and ${packages.length - rows.length} more`] : []),
    ...gatherLists(run).flatMap((list) => drawList(list, room)),
    ''
  ]
}

/** Gives the last line of a run that has written files. `undo` needs a path if it would not find the project from here. */
export function describeWrite(files: number, {root}: Project): string {
  const path = findProjectToChange('.').root === root ? '' : ` ${clean(relative('.', root))}`
  return files > 0 ? `Wrote ${counted(files, 'file')}. \`skillshift undo${path}\` reverts this.` : 'Nothing to change.'
}
