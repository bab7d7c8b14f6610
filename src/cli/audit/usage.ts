import {fewestSessions, measureUsage, type UsageReport} from '../../usage/usage.js'
import {drawParts, type Part} from '../parts.js'
import {counted, drawBar, figure, print, printJson} from '../terminal.js'
import {openPlace} from './place.js'

function describeUsage({sessions, clients, skills}: UsageReport): Part[] {
  if (sessions === 0)
    return [{lines: ['This machine has no session of Claude Code, Codex or Gemini CLI in this project.']}]
  const rows = skills.map(({name, sessions, opened, delivered, missed}) => [
    name,
    figure(sessions),
    ...[opened, delivered, missed].map((count) => `${drawBar(count / (sessions || 1), 10)} ${count}`)
  ])
  const averages = clients.map(
    ({name, sessions, requests, tokens}) =>
      `${name}: ${counted(sessions, 'session')}, with ${counted(requests, 'request')} and ${figure(tokens)} tokens on average.`
  )
  const isTooEarly = skills.some((skill) => skill.sessions < fewestSessions)
  const legend = [
    'The model or you open a skill, or a hook delivers it. It is missed if a session needed it and never got it.',
    ...(isTooEarly ? [`There is advice on a skill once it has been there for ${fewestSessions} sessions.`] : [])
  ]
  return [
    {lines: averages},
    {table: [['Skill', 'Sessions', 'Opened', 'Delivered', 'Missed'], ...rows]},
    {lines: legend},
    {title: 'Next steps', items: skills.flatMap(({name, next}) => (next ? `${name}: ${next}` : []))}
  ]
}

export function runUsage(path: string, {json}: {json?: boolean}): void {
  const report = measureUsage(openPlace(path))
  if (json) printJson(report)
  else print(drawParts(describeUsage(report)))
}
