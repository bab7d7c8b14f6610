import {distance} from 'fastest-levenshtein'

const longestKey = 64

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
