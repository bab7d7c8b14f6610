import pLimit, {type LimitFunction} from 'p-limit'
import {unique} from '../collections.js'
import type {Package} from '../layout/sources.js'
import {findJson, readAnswer} from '../plan/answer-schema.js'
import {checkAnswer, type Answer} from '../plan/answer.js'
import {listOwnSources} from '../plan/judged.js'
import {hasSections, numberLines} from '../plan/numbering.js'
import {hashText} from '../plan/plan.js'
import {listRefusals, Refusal, refuseAll} from '../refusal.js'
import {keepAnswer, keptAnswer} from '../workspace/kept-answers.js'
import type {Agent} from './agent.js'
import {makeBriefs, type Brief} from './brief.js'
import type {Usage} from './client.js'
import {answerShape, writeCorrection} from './question.js'

/** At most so many requests are under way at one time. */
export const mostAtOnce = 3

/** What a run's questions took. `reused` counts the answers that were kept from an earlier run. */
export interface Spent extends Usage {
  requests: number
  reused: number
}

/** One run's dealings with an agent. */
export interface Inquiry {
  agent: Agent
  /** Ignore the answers that were kept. */
  fresh: boolean
  spent: Spent
  /** It turns false once an answer could not be kept. */
  isKept: boolean
  limit: LimitFunction
}

/** What is to be asked about one package. */
export interface Question {
  files: string[]
  briefs: Brief[]
  read: Package
}

export function startInquiry(agent: Agent, fresh: boolean): Inquiry {
  return {
    agent,
    fresh,
    isKept: true,
    spent: {requests: 0, reused: 0, inputTokens: 0, outputTokens: 0},
    limit: pLimit(mostAtOnce)
  }
}

export function prepareQuestion(read: Package): Question {
  const sources = listOwnSources(read).filter(hasSections)
  return {files: unique(sources.map(({name}) => name)), briefs: makeBriefs(read, true), read}
}

const makeCacheKey = ({agent}: Inquiry, {text}: Brief): string => hashText(`${agent.key}\0${text}`)

/** A reply is untrusted. If `read` refuses it, it is asked for once more with all its faults named. */
export async function askTwice<T>(
  {agent, spent}: Inquiry,
  prompt: string,
  shape: object,
  read: (json: string, isLastTry: boolean) => T
): Promise<T> {
  let faults: string[] = []
  for (const isLastTry of [false, true]) {
    const {text, usage} = await agent.ask(isLastTry ? prompt + writeCorrection(faults.join('\n')) : prompt, shape)
    spent.requests++
    spent.inputTokens += usage?.inputTokens ?? 0
    spent.outputTokens += usage?.outputTokens ?? 0
    if (usage?.dollars) spent.dollars = (spent.dollars ?? 0) + usage.dollars
    const result = catchRefusal(() => read(findJson(text), isLastTry))
    if (!(result instanceof Refusal)) return result
    faults = listRefusals(result).map(({subject, reason}) => `${subject}: ${reason}`)
  }
  const reason = `it twice gave an answer that cannot be used (${faults.slice(0, 10).join('; ')})`
  throw new Refusal(agent.name, reason, 'Nothing was written. Try a more capable model.')
}

function catchRefusal<T>(work: () => T): T | Refusal {
  try {
    return work()
  } catch (error) {
    if (error instanceof Refusal) return error
    throw error
  }
}

function readCheckedAnswer(json: string, question: Question, {first, last}: Brief): Answer {
  const answer = readAnswer(json, 'answer')
  checkAnswer(answer, question.read, 'answer')
  const isOutside = ([from, to]: [number, number]): boolean => to < first || from > last
  const outside = question.briefs.length > 1 ? answer.skills.filter(({lines}) => lines.some(isOutside)) : []
  refuseAll(
    outside.map(({name}) => new Refusal(`answer: "${name}"`, `this part has only lines ${first} to ${last}`, ''))
  )
  return answer
}

/** A wrong decision costs only its script, since the text that it came from moves all the same. */
function readWithoutWrongDecisions(json: string, question: Question, brief: Brief): Answer {
  const answer = catchRefusal(() => readCheckedAnswer(json, question, brief))
  if (!(answer instanceof Refusal)) return answer
  const [{subject, reason} = answer] = listRefusals(answer)
  const [, skillAt, decisionAt] = /^answer: skills\[(\d+)\]\.decisions\[(\d+)\]/.exec(subject) ?? []
  if (!skillAt) throw answer
  const given = JSON.parse(json) as Answer
  const skill = given.skills[Number(skillAt)]
  skill?.decisions?.splice(Number(decisionAt), 1)
  const rest = readWithoutWrongDecisions(JSON.stringify(given), question, brief)
  const message = `A script for "${skill?.name}" is left out, since the agent's rules for it failed a check: ${reason}. The skill has the text.`
  return {...rest, leftOut: [message, ...(rest.leftOut ?? [])]}
}

function findKeptAnswer(inquiry: Inquiry, question: Question, brief: Brief): Answer | undefined {
  const json = inquiry.fresh ? undefined : keptAnswer(makeCacheKey(inquiry, brief))
  const answer = json === undefined ? undefined : catchRefusal(() => readWithoutWrongDecisions(json, question, brief))
  return answer instanceof Refusal ? undefined : answer
}

/** Lists the briefs that would be sent, since no answer to them is kept. */
export function listUnanswered(inquiry: Inquiry, question: Question): Brief[] {
  return question.briefs.filter((brief) => !findKeptAnswer(inquiry, question, brief))
}

/** Gets the agent's answer about one package. `onAnswer` is called for each brief that was sent. */
export async function getAnswer(inquiry: Inquiry, question: Question, onAnswer: () => void): Promise<Answer> {
  const ask = async (brief: Brief): Promise<Answer> => {
    const kept = findKeptAnswer(inquiry, question, brief)
    if (kept) inquiry.spent.reused++
    const readAndKeep = (json: string, isLastTry: boolean): Answer => {
      const answer = (isLastTry ? readWithoutWrongDecisions : readCheckedAnswer)(json, question, brief)
      // The reply itself is kept, so that a later run reports what was left out of it too.
      if (!keepAnswer(makeCacheKey(inquiry, brief), json)) inquiry.isKept = false
      return answer
    }
    return kept ?? askTwice(inquiry, brief.text, answerShape, readAndKeep).finally(onAnswer)
  }
  const asked = question.briefs.map((brief) => inquiry.limit(ask, brief))
  // Each piece is waited for, so that none is still running when an error is reported.
  await Promise.allSettled(asked)
  const answers = await Promise.all(asked).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error
    throw new Refusal(`${question.files[0]}: ${error.subject}`, error.reason, error.fix)
  })
  return {
    version: 1,
    hash: numberLines(question.read).hash,
    skills: answers.flatMap(({skills}) => skills),
    rules: answers.flatMap(({rules}) => rules),
    tidy: answers.flatMap(({tidy = []}) => tidy),
    notes: answers.flatMap(({notes = []}) => notes),
    loose: answers.flatMap(({loose = []}) => loose),
    leftOut: answers.flatMap(({leftOut = []}) => leftOut)
  }
}

/** What a migration leaves is what the agent chose to leave, so a second run need not ask about it. */
export function markJudged(inquiry: Inquiry, {briefs}: Question): void {
  for (const brief of briefs)
    keepAnswer(makeCacheKey(inquiry, brief), JSON.stringify({version: 1, skills: [], rules: []}))
}
