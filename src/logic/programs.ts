import type {Code} from 'mdast'
import {isCompleteShell} from './program/shell.js'
import {isCompleteJavaScript, isCompletePython, isCommonJs} from './program/source.js'
import {exampleLead, exampleLine, fenceLanguages, placeholders, type ProgramLanguage} from './program/words.js'

export interface Program {
  extension: 'sh' | 'py' | 'mjs' | 'cjs'
  interpreter: string
  /** The author's bytes, plus a shebang if they had none, with LF endings and a final newline. */
  text: string
  /** A file stem that the author gave it. */
  name?: string
  usesArguments: boolean
}

/** Bounds the work of the patterns below; nobody keeps a longer program in a fence. */
const longestProgram = 20_000

const languages = {
  shell: {interpreter: 'bash', isComplete: isCompleteShell, arguments: /\$\{?[1-9@*#](?![A-Za-z_])|\bgetopts\b/},
  python: {interpreter: 'python3', isComplete: isCompletePython, arguments: /\bargv\b|\bargparse\b/},
  javascript: {interpreter: 'node', isComplete: isCompleteJavaScript, arguments: /\bargv\b|\bparseArgs\b/}
}

/** Says whether a fence is a whole program that its author meant to be run. `lead` is the text just before it. */
export function recogniseProgram(code: Code, lead: string): Program | undefined {
  const source = code.value.replace(/\r\n?/g, '\n')
  const hasShebang = source.startsWith('#!')
  const fenced = fenceLanguages.get(code.lang?.toLowerCase() ?? '')
  const named = hasShebang ? shebangInterpreter(source) : undefined
  const language = hasShebang ? fenceLanguages.get(named?.replace(/(?<=^python3)\.\d+$/, '') ?? '') : fenced
  if (source.length > longestProgram) return undefined
  if (!language || (code.lang && fenced !== language)) return undefined
  if (exampleLead.test(lead) || exampleLine.test(source) || placeholders.some((mark) => mark.test(source))) {
    return undefined
  }
  if (!languages[language].isComplete(source, hasShebang)) return undefined

  const interpreter = named ?? (code.lang === 'zsh' ? 'zsh' : languages[language].interpreter)
  const name = givenName(code, source, lead)
  return {
    extension: extensionOf(language, source),
    interpreter,
    text: `${hasShebang ? '' : `#!/usr/bin/env ${interpreter}\n`}${source}${source.endsWith('\n') ? '' : '\n'}`,
    ...(name ? {name} : {}),
    usesArguments: languages[language].arguments.test(language === 'shell' ? topLevelShell(source) : source)
  }
}

/** A shebang with options yields nothing, since `bash script.sh` would drop its `-e`. */
function shebangInterpreter(source: string): string | undefined {
  return /^#! ?(?:\/[\w.-]+)*\/(?:env +)?([\w.]+)[ \t]*\n/.exec(source)?.[1]
}

function extensionOf(language: ProgramLanguage, source: string): Program['extension'] {
  if (language === 'javascript') return isCommonJs(source) ? 'cjs' : 'mjs'
  return language === 'shell' ? 'sh' : 'py'
}

/** `$1` in a function or in an awk program is not the script's argument. */
function topLevelShell(source: string): string {
  return source.replace(/^(?:function +[\w-]+(?:\(\))?|[\w-]+ *\(\)) *\{\n[^]*?^\}|'[^'\n]*'|^[ \t]*#.*/gm, '')
}

function givenName(code: Code, source: string, lead: string): string | undefined {
  const file = String.raw`(?:[\w.-]{0,40}/){0,6}(\w[\w-]{0,60})\.(?:sh|bash|py|[cm]?js)\b`
  const head = source.split('\n', 3).join('\n')
  return (new RegExp(`(?:^|[="' ])${file}`).exec(code.meta ?? '') ??
    new RegExp(`^(?:#|//) *(?:(?:file|filename|usage): *)?${file}`, 'im').exec(head) ??
    new RegExp(String.raw`\b(?:save\b[^.]{0,30} (?:as|to)|create|called|named) \x60?${file}`, 'i').exec(lead))?.[1]
}
