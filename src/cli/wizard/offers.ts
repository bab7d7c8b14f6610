// What the wizard asks before it writes, since `migrate --yes` does these only when it is told to.
import {hookScriptPath} from '../../logic/hook/script.js'
import type {Options} from '../../plan/plan.js'
import {percent, tidyLines} from '../migrate/text.js'
import {clean} from '../terminal.js'
import {choose} from './questions.js'
import {revise, type Session} from './session.js'

interface Offer {
  option: keyof Pick<Options, 'tidy' | 'deliver'>
  above: string[]
  message: string
  isDefault: boolean
}

function listOffers({judged, options, migration: {report}}: Session): Offer[] {
  const tidy = report.tidy.filter(({obstacle}) => !obstacle)
  const need = report.replay ? ` ${percent(report.replay.share)} of recent commits would need one.` : ''
  const canDeliver = judged.layout.kind === 'project' && report.skills.some(({destination}) => destination === 'skill')
  const offers: (Offer | false)[] = [
    tidy.length > 0 && {
      option: 'tidy',
      above: ['The agent proposes to tidy these, in its own words:', '', ...tidyLines(tidy).map(clean)],
      message: 'Apply the tidying too?',
      isDefault: false
    },
    canDeliver && {
      option: 'deliver',
      above: [
        `A model does not always open a skill that it needs.${need}`,
        `A hook can put the text before it whenever a trigger fires. It is one script, ${hookScriptPath}, and an entry in each client's settings.`
      ],
      message: 'Install the hook that delivers skills?',
      isDefault: true
    }
  ]
  return offers.filter((offer): offer is Offer => offer && options[offer.option] === undefined)
}

/** The session with what the user has accepted, or undefined when they go back. */
export async function makeOffers(start: Session): Promise<Session | undefined> {
  let session = start
  for (const {option, above, message, isDefault} of listOffers(start)) {
    const choices = [isDefault, !isDefault].map((value) => ({value, name: value ? 'Yes' : 'No'}))
    const isAccepted = await choose({above, message}, choices)
    if (isAccepted === undefined) return undefined
    if (isAccepted) session = revise(session, {options: {...session.plan.options, [option]: true}})
  }
  return session
}
