import {color, figure, fit} from '../terminal.js'
import {filled, inline, keyHelp, rule, wrap} from './lines.js'
import {moved, showView} from './view.js'

const frame = 4
const help = keyHelp([
  ['↑↓', 'scroll'],
  ['space', 'next page'],
  ['b', 'previous page'],
  ['home end', 'jump'],
  ['esc', 'back']
])

/** Shows cleaned text of any length. */
export async function page(title: string, text: string[]): Promise<void> {
  const wrapped = new Map<number, string[]>()
  const linesAt = (width: number): string[] => {
    const lines = wrapped.get(width) ?? text.flatMap((part) => part.split('\n')).flatMap((line) => wrap(line, width))
    wrapped.set(width, lines)
    return lines
  }
  let top = 0
  await showView({
    lines({width, height}) {
      const lines = linesAt(width)
      const shown = lines.slice(top, top + height - frame)
      return [
        color.bold(fit(inline(title), width)),
        rule('', width),
        ...filled(shown, height - frame),
        rule(`lines ${figure(top + 1)}-${figure(top + shown.length)} of ${figure(lines.length)}`, width),
        help
      ]
    },
    press(key, {width, height}) {
      const room = height - frame
      const name = {space: 'pagedown', b: 'pageup'}[key] ?? key
      top = moved(name, top, room, Math.max(0, linesAt(width).length - room)) ?? top
      return ['q', 'left', 'enter'].includes(key) || undefined
    }
  })
}
