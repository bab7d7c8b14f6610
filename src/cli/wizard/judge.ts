import {drivers, listInstalledClients} from '../../assist/agent.js'
import {planByAnswer} from '../../commands/project.js'
import {consultOn, openInquiry} from '../assist/consult.js'
import {isAssisted, type AssistFlags} from '../assist/flags.js'
import {color} from '../terminal.js'
import {foundLine} from './files.js'
import {inline} from './lines.js'
import {noticeOf} from './list.js'
import {choose} from './questions.js'
import {clearScreen} from './screen.js'
import {startSession, type Session} from './session.js'

async function assisted({judged: {afterUpkeep, target}, options}: Session, flags: AssistFlags): Promise<Session> {
  const inquiry = openInquiry(flags)
  clearScreen()
  // No prompt reads keys meanwhile, so Ctrl-C must be a signal.
  process.stdin.setRawMode(false)
  const answer = await consultOn(inquiry, afterUpkeep, target, options)
  return {...startSession(afterUpkeep, target, options, planByAnswer(answer, inquiry.agent.label)), inquiry}
}

/** The offline session, or one that the user's agent has judged. Undefined when the user goes back. */
export async function pickJudge(offline: Session, flags: AssistFlags): Promise<Session | undefined> {
  if (isAssisted(flags)) return assisted(offline, flags)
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
    `${color.bold('skillshift')}  ${inline(foundLine(offline.judged))}`,
    '',
    `An agent is sent the text of ${inline(files)}, the list of your skills, and a summary of the tree and its history. Nothing is sent until you choose one.`
  ]
  let notice: string | undefined
  for (;;) {
    const assist = await choose<(typeof choices)[number]['value']>(
      {above, message: 'Who should judge what moves?', notice},
      choices
    )
    if (assist === undefined || assist === 'offline') return assist && offline
    try {
      return await assisted(offline, {...flags, assist})
    } catch (error) {
      notice = noticeOf(error)
    }
  }
}
