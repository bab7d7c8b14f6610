export interface Line {
  text: string
  start: number
  /** Inside a code fence, its two ends included. A guess: only the parser knows how lists nest. */
  fenced: boolean
}

export function splitLines(text: string): Line[] {
  let fence = ''
  let next = 0
  return text.split('\n').map((line) => {
    const start = next
    next += line.length + 1
    const [, indent = '', marks = '', rest = ''] = /^([ \t]*(?:[-*+] +|\d+[.)] +)?)(`{3,}|~{3,})(.*)/s.exec(line) ?? []
    const fenced = fence !== ''
    if (fenced && marks.startsWith(fence) && !indent.trim() && !rest.trim()) fence = ''
    else if (!fenced && marks && !(marks.startsWith('`') && rest.includes('`'))) fence = marks
    return {text: line, start, fenced: fenced || fence !== ''}
  })
}

/** Whether the source of a code node opens a fence and never closes it. */
export function isUnclosedFence(source: string): boolean {
  const fence = /^ {0,3}(`{3,}|~{3,})/.exec(source)?.[1]
  if (!fence) return false
  const lines = source.trimEnd().split('\n')
  const last = /^ {0,3}(`+|~+)$/.exec(lines.at(-1) ?? '')?.[1]
  return lines.length < 2 || !last?.startsWith(fence)
}

/** Whether the source of an HTML block opens a comment or the like that blank lines do not end, and never ends it. */
export function isUnclosedHtml(source: string): boolean {
  const ends: [RegExp, RegExp][] = [
    [/^ *<(?:pre|script|style|textarea)(?:[\s>]|$)/i, /<\/(?:pre|script|style|textarea)>/i],
    [/^ *<!--/, /-->/],
    [/^ *<\?/, /\?>/],
    [/^ *<!\[CDATA\[/, /]]>/],
    [/^ *<![a-z]/i, />/]
  ]
  return ends.find(([start]) => start.test(source))?.[1].test(source) === false
}

/** A fence that lacks its end runs to the end of the next one, over a section's heading and that fence's start. */
export function swallowsSections(source: string): boolean {
  const [, fence, info = ''] = /^(`{3,}|~{3,})(.*)/.exec(source) ?? []
  const heading = source.search(/\n\n#{2,3} \S/)
  if (fence === undefined || heading < 0 || /^\s*(?:md|markdown)/i.test(info)) return false
  // A long fence without a language is how Markdown with fences of its own is quoted.
  const next = /^\s*(?:te?xt|$)/.test(info) ? fence : fence.slice(0, 3)
  return new RegExp(`\\n *${next}+[a-z]`).test(source.slice(heading))
}
