import type {Cut} from '../../audit/bill.js'
import {payoffOf, type Assumptions, type Payoff} from '../../audit/cost.js'
import {groupBy} from '../../collections.js'
import type {Report} from '../../report/report.js'
import type {Note} from '../../note.js'
import type {PlanSection} from '../../plan/plan.js'
import {describePayoff} from '../audit/payoff.js'
import {clean, color, counted, figure, fit, table} from '../terminal.js'

/** Below this confidence a decision is marked for the user to look at. */
export const closeCall = 0.65

export function payoffFor({tokens, skills}: Report, assumptions: Assumptions): Payoff {
  return payoffOf({...tokens, skillTokens: skills.map((skill) => skill.tokens)}, assumptions)
}

export function placeOf({file, line}: Pick<Note, 'file' | 'line'>): string {
  return line ? `${file}:${line}` : file
}

export function changeOf({before, after}: {before: number; after: number}): string {
  return before === after || before === 0
    ? '0%'
    : `${after < before ? '-' : '+'}${Math.round((100 * Math.abs(before - after)) / before)}%`
}

function destinationOf({destination, name}: PlanSection): string {
  return destination === 'root' ? 'stays' : `${destination} ${name ?? ''}`
}

function sectionRow(section: PlanSection): string[] {
  const {heading, kind = '', tokens = 0, confidence = 1, reasons = [], destination} = section
  const title = clean(
    fit(heading.length > 1 ? `${fit(heading.at(-2) ?? '', 14)} > ${heading.at(-1)}` : (heading[0] ?? ''), 40)
  )
  const place = destinationOf(section) + (section.lines ? ` (lines ${section.lines.join('-')})` : '')
  return [
    title,
    figure(tokens),
    kind + (confidence < closeCall ? color.yellow('?') : ''),
    destination === 'root' ? color.dim(place) : color.green(place),
    color.dim(clean(reasons.join(', ')))
  ]
}

export function titled(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [color.bold(title), ...lines.map((line) => `  ${clean(line)}`), ''] : []
}

export function noteLines(notes: Note[]): string[] {
  return notes.map((note) => `${placeOf(note)}: ${note.message.replaceAll('\n', ' ')}`)
}

export function hookLines(hooks: Report['hooks']): string[] {
  const linesOf = (installed: boolean): string[] =>
    hooks.filter((hook) => hook.installed === installed).map((hook) => `${placeOf(hook)}: ${hook.summary}`)
  return [...titled('Hooks', linesOf(true)), ...titled('Hooks that `--hooks` would install', linesOf(false))]
}

export const doubtsTitle = 'Doubts: these move, and may be rules that any task can break'

export function doubtLines(doubts: Report['doubts'], width: number = 140): string[] {
  return doubts.map((doubt) => `${placeOf(doubt)}: ${fit(doubt.text, width)}`)
}

export function detailLines({sections, lifted, doubts, skills, hooks, imports, notes}: Report): string[] {
  const tables = [...groupBy(sections, ({file}) => file)].flatMap(([file, own]) => {
    const head = [clean(file), 'Tokens', 'Kind', 'Goes to', 'Why'].map(color.bold)
    return [table([head, ...own.map(sectionRow)], ['left', 'right']), '']
  })
  const offers = sections
    .filter(({paths, destination}) => paths && destination === 'skill')
    .map(({file, line, heading, paths}) => ({
      file,
      line,
      message: `"${heading.at(-1)}" is about ${paths?.join(', ')}; \`--rules\` would load it whenever a file there is read.`
    }))
  const imported = imports
    .filter(({destination}) => destination === 'root')
    .map(({path, tokens = 0}) => ({
      file: path,
      message: `Its import costs ${figure(tokens)} tokens on every request. It has other readers, so it is not cut up; the wizard or a plan can put an index line in the import's place.`
    }))
  return [
    ...tables,
    ...titled(
      'Kept in the root under their headings, and in their skills too',
      lifted.map((rule) => `${placeOf(rule)}: ${fit(rule.text, 100)} (${rule.kind}, ${rule.skill})`)
    ),
    ...titled(doubtsTitle, doubtLines(doubts)),
    ...titled(
      'Scripts',
      skills.flatMap(({files}) => files.filter((path) => /\/scripts\/[^/]+$/.test(path)))
    ),
    ...hookLines(hooks),
    ...titled('To check', noteLines([...notes, ...imported, ...offers]))
  ]
}

