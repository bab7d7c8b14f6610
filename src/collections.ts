export function sum(numbers: Iterable<number>): number {
  let total = 0
  for (const number of numbers) total += number
  return total
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)]
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** Remembers a pure function's result for as long as its argument lives. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>()
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key))
    return results.get(key) as V
  }
}

let era = 0

/** Lets `remember` drop what has not been asked for since the last call. Each package starts with one. */
export function ageMemories(): void {
  era++
}

/** Remembers a pure function's results by text. */
export function remember<V>(compute: (text: string) => V): (text: string) => V {
  let [recent, older] = [new Map<string, V>(), new Map<string, V>()]
  let since = era
  return (text) => {
    if (since !== era) [older, recent, since] = [recent, new Map(), era]
    const known = recent.get(text)
    if (known !== undefined) return known
    const result = older.get(text) ?? compute(text)
    recent.set(text, result)
    return result
  }
}
