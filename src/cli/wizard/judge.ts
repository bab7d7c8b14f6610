import {drivers, listInstalledClients} from '../../assist/agent.js'
import {planByAnswer} from '../../commands/project.js'
import {consultOn, openInquiry} from '../assist/consult.js'
import {isAssisted, type AssistFlags} from '../assist/flags.js'
import {cleanLine, color} from '../terminal.js'
import {describeFound} from './files.js'
import {choose} from './questions.js'
import {clearScreen} from './screen.js'
import {describeRefusal, startSession, type Session} from './session.js'

async function askAgent({judged: {afterUpkeep, target}, options}: Session, flags: AssistFlags): Promise<Session> {
  const inquiry = openInquiry(flags)
  clearScreen()
  // No prompt reads keys meanwhile, so Ctrl-C must be a signal.
  process.stdin.setRawMode(false)
  const answer = await consultOn(inquiry, afterUpkeep, target, options)
  return {...startSession(afterUpkeep, target, options, planByAnswer(answer, inquiry.agent.label)), inquiry}
}

/** Gives the offline session, one that the user's agent has judged, or undefined when the user goes back. */
export async function pickJudge(offline: Session, flags: AssistFlags): Promise<Session | undefined> {
  if (isAssisted(flags)) return askAgent(offline, flags)
  const agents = listInstalledClients().map((id) => ({
    value: id,
    name: drivers[id].name,
    description: 'Judges and words best. It runs under your login.'
  }))
  if (agents.length === 0) return offline
  const choices = [
    ...agents,
    {value: 'offline' as const, name: 'skillshift, offline', description: 'Moves less, and sends nothing anywhere.'}
  ]
  const files = offline.judged.inputs.map(({path}) => path).join(', ')
  const above = [
    `${color.bold('skillshift')}  ${cleanLine(describeFound(offline.judged))}`,
    '',
    `An agent is sent the text of ${cleanLine(files)}, the list of your skills, and a summary of the tree and its history. Nothing is sent until you choose one.`
  ]
  let notice: string | undefined
  for (;;) {
    const assist = await choose<(typeof choices)[number]['value']>(
      {above, message: 'Who should judge what moves?', notice},
      choices
    )
    if (assist === undefined || assist === 'offline') return assist && offline
    try {
      return await askAgent(offline, {...flags, assist})
    } catch (error) {
      notice = describeRefusal(error)
    }
  }
}
