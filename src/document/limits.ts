/** Lists and quotes within each other. The parser is quadratic in their depth. */
const mostNesting = 64
/** A run takes some kilobytes of memory for each line and each cell. */
const [mostLines, mostCells] = [100_000, 100_000]

const marker = String.raw`(?:[-*+]|\d{1,9}[.)])`
const tooDeep = new RegExp(
  String.raw`^(?:[ \t]*(?:>|${marker}[ \t](?![-*\s]*$))){${mostNesting + 1}}|^[ \t]{${mostNesting * 4},}${marker} `,
  'm'
)

function sizeLimitPassed(lines: string[]): string | undefined {
  if (lines.filter((line) => line.trim()).length > mostLines) return 'it has more than 100,000 lines of text'
  let cells = 0
  const at = lines.findIndex(
    (line) => (cells = line.includes('|') ? cells + line.split('|').length - 1 : 0) > mostCells
  )
  return at < 0 ? undefined : `the table at line ${at + 1} has more than 100,000 cells`
}

/** Why a text is past what skillshift parses, or undefined. */
export function limitPassed(text: string): string | undefined {
  const at = text.search(tooDeep)
  if (at >= 0) return `line ${text.slice(0, at).split('\n').length} nests lists or quotes more than ${mostNesting} deep`
  return text.length > mostCells ? sizeLimitPassed(text.split('\n')) : undefined
}
