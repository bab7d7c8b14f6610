import {sum} from '../collections.js'
import {defaultAssumptions, type Assumptions} from '../config/assumptions.js'

/** The amounts are in dollars. */
export interface Amounts {
  request: number
  session: number
  month: number
}

export interface Cost {
  uncached: Amounts
  /** Each session writes the cache once and reads it from then on; `request` is the mean. */
  cached: Amounts
}

export function computeCost(tokens: number, assumptions: Assumptions): Cost {
  const {price, requests, sessions, people, days, cacheWrite, cacheRead} = assumptions
  const round = (dollars: number): number => Number(dollars.toPrecision(12))
  const computeAmounts = (fullPrices: number): Amounts => {
    const session = (tokens * fullPrices * price) / 1e6
    return {
      request: round(session / requests),
      session: round(session),
      month: round(session * sessions * people * days)
    }
  }
  return {uncached: computeAmounts(requests), cached: computeAmounts(cacheWrite + (requests - 1) * cacheRead)}
}

/** What opening skills takes back from a migration's saving. Sizes are in tokens. */
export interface Payoff {
  /** Each request saves this much while no skill is open. */
  saving: number
  skills: number
  /** The mean size of a skill. */
  skill: number
  /** The project's tokens in a request once one skill is open. */
  withSkill: number
  /** The round trip in which the model asks for the skill, the client's own overhead included. */
  extraRequest: number
  /** Whether a task of one request that opens a skill costs more than it did before. */
  outweighsOneRequest: boolean
  /** The requests after which a session that opened one skill at its start is ahead; null if it never is. */
  breakEvenRequests: number | null
  /** The most skills that a session of `requests` can open at its start and still be ahead. */
  mostSkills: number
  requests: number
}

/** It leaves out caching, which discounts the saving and the extra request alike. */
export function computePayoff(
  {before, after}: {before: number; after: number},
  skillTokens: number[],
  given: Partial<Assumptions> = {}
): Payoff {
  const {requests, overhead} = {...defaultAssumptions, ...given}
  const [saving, skills] = [before - after, skillTokens.length]
  const skill = skills > 0 ? Math.round(sum(skillTokens) / skills) : 0
  const extraRequest = skills > 0 ? overhead + after : 0
  // An open skill is in every later request, those that open further skills included.
  const countOpeningTokens = (count: number): number => count * (extraRequest + skill * (requests + (count - 1) / 2))
  let mostSkills = 0
  while (mostSkills < skills && countOpeningTokens(mostSkills + 1) < saving * requests) mostSkills++
  return {
    saving,
    skills,
    skill,
    withSkill: after + skill,
    extraRequest,
    outweighsOneRequest: extraRequest + skill > saving,
    breakEvenRequests: saving > skill ? Math.floor(extraRequest / (saving - skill)) + 1 : null,
    mostSkills,
    requests
  }
}
