import {sum} from '../collections.js'
import type {TestRequest} from './requests.js'
import {holdsExpected, type Side, type Trial} from './trial.js'

/** The runs of one request on one side. */
export interface Tally {
  /** The skill's text reached the model. For a near miss, no skill's did. */
  reached: number
  /** Of those, the runs in which the hook brought it. */
  byHook: number
  /** The side has no such skill, so its text is taken to be in the root. */
  isInRoot: boolean
  /** The reply held what is expected, if the request says what that is. */
  expected?: number
  /** The mean of a run. */
  tokens: number
}

export interface Compared extends TestRequest {
  before: Tally
  after: Tally
}

export interface Verdict {
  runs: number
  before: number
  after: number
  /** How often chance alone gives a difference at least this large. */
  chance: number
  change: 'none' | 'unclear' | 'better' | 'worse'
}

export function tallyTrials({skills}: Side, {skill, expect}: TestRequest, trials: Trial[]): Tally {
  const count = (holds: (trial: Trial) => boolean): number => trials.filter(holds).length
  const isInRoot = skill !== null && !skills.some(({name}) => name === skill)
  const listArrived = ({opened, delivered}: Trial): string[] =>
    [...opened, ...delivered].filter((name) => skills.some((other) => other.name === name))
  return {
    reached: count((trial) =>
      skill === null ? listArrived(trial).length === 0 : isInRoot || listArrived(trial).includes(skill)
    ),
    byHook: count(({delivered}) => delivered.some((name) => name === skill)),
    isInRoot,
    expected: expect ? count((trial) => holdsExpected(trial, expect)) : undefined,
    tokens: Math.round(sum(trials.map(({tokens}) => tokens)) / trials.length)
  }
}

function countCombinations(all: number, some: number): number {
  return some < 0 || some > all ? 0 : some === 0 ? 1 : (countCombinations(all - 1, some - 1) * all) / some
}

/**
 * An exact two-sided test over pairs of successes out of `repeat`. Runs of one request are alike, so each request's
 * successes are dealt between its own two sides, in every possible way.
 */
export function judgeChange(pairs: [before: number, after: number][], repeat: number): Verdict {
  let odds = new Map([[0, 1]])
  for (const [before, after] of pairs) {
    const [all, next] = [before + after, new Map<number, number>()]
    for (let own = 0; own <= all; own++) {
      const share =
        (countCombinations(repeat, own) * countCombinations(repeat, all - own)) / countCombinations(2 * repeat, all)
      for (const [gap, odd] of odds) next.set(gap + 2 * own - all, (next.get(gap + 2 * own - all) ?? 0) + odd * share)
    }
    odds = next
  }
  const [before, after] = [sum(pairs.map(([count]) => count)), sum(pairs.map(([, count]) => count))]
  const chance = Number(
    sum([...odds].map(([gap, odd]) => (Math.abs(gap) >= Math.abs(after - before) ? odd : 0))).toFixed(4)
  )
  const change = before === after ? 'none' : chance > 0.05 ? 'unclear' : after > before ? 'better' : 'worse'
  return {runs: pairs.length * repeat, before, after, chance, change}
}

export function judgeComparison(
  requests: Compared[],
  repeat: number
): Record<'reached' | 'expected' | 'nearMisses', Verdict> {
  const judge = (key: 'reached' | 'expected', counts: (request: Compared) => unknown): Verdict =>
    judgeChange(
      requests.filter(counts).map(({before, after}) => [before[key] ?? 0, after[key] ?? 0]),
      repeat
    )
  return {
    expected: judge('expected', ({expect}) => expect),
    reached: judge('reached', ({skill}) => skill !== null),
    nearMisses: judge('reached', ({skill}) => skill === null)
  }
}
