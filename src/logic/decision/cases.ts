import type {Decision, Gap, Branch} from './model.js'
import {matches} from './regions.js'
import {combinations, piecesOf, type Values} from './samples.js'

export interface Case {
  values: Values
  /** Absent where the script must refuse to answer. */
  rule?: Branch
}

/** The cases on both sides of each place where the answer changes. */
export function boundaryCases({inputs, rules}: Decision): Case[] {
  const regions = rules.map(({when}) => when)
  const axes = inputs.map((input) => piecesOf(input, regions).flatMap(({samples}) => samples))
  const valuesAt = (at: number[]): Values => new Map(inputs.map(({name}, i) => [name, axes[i]?.[at[i] ?? 0] ?? 0]))
  const winnerAt = (at: number[]): Branch | Gap | undefined => {
    const values = valuesAt(at)
    return rules.find(({when}) => matches(when, values))
  }

  const kept = new Map<string, number[]>()
  const crossings = new Set<string>()
  for (const at of combinations(axes.map((samples) => samples.map((_, index) => index)))) {
    const here = winnerAt(at)
    for (const [axis, index] of at.entries()) {
      if (index === 0) continue
      const before = at.with(axis, index - 1)
      const there = winnerAt(before)
      const crossing = [axis, index, here && rules.indexOf(here), there && rules.indexOf(there)].join()
      if (here === there || crossings.has(crossing)) continue
      crossings.add(crossing)
      kept.set(before.join(), before).set(at.join(), at)
    }
    if (kept.size === 0) kept.set(at.join(), at)
  }
  return [...kept.values()].map((at) => {
    const winner = winnerAt(at)
    return {values: valuesAt(at), rule: winner && 'outcome' in winner ? winner : undefined}
  })
}
