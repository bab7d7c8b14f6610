// Logistic regression over hashed features. training/ fits the weights.

export interface Model {
  bias: number
  /** By the hash of a feature's name, so the model holds nobody's words. The length is a power of two. */
  weights: ArrayLike<number>
  /** What a weight of 1 stands for. */
  unit: number
}

/** FNV-1a, which can go on from the hash of the text before. */
export function hashOn(text: string, hash: number = 0x811c9dc5): number {
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash
}

/** The result is small enough for V8 to keep as an integer. */
function finishHash(hash: number): number {
  return (hash ^ (hash >>> 16)) & (2 ** 30 - 1)
}

export function hashName(name: string): number {
  return finishHash(hashOn(name))
}

/** What a model sees of one thing. Names are kept only as hashes, since joining them took a tenth of a batch. */
export class Features {
  readonly values = new Map<number, number>()

  constructor(named: Record<string, number> = {}) {
    for (const [name, value] of Object.entries(named)) this.set(name, value)
  }

  set(name: string, value: number): void {
    this.values.set(hashName(name), value)
  }

  /** Adds `prefix:name` for each name, so that together they have the given length, however many they are. */
  addBag(prefix: string, names: string[], length: number = 1): void {
    const start = hashOn(':', hashOn(prefix))
    const distinct = new Set<number>()
    for (const name of names) distinct.add(finishHash(hashOn(name, start)))
    const value = length / Math.sqrt(distinct.size)
    for (const hash of distinct) this.values.set(hash, value)
  }
}

export function logOdds({bias, weights, unit}: Model, {values}: Features): number {
  let total = 0
  values.forEach((value, hash) => (total += value * (weights[hash & (weights.length - 1)] as number)))
  return bias + total * unit
}

export function toChance(odds: number): number {
  return 1 / (1 + Math.exp(-odds))
}
