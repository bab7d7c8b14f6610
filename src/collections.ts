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

const mostRememberedCharacters = 400_000

/** Remembers a pure function's results for the texts that it saw last. */
export function remember<V>(compute: (text: string) => V): (text: string) => V {
  let [recent, older] = [new Map<string, V>(), new Map<string, V>()]
  let size = 0
  return (text) => {
    if (recent.has(text)) return recent.get(text) as V
    const result = older.has(text) ? (older.get(text) as V) : compute(text)
    // The limit grows with what is being read, so that one large file is not forgotten halfway through.
    if (size > mostRememberedCharacters + 8 * text.length) [older, recent, size] = [recent, new Map(), 0]
    size += text.length
    recent.set(text, result)
    return result
  }
}
