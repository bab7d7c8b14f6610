import readline from 'node:readline/promises'
import pLimit from 'p-limit'
import {drivers, type AskSettings} from '../../assist/agent.js'
import {mostAtOnce} from '../../assist/ask.js'
import {sum} from '../../collections.js'
import {judgeComparison, tallyTrials, type Compared, type Tally, type Verdict} from '../../evals/comparison.js'
import type {TestRequest} from '../../evals/requests.js'
import {planRun, type PlannedRun, type Side, type Trial} from '../../evals/trial.js'
import {Refusal} from '../../refusal.js'
import {say} from '../assist/consult.js'
import {writeMarkdown} from '../parts.js'
import {counted, figure, fit, print, printJson, showProgress} from '../terminal.js'
import type {EvalsFlags} from './commands.js'

const measures = {
  expected: 'The reply held what is expected',
  reached: "The skill's text reached the model",
  nearMisses: 'A near miss loaded no skill'
}
const changes: Record<Verdict['change'], string> = {
  none: 'No difference',
  unclear: 'Too small to tell from chance',
  better: 'Better',
  worse: 'Worse'
}

async function confirmRuns(announcement: string, {yes}: EvalsFlags): Promise<boolean> {
  if (!yes && !process.stdin.isTTY) throw new Refusal('--run', `this would be ${announcement}`, 'Add --yes to go on.')
  say(`This is ${announcement}. Ctrl-C stops it, and the same command goes on from there.`)
  if (yes) return true
  const terminal = readline.createInterface({input: process.stdin, output: process.stderr})
  const answer = await terminal.question('Go on? (y/N) ').catch(() => 'no')
  terminal.close()
  return /^y/i.test(answer.trim())
}

function describeComparison(lead: string, requests: Compared[], repeat: number): string {
  const totals = Object.entries(judgeComparison(requests, repeat))
    .filter(([, {runs}]) => runs > 0)
    .map(([key, {runs, before, after, change}]) => [
      measures[key as keyof typeof measures],
      ...[before, after].map((count) => `${count} of ${runs}`),
      changes[change]
    ])
  const tokens = (['before', 'after'] as const).map((side) =>
    figure(sum(requests.map((it) => it[side].tokens)) / requests.length)
  )
  const describeReach = ({isInRoot, reached, byHook}: Tally): string =>
    isInRoot ? 'in the root' : `${reached}${byHook > 0 ? ` (${byHook} by hook)` : ''}`
  const rows = requests.map(({request, skill, expect, before, after}) => [
    fit(request, 80),
    skill ?? 'none',
    `${describeReach(before)} → ${describeReach(after)}`,
    expect ? `${before.expected} → ${after.expected}` : '',
    `${figure(before.tokens)} → ${figure(after.tokens)}`
  ])
  return writeMarkdown([
    {
      title: 'Does the agent still do the same?',
      lines: [lead],
      table: [['', 'Before', 'After', ''], ...totals, ['Tokens in a run', ...tokens, '']]
    },
    {
      lines: [`For each request, the runs out of ${repeat}, before → after:`],
      table: [['Request', 'Skill', 'Loaded as meant', 'Reply as expected', 'Tokens'], ...rows]
    }
  ])
}

/** Runs a few at a time, and starts no more once one has failed. */
export function runAll<T, R>(items: T[], run: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(mostAtOnce)
  let done = 0
  showProgress(done, items.length, 'runs')
  const runOne = (item: T): Promise<R> => run(item).finally(() => showProgress(++done, items.length, 'runs'))
  return Promise.all(items.map((item) => limit(runOne, item))).finally(limit.clearQueue)
}

export async function runComparison(
  [before, after]: [Side, Side],
  asked: TestRequest[],
  settings: AskSettings,
  flags: EvalsFlags
): Promise<void> {
  const {base, repeat = 3, fresh} = flags
  const {id} = after
  const planRuns = (request: TestRequest, side: Side, at: number): PlannedRun[] =>
    Array.from({length: repeat}, (_, round) => planRun(side, settings, request, `${at} ${round}`))
  const planned = asked.map((request) => ({
    request,
    before: planRuns(request, before, 0),
    after: planRuns(request, after, 1)
  }))
  const runs = planned.flatMap((one) => [...one.before, ...one.after])
  const due = runs.filter(({kept}) => fresh || !kept)
  const name = `${drivers[id].name}${settings.model ? ` (${settings.model})` : ''}`
  const lead = `${name} got ${counted(asked.length, 'request')} ${counted(repeat, 'time')} each, with the instructions of ${base} and with the present ones.`
  if (due.length < runs.length)
    say(`Reusing ${counted(runs.length - due.length, 'earlier run')}; --fresh runs all again.`)
  if (due.length > 0 && !(await confirmRuns(`${counted(due.length, 'run')} of ${name}, on your account`, flags))) return
  await runAll(due, async (one) => (one.kept = await one.run()))

  const listTrials = (own: PlannedRun[]): Trial[] => own.flatMap(({kept}) => kept ?? [])
  const requests = planned.map(({request, ...own}): Compared => ({
    ...request,
    before: tallyTrials(before, request, listTrials(own.before)),
    after: tallyTrials(after, request, listTrials(own.after))
  }))
  const verdicts = judgeComparison(requests, repeat)
  if (verdicts.expected.change === 'worse' || verdicts.reached.change === 'worse') process.exitCode = 1
  if (flags.json) printJson({version: 1, client: id, base, repeat, ...verdicts, requests})
  else print(describeComparison(lead, requests, repeat))
}