function describeCuts(cuts: Cut[]): string {
  const one = ({path, line, limit, headings, guardrails}: Cut): string =>
    `${path} from line ${figure(line)} at ${limit} (${counted(headings.length, 'heading')}, ${counted(guardrails.length, 'guardrail')})`
  return cuts.map(one).join(' and ') || 'nothing'
}

export function limitLines({cuts, budget, tokens}: Report): string[] {
  const over =
    budget && !budget.fits
      ? [
          `It cannot fit the budget of ${figure(budget.tokens)} tokens: ${tokens.after > budget.tokens ? `${figure(tokens.after)} are left` : 'a client with a longer listing still loads more'}, in guardrails, kept text, the index and sections too small to move.`
        ]
      : []
  return [
    ...cuts.map(
      ({client, before, after}) => `${client} cut ${describeCuts(before)}, and now cuts ${describeCuts(after)}.`
    ),
    ...over
  ]
}

function outcomeOf({skills, lifted, sections, imports, tokensOf}: Report): string {
  const moved = sections.filter(({destination}) => destination !== 'root').length
  const rules = skills.filter(({destination}) => destination === 'rule').length
  const unimported = imports.filter(({destination}) => destination === 'index').length
  const homes = [
    ...(skills.length > rules
      ? [counted(skills.length - rules, tokensOf === 'skill' ? 'reference file' : 'skill')]
      : []),
    ...(rules > 0 ? [counted(rules, 'scoped rule')] : [])
  ]
  const clauses = [
    moved > 0
      ? `${moved} of ${counted(sections.length, 'section')} ${moved > 1 ? 'go' : 'goes'} to ${homes.join(' and ')}`
      : 'No section moves',
    ...(unimported > 0 ? [`${counted(unimported, 'import')} replaced by the index`] : []),
    ...(moved + unimported > 0 ? [`${counted(lifted.length, 'rule')} from them kept always-on`] : [])
  ]
  return `${clauses.join('; ')}.`
}

export function judgeLine(judge: string, doubts: number): string {
  const who =
    judge === 'offline' ? judge : /^(?:answer|command)$/.test(judge) ? `by the ${judge}` : `by ${clean(judge)}`
  return `Judged ${who}, so a rule may have been missed${doubts > 0 ? `: see the ${counted(doubts, 'doubt')}` : ''}.`
}

export function summaryLines(report: Report, assumptions: Assumptions): string[] {
  const {tokens, tokensOf, reason, doubts, judge} = report
  const limits = limitLines(report).map((line) => color.yellow(clean(line)))
  if (reason)
    return [
      clean(reason),
      `${tokensOf === 'skill' ? 'When the skill opens' : 'Always-on'}: ${figure(tokens.before)} tokens.`,
      ...limits
    ]
  return [
    `${outcomeOf(report)} Verified: nothing lost or made up, every recognised rule stays, every skill indexed.`,
    ...(report.skills.length > 0 ? [judgeLine(judge, doubts.length)] : []),
    color.bold(
      `${tokensOf === 'skill' ? 'Tokens when the skill opens' : `Always-on tokens${tokensOf === 'codex' ? ' in Codex' : ''}`}: ${figure(tokens.before)} → ${figure(tokens.after)} (${changeOf(tokens)})`
    ) +
      `, with the index (${figure(tokens.index)})${/^(?:skill|api)$/.test(tokensOf) ? '' : ` and the skill listing (${figure(tokens.listing)})`}.`,
    color.dim('Counted in o200k_base; for Claude these are estimates.'),
    ...(tokensOf === 'skill' ? [] : describePayoff(payoffFor(report, assumptions))),
    ...limits
  ]
}
