import {stripVTControlCharacters} from 'node:util'
import picocolors from 'picocolors'
import stringWidth from 'fast-string-width'

const {FORCE_COLOR, NO_COLOR, TERM} = process.env
const wantsColor = FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'

export const color = picocolors.createColors(wantsColor && !NO_COLOR)

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`)
}

export function printJson(value: unknown): void {
  // JSON leaves the C1 controls and the direction marks as they are, and a terminal would obey them.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  print(JSON.stringify(value, undefined, 2).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escape))
}

/** Makes every control character in users' text visible, but for tab and newline, so that no terminal obeys it. */
export function clean(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')
}

/** Makes users' text safe to show as a part of one line. */
export function cleanLine(text: string): string {
  return clean(text).replace(/[\t\n]/g, ' ')
}

export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`
}

export function figure(number: number): string {
  return String(Math.round(number)).replace(/\B(?=(?:\d{3})+$)/g, ',')
}

export function counted(number: number, noun: string): string {
  return `${figure(number)} ${noun}${number === 1 ? '' : 's'}`
}

export function drawBar(share: number, width: number): string {
  const filled = Math.min(width, Math.max(share > 0 ? 1 : 0, Math.round(share * width)))
  return '█'.repeat(filled) + '·'.repeat(width - filled)
}

export function drawShare(share: number): string {
  return `${drawBar(share, 10)} ${formatPercent(share).padStart(4)}`
}

export function nameFolder(folder: string): string {
  return folder === '.' ? '(top folder)' : folder
}

export function measureWidth(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text)
}

/** Cuts a line to a width. A line that has to be cut loses its colours. */
export function fit(text: string, width: number): string {
  if (text.length <= width * 8 && measureWidth(text) <= width) return text
  const characters = [...stripVTControlCharacters(text).slice(0, Math.max(0, width) * 2)].slice(
    0,
    Math.max(0, width - 1)
  )
  while (characters.length > 0 && measureWidth(characters.join('')) >= width) characters.pop()
  return `${characters.join('')}…`
}

export function pad(text: string, width: number, side: 'left' | 'right' = 'left'): string {
  const space = ' '.repeat(Math.max(0, width - measureWidth(text)))
  return side === 'left' ? text + space : space + text
}

/** Draws a bar on stderr, if that is a terminal. The last call wipes it. */
export function showProgress(done: number, total: number, noun: string = 'packages'): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${done < total ? `${drawBar(done / total, 30)} ${done}/${total} ${noun}` : ''}`)
}
