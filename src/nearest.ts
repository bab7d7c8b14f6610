const longestKey = 64

function distance(from: string, to: string): number {
  let row = Array.from({length: to.length + 1}, (_, at) => at)
  for (let i = 1; i <= from.length; i++) {
    const next = [i]
    for (let j = 1; j <= to.length; j++) {
      const swap = (row[j - 1] as number) + (from[i - 1] === to[j - 1] ? 0 : 1)
      next.push(Math.min(swap, (row[j] as number) + 1, (next[j - 1] as number) + 1))
    }
    row = next
  }
  return row[to.length] as number
}

/** The known word that a mistyped one most resembles. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, longestKey).toLowerCase()
  const gap = (other: string): number => distance(typed, other.toLowerCase()) / Math.max(typed.length, other.length)
  return known.toSorted((a, b) => gap(a) - gap(b))[0]
}

/** The known word of which this one is a slip of the fingers, if any. */
export function mistyped(word: string, known: readonly string[]): string | undefined {
  const best = nearest(word, known)
  return best !== undefined && distance(word.slice(0, longestKey), best) <= 2 ? best : undefined
}
