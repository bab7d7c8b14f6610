export function sum(numbers: Iterable<number>): number {
  let total = 0
  for (const number of numbers) total += number
  return total
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)]
}

/** Keeps the first item with each key. */
export function uniqueBy<T>(items: T[], getKey: (item: T) => string): T[] {
  const seen = new Set<string>()
  return items.filter((item) => !seen.has(getKey(item)) && seen.add(getKey(item)))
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

/** The entries with these keys that have a value, so that the result can be laid over defaults. */
export function pickDefined<T extends object, Key extends keyof T>(
  values: T,
  keys: readonly Key[]
): Partial<Pick<T, Key>> {
  return Object.fromEntries(keys.flatMap((key) => (values[key] === undefined ? [] : [[key, values[key]]]))) as Partial<
    Pick<T, Key>
  >
}
