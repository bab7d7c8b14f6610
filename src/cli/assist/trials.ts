import pLimit from 'p-limit'
import {clients, findClient} from '../../assist/agent.js'
import {mostAtOnce} from '../../assist/ask.js'
import type {ClientId} from '../../assist/client.js'
import {
  filesToTry,
  promptForRequests,
  proposeRequests,
  tryRequest,
  untestedSkills,
  type Trial
} from '../../assist/trial.js'
import type {RoutingRequest} from '../../config/schema.js'
import type {Place} from '../../runtimes/runtime.js'
import {clean, color, counted, fit, print, printJson, showProgress, table} from '../terminal.js'
import {inquiryFor, say, settingsOf, spentLine} from './consult.js'
import type {AssistFlags} from './flags.js'

/** Requests for the skills that the config has none for. */
export async function proposedRequests(
  place: Place,
  known: RoutingRequest[],
  flags: AssistFlags
): Promise<RoutingRequest[]> {
  const [inquiry, skills] = [inquiryFor(flags), untestedSkills(place, known)]
  if (skills.length === 0) return []
  say(
    `Sending the start of ${counted(skills.length, 'skill')} to ${inquiry.agent.name}, for requests to test them with.`
  )
  const requests = await proposeRequests(inquiry, promptForRequests(place, skills), skills)
  say(`${spentLine(inquiry)} To keep its requests, add them to "requests" in skillshift.config.json:`)
  say(requests.map((request) => JSON.stringify(request)).join(',\n'))
  return requests
}

function trialLines(trials: Trial[], name: string): string[] {
  const rows = trials.map(({request, skill, opened, passed}) => [
    passed ? color.green('ok') : color.red('wrong'),
    ...[fit(request.replace(/\s+/g, ' '), 60), skill ?? 'none', opened ?? 'none'].map(clean)
  ])
  const passed = trials.filter((trial) => trial.passed).length
  return [
    table([['', 'Request', 'Expected', 'Opened'].map(color.bold), ...rows]),
    '',
    `${name} chose as expected for ${passed} of ${counted(trials.length, 'request')}.`
  ]
}

export async function runTrials(
  place: Place,
  requests: RoutingRequest[],
  wanted: ClientId | true,
  flags: AssistFlags & {json?: boolean}
): Promise<void> {
  const id = findClient(wanted === true ? (flags.assist ?? true) : wanted, '--run')
  const [files, limit, {name}] = [filesToTry(id, place), pLimit(mostAtOnce), clients[id]]
  say(`Sending ${counted(requests.length, 'request')} to ${name}, in a copy of the instruction files and skills.`)
  let done = 0
  const tryOne = (request: RoutingRequest): Promise<Trial> =>
    tryRequest(id, settingsOf(flags), files, place.folder, request).finally(() =>
      showProgress(++done, requests.length, 'requests')
    )
  const trials = await Promise.all(requests.map((request) => limit(tryOne, request))).finally(limit.clearQueue)
  if (trials.some(({passed}) => !passed)) process.exitCode = 1
  if (flags.json) printJson({version: 1, client: id, requests: trials})
  else print(trialLines(trials, name).join('\n'))
}
