import {stripVTControlCharacters} from 'node:util'
import {clean, color, fit, pad, measureWidth} from '../terminal.js'

export interface Size {
  width: number
  height: number
}

const graphemes = new Intl.Segmenter()
// eslint-disable-next-line no-control-regex
const colorCode = /(\x1b\[[\d;]*m)/

/** Users' text as part of one line. */
export function inline(text: string): string {
  return clean(text).replace(/[\t\n]/g, ' ')
}

export function cell(text: string, width: number): string {
  return pad(fit(inline(text), width), width)
}

function piecesOf(word: string, width: number): string[] {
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

/** Breaks one cleaned line at spaces. Each part opens and closes its own colours, as it may be shown alone. */
export function wrap(line: string, width: number): string[] {
  const indent = ' '.repeat(Math.min(stripVTControlCharacters(line).search(/[^ ]|$/), Math.floor(width / 2)))
  const lines: string[] = []
  let [current, used, colors] = ['', 0, '']
  for (const [at, part] of line.replaceAll('\t', '    ').split(colorCode).entries()) {
    if (at % 2 === 1) {
      current += part
      colors += part
      continue
    }
    for (const piece of part.split(/( +)/).flatMap((word) => piecesOf(word, width - indent.length))) {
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

/** One line that may have colours, cut to a width. */
export function clip(line: string, width: number): string {
  return measureWidth(line) <= width ? line : fit(stripVTControlCharacters(line), width)
}

/** At most this many lines, the last showing that there were more. */
export function atMost(lines: string[], count: number, width: number): string[] {
  if (lines.length <= count) return lines
  return [...lines.slice(0, Math.max(0, count - 1)), clip(`${lines[count - 1]?.trimEnd() ?? ''}…`, width)]
}

export function filled(lines: string[], count: number): string[] {
  return Array.from({length: count}, (_, at) => lines[at] ?? '')
}

/** A horizontal rule with a remark at its right end. */
export function rule(remark: string, width: number): string {
  const label = remark ? ` ${remark} ──` : ''
  return color.dim('─'.repeat(Math.max(0, width - measureWidth(label))) + label)
}

export function keyHelp(keys: [key: string, action: string][]): string {
  return keys.map(([key, action]) => `${color.bold(key)} ${color.dim(action)}`).join('  ')
}

/** Why something was not done. The mark sets it apart where there is no colour. */
export function noticeLines(notice: string | undefined, width: number): string[] {
  return notice ? wrap(color.yellow(`! ${inline(notice)}`), width) : []
}
