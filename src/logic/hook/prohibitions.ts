import type {Check, HookAction} from './model.js'
import {exception, fileName, forcePush, noVerify, packageManagers, programs, spellings} from './words.js'

const never =
  /^(?:you |please )?(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should) (?:not|never)|no(?= force)) (.+)/i
const askFirst = /^(?:always )?ask(?: \w+){0,3} before (.+)/i
const code = '`[^`]+`'
const makeListPattern = (item: string): string => `(?:${item})(?:(?:,? (?:or|and|nor) |, | ?/ ?)(?:${item}))*`
const manager = `\`?\\b(?:${packageManagers})\\b\`?`
const preference = new RegExp(
  `^(?:(?:always |only |we )?use|this (?:project|repo|repository) uses) (?:only )?(?:${manager}|${code})(?: only| exclusively| for [a-z ]{1,30}?)?` +
    `(?:[,;]? (?:[-–—] )?(?:and )?\\(?(?:never|not|do not|don't|instead of|rather than)(?: use)? )(.+)`,
  'i'
)

/** What may follow the thing forbidden without narrowing the rule: a reason, or what to do instead. */
const harmless =
  /^(?:,? (?:directly|manually|by hand|yourself|ever|at all|here|commands?|flag|folder|directory|files?|in this (?:repo|repository|project)|under any circumstances|for any reason))*\)?(?:[.!]?$|[;:]| ?[–—]| --? |,? (?:because|since|as (?:it|they|this))\b|, (?:use|run|even|it|they)\b| \((?:use|run|it|they|generated|auto))/i

type Reader = (text: string, action: HookAction) => {checks: Check[]; rest: string} | undefined

function makeReader(pattern: string, build: (object: string, action: HookAction, whole: string) => Check[]): Reader {
  const expression = new RegExp(`^(?:${pattern})`, 'i')
  return (text, action) => {
    const [whole, object = ''] = expression.exec(text) ?? []
    return whole ? {checks: build(object, action, whole), rest: text.slice(whole.length)} : undefined
  }
}

const branch = '`?\\b(?:main|master|develop|trunk)\\b`?'
const forcing =
  '(?:(?:use |do |run )?(?:an? )?(?:git )?force[- ]?push(?:es|ing)?|(?:use|run) `git push (?:--force|-f)`)'

/** Narrows the commands to the calls that name one of the branches. */
function limitToBranches(commands: string[], list: string, action: HookAction): Check[] {
  return (list.toLowerCase().match(/main|master|develop|trunk/g) ?? []).map((name) => ({
    action,
    commands: commands.map((command) => (command.endsWith('+*') ? `git push +${name}` : `${command} ${name}`))
  }))
}

const readers = [
  // The hook cannot tell which branches are shared, so it lets the user say.
  makeReader(`${forcing} (?:to|on) [^.;]{0,40}\\b(?:shared|protected|public) branch(?:es)?`, () => [
    {action: 'ask', commands: forcePush}
  ]),
  makeReader(`${forcing} (?:to|on) (?:the )?(${makeListPattern(branch)})(?: branch(?:es)?)?`, (list, action) =>
    limitToBranches(forcePush, list, action)
  ),
  makeReader(
    `(?:directly )?push (?:directly |straight )?to (?:the )?(${makeListPattern(branch)})(?: branch(?:es)?)?`,
    (list, action) => limitToBranches(['git push'], list, action)
  ),
  makeReader('(?:use |do )?(?:an? )?(?:git )?force[- ]?push(?:es|ing)?\\b', (_, action) => [
    {action, commands: forcePush}
  ]),
  makeReader(
    '(?:(?:use|pass|add|commit with|(?:commit or )?push with) (?:the )?|(?:skip|bypass) (?:the )?(?:[\\w-]+ ){0,2}(?:hooks?|checks) (?:with |using |via |\\())`?--no-verify`?',
    (_, action) => [{action, commands: noVerify}]
  ),
  makeReader(
    `(?:run(?:ning)?|execut(?:e|ing)|us(?:e|ing)) (${makeListPattern(`${code}|${manager}`)})`,
    (list, action, whole) =>
      [...list.matchAll(new RegExp(`\`([^\`]+)\`|\\b(?:${packageManagers})\\b`, 'gi'))].flatMap(([word, quoted]) =>
        forbidCommand(quoted ?? word.toLowerCase(), action, !/^us/i.test(whole))
      )
  ),
  makeReader(
    '(?:manually |directly |hand[- ])?(?:edit(?:ing)?|modify(?:ing)?|chang(?:e|ing)|touch(?:ing)?|write to)(?: or (?:edit|modify|delete))? ' +
      `(?:the |any )?(?:(?:generated )?(?:files?|code|anything|contents?) (?:(?:under|in|inside|of) (?:the )?)?)?(${makeListPattern(code)})`,
    (list, action, whole) =>
      [...list.matchAll(/`([^`]+)`/g)].flatMap(([, path = '']): Check[] => {
        const isPath = /^[\w.*/@-]+$/.test(path) && /\w/.test(path) && (path.includes('/') || fileName.test(path))
        // "Generated files in src/" are only some of the files there.
        const isSome = /generated \w+ (?:under|in)/i.test(whole) && !/gen|dist|build|out\b/.test(path)
        if (!isPath || isSome || /^\/|\.\.|\*.*\*.*\*.*\*.*\*/.test(path)) return []
        return [{action, path, ...(/migrat/i.test(path) ? {existingOnly: true} : {})}]
      })
  )
]

/** Gives the checks for a sentence that forbids a command or an edit. It is excused if an exception stands nearby. */
export function readProhibition(sentence: string, isExcused: boolean): Check[] {
  const asked = askFirst.exec(sentence)?.[1]
  const disfavoured = preference.exec(sentence)?.[1]
  const text = asked ?? (disfavoured ? `use ${disfavoured}` : never.exec(sentence)?.[1])
  if (!text) return []
  const action = asked || isExcused || exception.test(sentence) ? 'ask' : 'block'
  const isNarrowed = disfavoured && / for (?!all|every|package|dependenc)/.test(sentence.slice(0, -disfavoured.length))
  return isNarrowed ? [] : readForbidden(text, action)
}

function readForbidden(text: string, action: HookAction): Check[] {
  for (const read of readers) {
    const {checks, rest} = read(text, action) ?? {}
    if (!checks || rest === undefined) continue
    const further = /^(?:,? or|,) /.test(rest) ? readForbidden(rest.replace(/^(?:,? or|,) /, ''), action) : []
    if (further.length > 0) return [...checks, ...further]
    const excuse = exception.exec(rest)
    // A second thing forbidden, as in "or drop a database", does not narrow the first.
    const scope = rest
      .slice(0, excuse?.index)
      .replace(/[ ,(]+$/, '')
      .replace(/^,? or (?:(?!\b(?:on|in|to|when|while|during|if|for|after|before|from|against)\b)[^`])*$/, '')
    return harmless.test(scope) ? checks : []
  }
  return []
}

function forbidCommand(command: string, action: HookAction, isRun: boolean): Check[] {
  if (command === '--no-verify') return [{action, commands: noVerify}]
  const isPlain = /^(?:\.\/)?[a-z][\w./-]*(?: [\w.:/=@~-]+)*$/.test(command) && !command.includes('...')
  if (!isPlain || !(isRun || programs.has(command.split(' ')[0] ?? ''))) return []
  const named = command.replace(/^\S*\//, '')
  return [{action, commands: [named, ...(spellings.get(named) ?? [])]}]
}
