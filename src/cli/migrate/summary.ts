// The report in brief. An agent that runs skillshift pays for each token that it prints.
import type {Note} from '../../note.js'
import type {Report} from '../../report/report.js'
import {countTokens} from '../../tokens/count.js'
import {figure, fit} from '../terminal.js'
import {doubtLines, doubtsTitle, noteLines, titled} from './text.js'

/** As many of the lines as a number of tokens holds, and the count of the rest. */
export function linesWithin(tokens: number, lines: string[]): string[] {
  let used = 0
  const shown = lines.filter((line) => (used += countTokens(line) + 2) <= tokens)
  return shown.length < lines.length ? [...shown, `and ${lines.length - shown.length} more`] : shown
}

export function briefLines(reports: Report[], notes: Note[] = []): string[] {
  const skills = reports
    .flatMap((report) => report.skills)
    .map(({name, tokens}) => `${name} (${figure(tokens)} tokens)`)
  const checks = noteLines([...reports.flatMap((report) => report.notes), ...notes]).map((line) => fit(line, 240))
  return [
    ...titled('Skills', linesWithin(250, skills)),
    ...titled(
      doubtsTitle,
      linesWithin(
        350,
        doubtLines(
          reports.flatMap(({doubts}) => doubts),
          110
        )
      )
    ),
    ...titled('To check', linesWithin(250, checks))
  ]
}
