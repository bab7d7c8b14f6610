import inquirer from 'inquirer'
import {color, fit} from '../terminal.js'
import {atMost, clip, inline, keyHelp, noticeLines, wrap} from './lines.js'
import {screenSize, show} from './screen.js'

export interface Question {
  /** Cleaned text to show above it. */
  above: string[]
  message: string
  notice?: string
}

export interface Choice<T> {
  value: T
  name: string
  description?: string
}

const theme = {prefix: color.cyan('?'), style: {message: color.bold, highlight: color.cyan, description: color.dim}}

/** Prints what fits above a prompt, and returns the number of lines that are left. */
function introduce({above, notice}: Question, needed: number): number {
  const {width, height} = screenSize()
  const warning = notice ? [...atMost(noticeLines(notice, width), 5, width), ''] : []
  const text = above.flatMap((line) => wrap(line, width))
  const lines = [...atMost(text, height - needed - warning.length - 1, width), '', ...warning]
  process.stdout.write(`${lines.join('\n')}\n`)
  return height - lines.length
}

/** Undefined when the user goes back. */
export function choose<T>(question: Question, choices: Choice<T>[], start?: T): Promise<T | undefined> {
  const {width} = screenSize()
  // The question, a gap, the description and the keys.
  const frame = 4
  const help = keyHelp([
    ['↑↓', 'move'],
    ['enter', 'choose'],
    ['esc', 'back']
  ])
  return show(async (signal) => {
    const room = introduce(question, frame + Math.min(choices.length, 6))
    const {answer} = await inquirer.createPromptModule({signal, clearPromptOnDone: true})<{answer: number}>({
      type: 'select',
      name: 'answer',
      message: fit(inline(question.message), width - 2),
      choices: choices.map(({name, description}, at) => ({
        value: at,
        name: clip(name, width - 2),
        description: description && fit(inline(description), width)
      })),
      default: choices.findIndex(({value}) => value === start),
      pageSize: Math.max(1, room - frame),
      loop: false,
      theme: {...theme, style: {...theme.style, keysHelpTip: () => help}}
    })
    return choices[answer]?.value
  })
}

/** One line of text, checked at each key. Undefined when the user goes back. */
export function enter(
  question: Question,
  start: string,
  problemOf: (text: string) => string | undefined
): Promise<string | undefined> {
  const {width} = screenSize()
  const help = keyHelp([
    ['enter', 'accept'],
    ['ctrl-u', 'clear'],
    ['esc', 'back']
  ])
  const draw = (text: string): string => {
    const problem = problemOf(text.trim())
    const status = problem ? color.yellow(`✗ ${fit(inline(problem), width - 2)}`) : color.green('✓ valid')
    // Inquirer breaks lines at spaces but places the cursor as if it broke them at the edge.
    return `\n${help}\n\n${status}\n${`> ${inline(text)}`.replaceAll(' ', '\u00a0')}`
  }
  return show(async (signal) => {
    introduce(question, 8)
    const asking = inquirer.createPromptModule({signal, clearPromptOnDone: true})<{answer: string}>({
      type: 'input',
      name: 'answer',
      message: question.message,
      transformer: draw,
      validate: (text: string) => problemOf(text.trim()) === undefined || 'Correct it, or go back with esc.',
      default: inline(start),
      prefill: 'editable',
      // The default is the text being edited, so it is no hint once that has been cleared.
      theme: {...theme, style: {...theme.style, error: color.dim, defaultAnswer: () => ''}}
    })
    return (await asking).answer.trim()
  })
}
