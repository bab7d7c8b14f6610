import {fewestSessions, measureUsage, type UsageReport} from '../../usage/usage.js'
import {drawBar, clean, color, counted, figure, print, printJson, drawTable} from '../terminal.js'
import {openPlace} from './place.js'

function describeUsage({sessions, clients, skills}: UsageReport): string {
  if (sessions === 0) return 'This machine has no session of Claude Code, Codex or Gemini CLI in this project.'
  const rows = skills.map((skill) => [
    clean(skill.name),
    figure(skill.sessions),
    ...[skill.opened, skill.delivered, skill.missed].map(
      (count) => `${drawBar(count / (skill.sessions || 1), 10)} ${count}`
    )
  ])
  const isTooEarly = skills.some((skill) => skill.sessions < fewestSessions)
  return [
    ...clients.map(
      ({name, sessions, requests, tokens}) =>
        `${name}: ${counted(sessions, 'session')}, with ${counted(requests, 'request')} and ${figure(tokens)} tokens on average.`
    ),
    '',
    drawTable([['Skill', 'Sessions', 'Opened', 'Delivered', 'Missed'].map(color.bold), ...rows], ['left', 'right']),
    color.dim('Missed: its trigger fired, and its text never came.'),
    '',
    ...skills.flatMap(({name, next}) => (next ? clean(`${name}: ${next}`) : [])),
    ...(isTooEarly ? [`A skill gets a verdict once it has had ${fewestSessions} sessions.`] : [])
  ].join('\n')
}

export function runUsage(path: string, {json}: {json?: boolean}): void {
  const report = measureUsage(openPlace(path))
  if (json) printJson(report)
  else print(describeUsage(report))
}
