// What the wizard asks before it writes, since `migrate --yes` does these only when it is told to.
import {hookScriptPath} from '../../logic/hook/script.js'
import {formatTidying} from '../migrate/report.js'
import {clean, formatPercent} from '../terminal.js'
import {choose, type Question} from './questions.js'
import {revisePlan, type Session} from './session.js'

/** Gives the session with the option on or as it was, or undefined when the user goes back. */
async function offerOption(
  session: Session,
  option: 'tidy' | 'deliver',
  question: Question,
  isDefault: boolean
): Promise<Session | undefined> {
  if (session.options[option] !== undefined) return session
  const choices = [isDefault, !isDefault].map((value) => ({value, name: value ? 'Yes' : 'No'}))
  const isAccepted = await choose(question, choices)
  if (isAccepted === undefined) return undefined
  return isAccepted ? revisePlan(session, {options: {...session.plan.options, [option]: true}}) : session
}

/** Gives the session with what the user has accepted, or undefined when they go back. */
export async function makeOffers(start: Session): Promise<Session | undefined> {
  const {tidy, replay, skills} = start.migration.report
  const tidyings = tidy.filter(({obstacle}) => !obstacle).map((one) => clean(formatTidying(one)))
  const tidying = {
    above: ['The agent proposes to tidy these, in its own words:', '', ...tidyings],
    message: 'Apply the tidying too?'
  }
  const session = tidyings.length > 0 ? await offerOption(start, 'tidy', tidying, false) : start
  const canDeliver = start.judged.layout.kind === 'project' && skills.some(({destination}) => destination === 'skill')
  if (!session || !canDeliver) return session
  const need = replay ? ` ${formatPercent(replay.share)} of recent commits would need one.` : ''
  const above = [
    `A model does not always open a skill that it needs.${need}`,
    `A hook can put the text before it whenever a trigger fires. It is one script, ${hookScriptPath}, and an entry in each client's settings.`
  ]
  return offerOption(session, 'deliver', {above, message: 'Install the hook that delivers skills?'}, true)
}
