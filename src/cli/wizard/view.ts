// The screens that single keys control.
import {createPrompt, useEffect, useKeypress, useRef, useState} from '@inquirer/core'
import {Cache} from '../../cache.js'
import {cleanLine, color, figure, fit} from '../terminal.js'
import {drawKeys, wrap} from './lines.js'
import {clearScreen, hideCursor, measureScreen, showPrompt, type Size} from './screen.js'

interface View<Result> {
  draw(size: Size): string[]
  /** A result closes the view. */
  press(key: string, size: Size): Result | undefined
}

/** Gives the position to which a key leads. A key that is not for moving about leaves it where it is. */
export function moveCursor(key: string, from: number, page: number, last: number): number {
  const steps: Record<string, number> = {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -page,
    pagedown: page,
    home: -from,
    end: last
  }
  return Math.max(0, Math.min(last, from + (steps[key] ?? 0)))
}

export const fillLines = (lines: string[], count: number): string[] =>
  Array.from({length: count}, (_, at) => lines[at] ?? '')

export function drawDivider(remark: string, width: number): string {
  return color.dim((remark && ` ${remark} ──`).padStart(width, '─'))
}

export function showView<Result>(view: View<Result>): Promise<Result | undefined> {
  const prompt = createPrompt<() => Result, object>((_, done) => {
    const [, redraw] = useState({})
    const isDone = useRef(false)
    useKeypress(({name, ctrl}, readline) => {
      readline.clearLine(0)
      if (isDone.current || ctrl) return
      try {
        const result = view.press(name === 'return' ? 'enter' : name, measureScreen())
        if (result === undefined) return redraw({})
        done(() => result)
      } catch (error) {
        // Thrown from a key's listener, it would end the process with a stack trace.
        done(() => {
          throw error
        })
      }
      isDone.current = true
    })
    useEffect(() => {
      const onResize = (): void => {
        clearScreen()
        redraw({})
      }
      process.stdout.on('resize', onResize)
      return () => process.stdout.off('resize', onResize)
    }, [])
    const size = measureScreen()
    const lines = view.draw(size).map((line) => fit(line, size.width))
    return lines.join('\n') + hideCursor
  })
  return showPrompt(async (signal) => (await prompt({}, {signal, clearPromptOnDone: true}))())
}

/** Shows cleaned text of any length. */
export async function showPager(title: string, text: string[]): Promise<undefined> {
  const keys = drawKeys({'↑↓': 'scroll', space: 'next page', b: 'previous page', 'home end': 'jump', esc: 'back'})
  const cache = new Cache()
  const wrapText = (width: number): string[] => wrap(text, width)
  // The title, the keys and two dividers take a line each.
  const frame = 4
  let top = 0
  await showView({
    draw({width, height}) {
      const lines = cache.get(wrapText, width)
      const shown = lines.slice(top, top + height - frame)
      const position = `lines ${figure(top + 1)}-${figure(top + shown.length)} of ${figure(lines.length)}`
      const body = [drawDivider('', width), ...fillLines(shown, height - frame), drawDivider(position, width)]
      return [color.bold(cleanLine(title)), ...body, keys]
    },
    press(key, {width, height}) {
      const room = height - frame
      top = moveCursor(
        {space: 'pagedown', b: 'pageup'}[key] ?? key,
        top,
        room,
        cache.get(wrapText, width).length - room
      )
      return ['q', 'left', 'enter'].includes(key) || undefined
    }
  })
}
