import pty from '@lydell/node-pty'
import xterm from '@xterm/headless'
import {onTestFinished} from 'vitest'
import {bin} from '../support/project.js'

export const keys = {
  up: '\x1b[A',
  down: '\x1b[B',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  enter: '\r',
  esc: '\x1b',
  clear: '\x15',
  ctrlC: '\x03',
  ctrlD: '\x04',
  ctrlZ: '\x1a'
}

// The shell outlives the CLI, to report its exit code and the modes that it left the terminal in.
const script = `trap : INT; before=$(stty -g); "$@"; code=$?
[ "$before" = "$(stty -g)" ] && modes=restored || modes=changed; echo "[exit $code, modes $modes]"; read line`

/** Runs the built CLI in a pseudo-terminal whose screen can be read. */
export function openTerminal(project, {args = [], env = {}, cols = 80, rows = 24} = {}) {
  const terminal = new xterm.Terminal({cols, rows, allowProposedApi: true})
  const child = pty.spawn('sh', ['-c', script, 'sh', process.execPath, bin, ...args], {
    cols,
    rows,
    cwd: project.root,
    env: {...project.env, TERM: 'xterm-256color', LANG: 'C.UTF-8', ...env}
  })
  onTestFinished(() => child.kill())
  let output = ''
  let onChange = () => {}
  child.onData((data) => {
    output += data
    terminal.write(data, () => onChange())
  })
  const lines = () => {
    const buffer = terminal.buffer.active
    return Array.from({length: terminal.rows}, (_, at) => buffer.getLine(buffer.baseY + at))
  }
  const screen = () =>
    lines()
      .map((line) => line.translateToString(true).replaceAll('\u00a0', ' ').trimEnd())
      .join('\n')
  const shows = (wanted) => (typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen()))
  const see = (...wanted) =>
    new Promise<string>((resolve, reject) => {
      const limit = setTimeout(() => reject(new Error(`Never saw ${wanted.join(' and ')} in:\n${screen()}`)), 30_000)
      onChange = () => {
        if (!wanted.every(shows)) return
        clearTimeout(limit)
        resolve(screen())
      }
      onChange()
    })
  return {
    screen,
    see,
    /** Every byte that the CLI has sent. */
    output: () => output,
    cursor: () => ({x: terminal.buffer.active.cursorX, y: terminal.buffer.active.cursorY}),
    /** The column of the first cell with this character, in each line that has one. */
    columnsOf: (character) =>
      lines()
        .map((line) => Array.from({length: terminal.cols}, (_, x) => line.getCell(x).getChars()).indexOf(character))
        .filter((x) => x >= 0),
    /** Types, and waits until the screen shows all that is wanted. */
    press(text, ...wanted) {
      child.write(text)
      return see(...wanted)
    },
    resize(columns, height) {
      terminal.resize(columns, height)
      child.resize(columns, height)
    },
    async ended() {
      const [, code, modes] = /\[exit (\d+), modes (\w+)]/.exec(await see(/\[exit \d+, modes \w+]/))
      const hasCursor = output.lastIndexOf('\x1b[?25h') >= output.lastIndexOf('\x1b[?25l')
      return {
        code: Number(code),
        isRestored: modes === 'restored' && hasCursor && terminal.buffer.active.type === 'normal'
      }
    }
  }
}
