// Fits text to the lines of a screen.
import {wrapAnsi} from 'fast-wrap-ansi'
import {cleanLine, color, fit, pad} from '../terminal.js'

export function drawCell(text: string, width: number): string {
  return pad(fit(cleanLine(text), width), width)
}

/** Breaks cleaned text at spaces. Each line opens and closes its own colours, as it may be shown alone. */
export function wrap(texts: string[], width: number): string[] {
  const lines = texts.flatMap((text) => text.replaceAll('\t', '    ').split('\n'))
  // Trimming would take away a line's indent, so only the space at a break goes.
  return lines.flatMap((line) => wrapAnsi(line, width, {hard: true, trim: false}).split(/\n ?/))
}

/** Wraps text into at most this many lines. The last one shows if there were more. */
export function wrapWithin(texts: string[], count: number, width: number): string[] {
  const lines = wrap(texts, width)
  if (lines.length <= count) return lines
  return [...lines.slice(0, Math.max(0, count - 1)), fit(`${lines[count - 1]?.trimEnd() ?? ''}…`, width)]
}

export function drawKeys(actionsByKey: Record<string, string>): string {
  return Object.entries(actionsByKey)
    .map(([key, action]) => `${color.bold(key)} ${color.dim(action)}`)
    .join('  ')
}

/** A notice says why something was not done. Its mark sets it apart where there is no colour. */
export function drawNotice(notice: string): string {
  return color.yellow(`! ${cleanLine(notice)}`)
}
