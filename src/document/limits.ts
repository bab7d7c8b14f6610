/** Lists and quotes within each other. The parser is quadratic in their depth. */
export const mostNesting = 64

/** Why a text is past what skillshift parses, or undefined. */
export function limitPassed(text: string): string | undefined {
  const nested = new RegExp(
    `^(?:[ \\t]*(?:>|(?:[-*+]|\\d{1,9}[.)])[ \\t](?![-*\\s]*$))){${mostNesting + 1}}|^[ \\t]{${mostNesting * 4},}(?:[-*+]|\\d{1,9}[.)]) `,
    'm'
  )
  const at = text.search(nested)
  if (at < 0) return undefined
  return `line ${text.slice(0, at).split('\n').length} nests lists or quotes more than ${mostNesting} deep`
}
