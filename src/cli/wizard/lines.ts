// Fits text to the lines of a screen.
import {stripVTControlCharacters} from 'node:util'
import {cleanLine, color, fit, measureWidth, pad} from '../terminal.js'

const graphemes = new Intl.Segmenter()
// eslint-disable-next-line no-control-regex
const colorCode = /(\x1b\[[\d;]*m)/

export function drawCell(text: string, width: number): string {
  return pad(fit(cleanLine(text), width), width)
}

function splitWord(word: string, width: number): string[] {
  if (measureWidth(word) <= width) return [word]
  // Segmenting is quadratic in Node 20, so a huge word is cut by code point.
  const characters = word.length > 2000 ? [...word] : [...graphemes.segment(word)].map(({segment}) => segment)
  const pieces = ['']
  let used = 0
  for (const character of characters) {
    used += measureWidth(character)
    if (used > width) {
      pieces.push('')
      used = measureWidth(character)
    }
    pieces[pieces.length - 1] += character
  }
  return pieces
}

/**
 * Breaks one cleaned line at spaces. Each part opens and closes its own colours, as it may be shown alone.
 * wrap-ansi takes milliseconds for each long line, which is too slow for a diff.
 */
function wrapLine(line: string, width: number): string[] {
  const indent = ' '.repeat(Math.min(stripVTControlCharacters(line).search(/[^ ]|$/), Math.floor(width / 2)))
  const lines: string[] = []
  let [current, used, colors] = ['', 0, '']
  for (const [at, part] of line.replaceAll('\t', '    ').split(colorCode).entries()) {
    if (at % 2 === 1) {
      current += part
      colors += part
      continue
    }
    for (const piece of part.split(/( +)/).flatMap((word) => splitWord(word, width - indent.length))) {
      if (used + measureWidth(piece) > width) {
        if (!piece.trim()) continue
        lines.push(current.trimEnd() + (colors && '\x1b[0m'))
        current = indent + colors
        used = indent.length
      }
      current += piece
      used += measureWidth(piece)
    }
  }
  return [...lines, current]
}

export function wrap(texts: string[], width: number): string[] {
  return texts.flatMap((text) => text.split('\n')).flatMap((line) => wrapLine(line, width))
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
