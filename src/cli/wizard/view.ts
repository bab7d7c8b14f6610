import {createPrompt, useEffect, useKeypress, useRef, useState} from '@inquirer/core'
import {clip, type Size} from './lines.js'
import {clearScreen, hideCursor, screenSize, show} from './screen.js'

/** A screen that single keys control. */
export interface View<Result> {
  lines(size: Size): string[]
  /** A result closes the view. */
  press(key: string, size: Size): Result | undefined
}

/** Where a key for moving about leads from a position; undefined for any other key. */
export function moved(key: string, from: number, page: number, last: number): number | undefined {
  const steps: Record<string, number> = {up: -1, k: -1, down: 1, j: 1, pageup: -page, pagedown: page}
  const to = key === 'home' ? 0 : key === 'end' ? last : from + (steps[key] ?? Number.NaN)
  return Number.isNaN(to) ? undefined : Math.max(0, Math.min(last, to))
}

export function showView<Result>(view: View<Result>): Promise<Result | undefined> {
  const prompt = createPrompt<() => Result, object>((_, done) => {
    const [, redraw] = useState({})
    const isDone = useRef(false)
    useKeypress(({name, ctrl}, readline) => {
      readline.clearLine(0)
      if (isDone.current || ctrl) return
      try {
        const result = view.press(name === 'return' ? 'enter' : name, screenSize())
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
    const size = screenSize()
    const lines = view.lines(size).map((line) => clip(line, size.width))
    return lines.join('\n') + hideCursor
  })
  return show(async (signal) => (await prompt({}, {signal, clearPromptOnDone: true}))())
}
