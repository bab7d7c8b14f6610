// Asking the user's agent from the command line: what is said before, meanwhile and afterwards.
import {findClient, makeClientAgent, makeCommandAgent, type AskSettings} from '../../assist/agent.js'
import {
  getAnswer,
  listUnanswered,
  markJudged,
  prepareQuestion,
  startInquiry,
  type Inquiry,
  type Question
} from '../../assist/ask.js'
import type {Consulted} from '../../batch/job.js'
import {sum} from '../../collections.js'
import {resolveOptions} from '../../commands/options.js'
import {readPackage} from '../../commands/read.js'
import {nameSome} from '../../note.js'
import type {Answer} from '../../plan/answer.js'
import type {Options} from '../../plan/plan.js'
import {describeError} from '../../refusal.js'
import {countTokens} from '../../tokens/count.js'
import {takeSnapshot} from '../../workspace/disk.js'
import type {Project} from '../../workspace/project.js'
import type {Snapshot} from '../../workspace/snapshot.js'
import {clean, counted, figure, showProgress} from '../terminal.js'
import type {AssistFlags} from './flags.js'

/** It writes to stderr, so that stdout stays one document. */
export function say(text: string): void {
  process.stderr.write(`${clean(text)}\n`)
}

export function readAskSettings({model, assistTimeout = 600}: AssistFlags): AskSettings {
  return {model, seconds: assistTimeout}
}

export function openInquiry(flags: AssistFlags): Inquiry {
  const {assist = true, assistCommand, fresh = false} = flags
  const settings = readAskSettings(flags)
  return startInquiry(
    assistCommand === undefined
      ? makeClientAgent(findClient(assist, '--assist'), settings)
      : makeCommandAgent(assistCommand, settings),
    fresh
  )
}

export function describeSpending({agent, isKept, spent}: Inquiry): string {
  const {requests, reused, inputTokens, outputTokens, dollars} = spent
  const tokens = inputTokens > 0 ? `, ${figure(inputTokens)} tokens in and ${figure(outputTokens)} out` : ''
  const cost = dollars ? `, $${dollars.toFixed(dollars < 0.1 ? 3 : 2)} at API prices` : ''
  return [
    requests > 0 && `Asked ${agent.name}: ${counted(requests, 'request')}${tokens}${cost}.`,
    reused > 0 && `Reused ${counted(reused, 'earlier answer')} of ${agent.name}; --fresh asks again.`,
    !isKept && 'The cache folder cannot be written, so the next run will ask again and may differ.'
  ]
    .filter(Boolean)
    .join(' ')
}

function readQuestion(snapshot: Snapshot, target: string, given: Options): Question {
  return prepareQuestion(readPackage(snapshot, target, resolveOptions(snapshot, target, given)))
}

function announce(inquiry: Inquiry, questions: Question[]): number {
  const sent = questions
    .map((question) => ({question, briefs: listUnanswered(inquiry, question)}))
    .filter(({briefs}) => briefs.length > 0)
  const files = sent.flatMap(({question}) => question.files)
  const briefs = sent.flatMap((one) => one.briefs)
  const size = `${counted(briefs.length, 'request')}, about ${figure(sum(briefs.map(({text}) => countTokens(text))))} tokens`
  if (briefs.length > 0)
    say(
      `Sending the text of ${nameSome(files, 3)}, the list of existing skills and a summary of the tree and its history to ${inquiry.agent.name} (${size}).`
    )
  return briefs.length
}

/** Asks about each package, and waits for all. A package's promise is rejected if there is no answer about it. */
async function consult(
  inquiry: Inquiry,
  snapshot: Snapshot,
  targets: string[],
  given: Options
): Promise<Promise<Answer>[]> {
  const questions = targets.map(async (target) => readQuestion(snapshot, target, given))
  const readable = (await Promise.allSettled(questions)).flatMap((result) => ('value' in result ? result.value : []))
  const total = announce(inquiry, readable)
  let done = 0
  showProgress(done, total, 'answers')
  const countAnswer = (): void => showProgress(++done, total, 'answers')
  const answers = questions.map(async (question) => getAnswer(inquiry, await question, countAnswer))
  await Promise.allSettled(answers)
  showProgress(total, total, 'answers')
  if (describeSpending(inquiry)) say(describeSpending(inquiry))
  return answers
}

export async function consultOn(inquiry: Inquiry, snapshot: Snapshot, target: string, given: Options): Promise<Answer> {
  return (await consult(inquiry, snapshot, [target], given))[0] as Promise<Answer>
}

/** In a batch, a package without an answer fails alone. */
export async function consultOnAll(
  inquiry: Inquiry,
  snapshot: Snapshot,
  folders: string[],
  given: Options
): Promise<Map<string, Consulted>> {
  const results = (await Promise.allSettled(await consult(inquiry, snapshot, folders, given))).map((result) =>
    'value' in result ? {answer: result.value, judge: inquiry.agent.label} : {error: describeError(result.reason)}
  )
  return new Map(folders.map((folder, at) => [folder, results[at] as Consulted]))
}

/** Call this once these packages have been written. */
export function markAllJudged(inquiry: Inquiry, project: Project, targets: string[], given: Options): void {
  const snapshot = takeSnapshot(project)
  for (const target of targets) markJudged(inquiry, readQuestion(snapshot, target, given))
}
