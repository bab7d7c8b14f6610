import {unique} from '../../collections.js'
import type {Input, NumberInput, Range, Region} from './model.js'
import {everything, has, point} from './regions.js'

export type Values = Map<string, number | string>

/** A stretch of one input's values that no rule divides, with the values at its ends. */
export interface Stretch {
  limit: Range | string[]
  samples: (number | string)[]
}

export function piecesOf(input: Input, regions: Region[]): Stretch[] {
  if (input.type === 'choice') return input.values.map((value) => ({limit: [value], samples: [value]}))
  const bounds = unique(regions.flatMap((region) => boundsOf(region.get(input.name)))).sort((a, b) => a - b)
  // An odd number of cents shows how a percentage is rounded.
  if (bounds.length === 0) return [{limit: everything, samples: [input.type === 'amount' ? 24.99 : 3]}]
  const step = stepOf(input, bounds)
  const edges = [-Infinity, ...bounds, Infinity]
  return edges.slice(1).flatMap((max, index) => {
    const min = edges[index] ?? -Infinity
    const between = {...everything, min, max}
    return [
      {limit: between, samples: [min + step, max - step]},
      {limit: point(max), samples: [max]}
    ].flatMap(({limit, samples}) => {
      const rounded = unique(samples.filter(Number.isFinite).map((value) => Number(value.toFixed(6))))
      const valid = rounded.filter((value) => has(limit, value) && (input.signed || value >= 0))
      return valid.length > 0 ? [{limit, samples: valid}] : []
    })
  })
}

/** Every way to take one from each list. */
export function combinations<T>(lists: T[][]): T[][] {
  return lists.reduce<T[][]>((sofar, list) => sofar.flatMap((some) => list.map((one) => [...some, one])), [[]])
}

function boundsOf(limit: Range | string[] | undefined): number[] {
  return !limit || Array.isArray(limit) ? [] : [limit.min, limit.max].filter(Number.isFinite)
}

function stepOf(input: NumberInput, bounds: number[]): number {
  if (input.type !== 'number') return input.type === 'amount' ? 0.01 : 1
  const places = Math.max(...bounds.map((bound) => String(bound).split('.')[1]?.length ?? 0))
  return 10 ** -(places + 1)
}
