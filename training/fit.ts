import {toChance, type Features, type Model} from '../src/judge/model.js'

export interface Example {
  slots: Int32Array
  values: Float32Array
  /** From 0 to 1. */
  label: number
  weight: number
}

export interface Recipe {
  slots: number
  /** How hard weights are pulled towards 0. */
  decay: number
  /** How many times a positive example counts. Calibration takes that out again. */
  boost: number
}

const [epochs, rate] = [8, 0.2]

export function exampleOf(features: Features, {slots}: Recipe, label: number, weight: number = 1): Example {
  return {
    slots: Int32Array.from(features.values.keys(), (hash) => hash & (slots - 1)),
    values: Float32Array.from(features.values.values()),
    label,
    weight
  }
}

export function oddsOf({bias, weights, unit}: Model, {slots, values}: Example): number {
  let total = 0
  for (let at = 0; at < slots.length; at++) total += (weights[slots[at] as number] as number) * (values[at] as number)
  return bias + total * unit
}

function shuffled<T>(items: T[], seed: number): T[] {
  const order = [...items]
  for (let at = order.length - 1, state = seed; at > 0; at--) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    const other = Math.floor((state / 2 ** 32) * (at + 1))
    ;[order[at], order[other]] = [order[other] as T, order[at] as T]
  }
  return order
}

/** Logistic regression with an L2 penalty, by AdaGrad. */
export function fit(examples: Example[], {slots: size, decay, boost}: Recipe): Model {
  const [weights, squares, uses] = [new Float64Array(size), new Float64Array(size).fill(0.05), new Float64Array(size)]
  for (const {slots} of examples) for (const slot of slots) uses[slot] = (uses[slot] as number) + 1
  const model = {bias: 0, weights, unit: 1}
  let biasSquares = 0.05
  for (let epoch = 1; epoch <= epochs; epoch++) {
    for (const example of shuffled(examples, epoch)) {
      const {slots, values, label, weight} = example
      const error = (toChance(oddsOf(model, example)) - label) * weight * (label > 0.5 ? boost : 1)
      model.bias -= (rate * error) / Math.sqrt((biasSquares += error * error))
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] as number
        // Each use of a feature bears an equal part of its penalty.
        const slope = error * (values[at] as number) + (decay * (weights[slot] as number)) / (uses[slot] as number)
        squares[slot] = (squares[slot] as number) + slope * slope
        weights[slot] = (weights[slot] as number) - (2 * rate * slope) / Math.sqrt(squares[slot] as number)
      }
    }
  }
  return model
}

/** The slope and the shift that make log-odds match the labels, by Newton's method. */
export function calibration(seen: {odds: number; label: number; weight: number}[]): (model: Model) => Model {
  let [slope, shift] = [0, 0]
  for (let step = 0; step < 25; step++) {
    let [bySlope, byShift, slopes, both, shifts] = [0, 0, 1e-6, 0, 1e-6]
    for (const {odds, label, weight} of seen) {
      const chance = toChance(slope * odds + shift)
      const [error, bend] = [weight * (chance - label), weight * chance * (1 - chance)]
      ;[bySlope, byShift] = [bySlope + error * odds, byShift + error]
      ;[slopes, both, shifts] = [slopes + bend * odds * odds, both + bend * odds, shifts + bend]
    }
    const determinant = slopes * shifts - both * both
    slope -= (shifts * bySlope - both * byShift) / determinant
    shift -= (slopes * byShift - both * bySlope) / determinant
  }
  return ({bias, weights, unit}) => ({bias: slope * bias + shift, weights, unit: slope * unit})
}

/** Each weight as one byte. */
export function rounded({bias, weights, unit}: Model): Model & {weights: Int8Array} {
  const step = Array.from(weights).reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / 127
  const short = (number: number): number => Number(number.toPrecision(6))
  return {
    bias: short(bias),
    unit: short(unit * step),
    weights: Int8Array.from(weights, (weight) => Math.round(weight / step))
  }
}
