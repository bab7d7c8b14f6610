import {NotUnderstood, type Gap, type Input, type Obstacle, type Range, type Region, type Branch} from './model.js'
import {describe, matches} from './regions.js'
import {combinations, piecesOf, type Stretch} from './samples.js'

const mostCombinations = 4000
const mostReported = 5

/** Finds the cases that no rule covers, and slivers such as $50.01-$50.99 that a default catches by accident. */
export function findGaps(inputs: Input[], rules: Branch[]): {gaps: Gap[]; problems: Obstacle[]} {
  const regions = rules.map(({when}) => when)
  const compared = inputs.filter(({name}) => regions.some((region) => region.has(name)))
  const axis = compared.find(({type}) => type !== 'choice')
  const others = compared.filter((input) => input !== axis)
  const line = rules[0]?.line ?? 1
  if (compared.reduce((count, input) => count * piecesOf(input, regions).length, 1) > mostCombinations) {
    throw new NotUnderstood(line, 'it has too many combinations to check')
  }
  const gaps: Gap[] = []
  const problems: Obstacle[] = []
  if (!axis) return {gaps, problems}

  const along = piecesOf(axis, regions)
  for (const fixed of combinations(others.map((input) => piecesOf(input, regions).map((piece) => ({input, piece}))))) {
    const values = new Map(fixed.map(({input, piece}) => [input.name, piece.samples[0] ?? 0]))
    const winners = along.map(({samples}) => {
      values.set(axis.name, samples[0] ?? 0)
      return rules.find(({when}) => matches(when, values))
    })
    for (let start = 0, end = 0; start < along.length; start = ++end) {
      while (end + 1 < along.length && winners[end + 1] === winners[start]) end++
      const range = join(along[start], along[end])
      const [before, winner, after] = [winners[start - 1], winners[start], winners[end + 1]]
      const when: Region = new Map([
        [axis.name, range],
        ...fixed.map(({input, piece}) => [input.name, piece.limit] as const)
      ])
      const isSliver =
        before &&
        after &&
        range.max > range.min &&
        range.max - range.min <= 1 &&
        !range.includesMin &&
        !range.includesMax
      const isNone = axis.type === 'integer' && start === 0 && range.max <= 1 && !range.includesMax
      const isUnlisted = [...values.values()].includes('other')
      if (winner ? !isSliver || winner.when.has(axis.name) : isNone || isUnlisted) continue
      if (winner) gaps.push({when, reason: `The rules skip the values where ${describe(when)}`})
      const message = `no rule covers the case where ${describe(when)}; the script gives no answer there`
      problems.push({line: (after ?? before)?.line ?? line, message})
    }
  }
  return {gaps, problems: problems.slice(0, mostReported)}
}

function join(first: Stretch | undefined, last: Stretch | undefined): Range {
  const {max, includesMax} = last?.limit as Range
  return {...(first?.limit as Range), max, includesMax}
}
