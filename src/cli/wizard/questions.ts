// The screens that ask one thing: a choice, or a line of text.
import inquirer from 'inquirer'
import {cleanLine, color, fit} from '../terminal.js'
import {drawKeys, drawNotice, wrapWithin} from './lines.js'
import {measureScreen, showPrompt} from './screen.js'

export interface Question {
  /** This text is shown above the question, and must be clean already. */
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
function printIntroduction({above, notice}: Question, needed: number): number {
  const {width, height} = measureScreen()
  const warning = notice ? [...wrapWithin([drawNotice(notice)], 5, width), ''] : []
  const lines = [...wrapWithin(above, height - needed - warning.length - 1, width), '', ...warning]
  process.stdout.write(`${lines.join('\n')}\n`)
  return height - lines.length
}

/** Gives the value of the choice, or undefined when the user goes back. */
export function choose<T>(question: Question, choices: Choice<T>[], start?: T): Promise<T | undefined> {
  const {width} = measureScreen()
  // The question, a gap and the keys take a line each, and the description up to three.
  const frame = 6
  const help = drawKeys({'↑↓': 'move', enter: 'choose', esc: 'back'})
  return showPrompt(async (signal) => {
    const room = printIntroduction(question, frame + Math.min(choices.length, 6))
    const {answer} = await inquirer.createPromptModule({signal, clearPromptOnDone: true})<{answer: number}>({
      type: 'select',
      name: 'answer',
      message: fit(cleanLine(question.message), width - 2),
      choices: choices.map(({name, description}, at) => ({
        value: at,
        name: fit(name, width - 2),
        description: description && wrapWithin([cleanLine(description)], 3, width).join('\n')
      })),
      default: choices.findIndex(({value}) => value === start),
      pageSize: Math.max(1, room - frame),
      loop: false,
      theme: {...theme, style: {...theme.style, keysHelpTip: () => help}}
    })
    return choices[answer]?.value
  })
}

/** Asks for one line of text, which is checked at each key. It gives undefined when the user goes back. */
export function askForText(
  question: Question,
  start: string,
  findProblem: (text: string) => string | undefined
): Promise<string | undefined> {
  const {width} = measureScreen()
  const help = drawKeys({enter: 'accept', 'ctrl-u': 'clear', esc: 'back'})
  const draw = (text: string): string => {
    const problem = findProblem(text.trim())
    const status = problem ? color.yellow(`✗ ${fit(cleanLine(problem), width - 2)}`) : color.green('✓ valid')
    // Inquirer breaks lines at spaces but places the cursor as if it broke them at the edge.
    return `\n${help}\n\n${status}\n${`> ${cleanLine(text)}`.replaceAll(' ', '\u00a0')}`
  }
  return showPrompt(async (signal) => {
    printIntroduction(question, 8)
    const asking = inquirer.createPromptModule({signal, clearPromptOnDone: true})<{answer: string}>({
      type: 'input',
      name: 'answer',
      message: question.message,
      transformer: draw,
      validate: (text: string) => findProblem(text.trim()) === undefined || 'Correct it, or go back with esc.',
      default: cleanLine(start),
      prefill: 'editable',
      // The default is the text being edited, so it is no hint once that has been cleared.
      theme: {...theme, style: {...theme.style, error: color.dim, defaultAnswer: () => ''}}
    })
    return (await asking).answer.trim()
  })
}
