// Takes over the terminal, and gives it back.
import {constants} from 'node:os'
import {emitKeypressEvents, type Interface, type Key} from 'node:readline'

const {stdin, stdout} = process
const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
export const hideCursor = '\x1b[?25l'

export interface Size {
  width: number
  height: number
}

/** The user pressed Ctrl-C, or ended the input. */
export class Interruption extends Error {}

/** The last column stays empty, since terminals differ on when a full line wraps. */
export function measureScreen(): Size {
  return {width: Math.max(20, (stdout.columns || 80) - 1), height: Math.max(12, stdout.rows || 24)}
}

export function clearScreen(): void {
  stdout.write('\x1b[H\x1b[2J')
}

/** Works on the alternate screen, and gives the terminal back as it was however that ends. */
export async function onFullScreen<T>(work: () => Promise<T>): Promise<T> {
  const restore = (): void => {
    stdout.write('\x1b[?1049l\x1b[?25h')
    stdin.setRawMode(false)
  }
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal])
  // By default readline waits half a second to tell Esc from the start of a sequence.
  emitKeypressEvents(stdin, {escapeCodeTimeout: 60} as unknown as Interface)
  // At Ctrl-Z readline would suspend the process and leave the shell on this screen, with no cursor.
  const goOn = (): void => void stdin.setRawMode(true)
  process.once('exit', restore).on('SIGTSTP', goOn)
  for (const signal of signals) process.on(signal, exit)
  stdout.write('\x1b[?1049h')
  try {
    return await work()
  } finally {
    for (const signal of signals) process.off(signal, exit)
    process.off('exit', restore).off('SIGTSTP', goOn)
    restore()
  }
}

/** Runs one prompt on an empty screen. Esc gives undefined. */
export async function showPrompt<T>(prompt: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
  const controller = new AbortController()
  const onKey = (_: string, {name}: Key): void => void (name === 'escape' && controller.abort('back'))
  // Ctrl-D closes readline without settling the prompt, which leaves the process with nothing to wait for.
  const onIdle = (): void => controller.abort('end')
  stdin.on('keypress', onKey).setRawMode(true)
  process.once('beforeExit', onIdle)
  clearScreen()
  try {
    return await prompt(controller.signal)
  } catch (error) {
    if (controller.signal.reason === 'back') return undefined
    throw controller.signal.aborted || (error as Error).name === 'ExitPromptError' ? new Interruption() : error
  } finally {
    process.off('beforeExit', onIdle)
    // Keys that are typed before the next prompt wait for it, and are not echoed.
    stdin.off('keypress', onKey).setRawMode(true)
  }
}
