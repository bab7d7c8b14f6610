// Logistic regression over hashed features. training/ fits the weights.

/** What a model sees of one thing: the value of each feature, by its name. */
export type Features = Map<string, number>

export interface Model {
  bias: number
  /** By the hash of a feature's name, so the model holds nobody's words. The length is a power of two. */
  weights: ArrayLike<number>
  /** What a weight of 1 stands for. */
  unit: number
}

/** FNV-1a. */
export function hashToSlot(name: string, slots: number): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193)
  return (hash ^ (hash >>> 16)) & (slots - 1)
}

export function getWeight({weights, unit}: Model, name: string): number {
  return (weights[hashToSlot(name, weights.length)] as number) * unit
}

export function logOdds(model: Model, features: Features): number {
  let total = model.bias
  for (const [name, value] of features) total += value * getWeight(model, name)
  return total
}

export function toChance(odds: number): number {
  return 1 / (1 + Math.exp(-odds))
}

/** Adds a set of names as features that together have the given length, however many they are. */
export function addBag(features: Features, prefix: string, names: Iterable<string>, length: number = 1): void {
  const distinct = new Set(names)
  const value = length / Math.sqrt(distinct.size)
  for (const name of distinct) features.set(`${prefix}:${name}`, value)
}
