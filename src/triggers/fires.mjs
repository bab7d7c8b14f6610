import {splitCommands, runs} from './shell.mjs'

/** Whether a request, a file or a command calls for a skill. */
export function fires(when, {request = '', files = [], command = ''}) {
  return (
    (request !== '' && when.words.some((phrase) => mentions(request, phrase))) ||
    when.paths.some((glob) => files.some((file) => covers(glob, file))) ||
    when.commands.some((pattern) => splitCommands(command).some((given) => runs(given, pattern)))
  )
}

const compiledGlobs = new Map()

/** A folder covers all below it. A name with no slash matches at any depth, and `build/` only at the top. */
export function covers(glob, file) {
  if (!compiledGlobs.has(glob)) compiledGlobs.set(glob, new RegExp(expandBraces(glob).map(translateGlob).join('|')))
  return compiledGlobs.get(glob).test(file)
}

function translateGlob(glob) {
  const wildcards = {'**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]'}
  const body = glob.replace(/^\.?\/|\/$/g, '').replace(/\*\*\/|\*\*?|[^\w/]/g, (mark) => wildcards[mark] ?? `\\${mark}`)
  return `${glob.includes('/') ? '^' : '(?:^|/)'}${body}(?:/|$)`
}

/** `*.{ts,tsx}` is `*.ts` and `*.tsx`. */
export function expandBraces(glob) {
  const [, start, choices, end] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/.exec(glob) ?? []
  return choices ? choices.split(',').flatMap((choice) => expandBraces(start + choice.trim() + end)) : [glob]
}

/** One request is tried against many phrases, so its stems are kept until the next. */
let latest = {}

/** Whether a request has a phrase's words in a row, whatever their case and their English endings. */
export function mentions(request, phrase) {
  const spell = (text) => ` ${stemWords(text).join(' ')} `
  // "GraphQL" and "graphql" are one word, though "userId" and "user id" are two.
  if (latest.request !== request) latest = {request, split: spell(request), unsplit: spell(request.toLowerCase())}
  const joined = splitWords(phrase).join('')
  return joined !== '' && (latest.split.includes(spell(phrase)) || latest.unsplit.includes(` ${dropEnding(joined)} `))
}

/** Splits a text into words in lower case. In a script that has no spaces, each character is one. */
export function splitWords(text) {
  const spaced = text
    .normalize('NFKC')
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g, ' $& ')
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
}

/** Gives the words without their endings, so that "caches" and "caching" are one. */
export function stemWords(text) {
  return splitWords(text).map(dropEnding)
}

export function dropEnding(word) {
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=...)(?:ing|ed|e)$/, '')
    .replace(/(?<=..)([a-z])\1$/, '$1')
}

/** Reads the triggers in a skill's `metadata`. Commas divide each list, unless they are in braces or follow a backslash. */
export function readWhen(metadata) {
  const readList = (key) =>
    [metadata?.[`when-${key}`]]
      .flat()
      .flatMap((list) => (typeof list === 'string' && list.match(/(?:\\,|\{[^{}\n]*\}|[^,\n])+/g)) || [])
      .map((entry) => entry.replaceAll('\\,', ',').trim())
      .filter(Boolean)
  return {paths: readList('paths'), commands: readList('commands'), words: readList('words')}
}

/** Reads the triggers in the text of a SKILL.md. It knows the few forms of YAML that a string or a list can take. */
export function readSkillWhen(skillText) {
  const frontMatter = /^\uFEFF?---[ \t]*\n([^]*?\n)---/.exec(skillText.replaceAll('\r\n', '\n'))?.[1] ?? ''
  const metadata = /^metadata:.*\n((?:[ \t#].*\n|\n)*)/m.exec(frontMatter)?.[1] ?? ''
  const entries = [...metadata.matchAll(/^( +)(when-\w+):(.*(?:\n+\1[ -].*)*)/gm)]
  return readWhen(Object.fromEntries(entries.map(([, , key, value]) => [key, readYamlValue(value.trim())])))
}

function readYamlValue(value) {
  if (value.startsWith('|')) return value.replace(/.*/, '')
  if (value.startsWith('- ')) return value.split(/^\s*- /m).map((item) => readYamlValue(item.trim()))
  if (value.startsWith('['))
    return value.match(/"(?:\\.|[^"\\])*"|'(?:''|[^'])*'|[^\s,[\]][^,\]]*/g)?.map(readYamlValue)
  if (value.startsWith('>')) return value.replace(/.*/, '').replace(/\n\s*/g, ' ')
  const [, double, single] = /^"((?:\\.|[^"\\])*)"|^'((?:''|[^'])*)'/.exec(value.replace(/\s*\n\s*/g, ' ')) ?? []
  const quoted = double?.replace(/\\(["\\])/g, '$1') ?? single?.replaceAll("''", "'")
  return quoted ?? value.replace(/(?:^|\s)#.*/g, '').replace(/\s*\n\s*/g, ' ')
}
