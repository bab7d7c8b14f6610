import type {Code} from 'mdast'
import {writeCode} from '../edits/markdown.js'
import type {Script, ScriptPlace} from './script.js'

export interface Program {
  extension: 'sh' | 'py' | 'mjs' | 'cjs'
  /** The author's bytes, with LF endings and a final newline. */
  text: string
  /** A file stem that the author gave it. */
  name?: string
}

/** It takes the fence's place, and leaves it to the author's words whether and where to run it. */
export const programSentence = 'The script is in %.'

/** A last sentence that gives the order and points at what follows: "To rotate the logs, run this:". */
const orderToRun =
  /(?:^|[.!,:;] )(?:(?:then|first|always|just|please) )?(?:run|execute)(?: (?:this|the following|the \w+ below)\b[^.!?]*[.:]?|:)$/i
/** With one of these, the reader has to edit the program first. */
const placeholder = /<[a-z][\w ./|:-]{0,60}>|(?:^|\s)(?:\.\.\.|…)(?:$|\s)|\{\{ ?[a-z]|\byour[-_]\w|\bpath\/to\//im
/** One with options does not count, since `bash script.sh` would drop its `-e`. */
const shebang = /^#! ?(?:\/[\w.-]+)*\/(?:env +)?(?:(?<shell>(?:ba|z)?sh)|(?<python>python[\d.]*)|node)[ \t]*\n/

/** A fence is a program if it starts with a shebang, and `lead`, the paragraph above it, tells the reader to run it. */
export function recogniseProgram(code: Code, lead: string): Program | undefined {
  const text = code.value.replace(/\r\n?/g, '\n').replace(/\n?$/, '\n')
  const language = shebang.exec(text)?.groups
  if (!language || !orderToRun.test(lead.slice(-400)) || placeholder.test(text)) return undefined
  const isCommonJs = /\brequire\(|\b__dirname\b/.test(text) && !/\bimport\.meta\b/.test(text)
  return {
    extension: language.shell ? 'sh' : language.python ? 'py' : isCommonJs ? 'cjs' : 'mjs',
    text,
    name: /^.*\n(?:#|\/\/) *(?:[\w.-]{0,40}\/){0,6}(\w[\w-]{0,60})\.(?:sh|py|[cm]?js)\b/.exec(text)?.[1]
  }
}

export function renderProgram({extension, text}: Program, {stem, folder}: ScriptPlace): Script {
  const path = `scripts/${stem}.${extension}`
  const sentence = programSentence.replace('%', () => writeCode(`${folder}/${path}`))
  return {files: [{path, text, mode: 0o755}], sentence}
}
