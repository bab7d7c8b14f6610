import {drivers, findClient} from '../../assist/agent.js'
import {writeComparisonConfig, writeRoutingConfig} from '../../evals/promptfoo.js'
import {askAboutTopic, proposeRequests, readRequests, recallCommits, type TestRequest} from '../../evals/requests.js'
import {holdsExpected, prepareSide, runTrial, type Side} from '../../evals/trial.js'
import {findRuntime} from '../../layout/clients.js'
import {Refusal} from '../../refusal.js'
import {findBot} from '../../runtimes/bot.js'
import {claudeCode} from '../../runtimes/claude.js'
import type {Place, Runtime} from '../../runtimes/runtime.js'
import {readCommitSnapshot} from '../../workspace/revision.js'
import {describeSpending, openInquiry, readAskSettings, say} from '../assist/consult.js'
import {isAssisted, refuseIdleFlags} from '../assist/flags.js'
import {drawParts} from '../parts.js'
import {counted, fit, print, printJson} from '../terminal.js'
import type {EvalsFlags} from './commands.js'
import {runAll, runComparison} from './comparison.js'
import {openPlace} from './place.js'

const defaultProvider = 'anthropic:messages:claude-sonnet-4-6'

/** A skill that has no requests gets them from an agent or, failing that, from the history or, for a bot, its name. */
async function gatherRequests(client: Runtime, place: Place, flags: EvalsFlags): Promise<TestRequest[]> {
  const skills = client.listSkills(place)
  const known = readRequests(place, skills)
  const untested = skills.filter(({name, listed}) => listed && !known.some(({skill}) => skill === name))
  if (!isAssisted(flags) || untested.length === 0)
    return [...known, ...(client.id === 'api' ? untested.map(askAboutTopic) : recallCommits(place, untested))]
  const inquiry = openInquiry(flags)
  say(
    `Sending the start of ${counted(untested.length, 'skill')} to ${inquiry.agent.name}, for requests to test them with.`
  )
  const proposed = await proposeRequests(inquiry, place, untested)
  say(`${describeSpending(inquiry)} To keep its requests, add them to "requests" in skillshift.config.json:`)
  say(proposed.map((request) => JSON.stringify(request)).join(',\n'))
  return [...known, ...proposed]
}

/** Sends each request once, with the present instructions. */
async function runOnce(side: Side, asked: TestRequest[], flags: EvalsFlags): Promise<void> {
  const {name} = drivers[side.id]
  say(`Sending ${counted(asked.length, 'request')} to ${name}, in a copy of the instruction files and skills.`)
  const requests = await runAll(asked, async (one) => {
    const trial = await runTrial(side, readAskSettings(flags), one, !one.expect)
    const arrived = [...trial.delivered, ...trial.opened]
    const opened = arrived.find((skill) => skill === one.skill) ?? arrived[0] ?? null
    return {...one, opened, passed: opened === one.skill && holdsExpected(trial, one.expect ?? '')}
  })
  const passed = requests.filter((one) => one.passed).length
  if (passed < requests.length) process.exitCode = 1
  if (flags.json) return printJson({version: 1, client: side.id, requests})
  const rows = requests.map(({request, skill, opened, passed}) => [
    passed ? 'ok' : opened === skill ? 'wrong reply' : 'wrong',
    fit(request, 60),
    skill ?? 'none',
    opened ?? 'none'
  ])
  const verdict = `${name} chose as expected for ${passed} of ${counted(requests.length, 'request')}.`
  print(drawParts([{table: [['', 'Request', 'Expected', 'Opened'], ...rows]}, {lines: [verdict]}]))
}

export async function runEvals(path: string, flags: EvalsFlags): Promise<void> {
  const {project, ...place} = openPlace(path)
  const {run, base, provider = [defaultProvider]} = flags
  const bot = findBot(place.snapshot, project.target)
  if (!isAssisted(flags) && !run) refuseIdleFlags(flags)
  if ((flags.repeat || flags.fresh) && !(run && base))
    throw new Refusal(flags.repeat ? '--repeat' : '--fresh', 'it is about a comparison', 'Add --run and --base.')
  if (bot && run)
    throw new Refusal(path, "a coding client cannot send a bot's prompt", 'Leave out --run, and use promptfoo.')
  const before = base === undefined ? undefined : {snapshot: readCommitSnapshot(project, base), folder: place.folder}
  const side = run && prepareSide(findClient(run === true ? (flags.assist ?? true) : run, '--run'), place)
  if (side && side.skills.length === 0)
    throw new Refusal(
      path,
      `${drivers[side.id].name} finds no skills here`,
      `Run \`skillshift migrate --agents ${side.id}\` first.`
    )
  const client = bot ?? (side ? findRuntime(side.id) : claudeCode)
  const requests = await gatherRequests(client, place, flags)
  if (requests.length === 0) {
    const fix = `Have --assist propose some, or put {"version": 1, "requests": [{"request": "Cut a release"}]} in a skill's evals/requests.json.`
    throw new Refusal(path, 'there are no requests to test, and no recent commit fires a trigger', fix)
  }
  if (side && before) await runComparison([prepareSide(side.id, before), side], requests, readAskSettings(flags), flags)
  else if (side) await runOnce(side, requests, flags)
  else if (before) printJson(writeComparisonConfig(client, [before, place], requests, provider))
  else printJson(writeRoutingConfig(client, place, requests, provider))
}
