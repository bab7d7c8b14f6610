// The word lists of the rules. Each is matched without regard to case.

function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`
}

function wordPattern(words: string, flags = 'i'): RegExp {
  return new RegExp(`(?<![\\w-])${anyOf(words)}(?![\\w-])`, flags)
}

/** Tools of which a project uses one. */
export const rivalTools = [
  ['npm', 'pnpm', 'yarn', 'bun'],
  ['pip', 'uv', 'poetry', 'pipenv'],
  ['jest', 'vitest', 'mocha']
]

/** What follows a package manager's name in a command that its rivals would also have. */
export const projectCommand =
  /^ (?:install|i|ci|add|run|test|start)(?![\w-])(?!.*\s(?:-g|--global|uv|poetry|pipenv|pnpm|yarn|bun|corepack)\b)/

export const versionedTools = anyOf(`node(?:\\.?js)? python go java jdk ruby php rust typescript react next\\.js vue
  angular django rails laravel postgres(?:ql)? mysql pnpm yarn bun deno swift kotlin`)

/** A sentence that states what the project runs on: by a verb, below a label, or in a few words. */
export const declaration = new RegExp(
  `${wordPattern('uses? using requires? required needs? targets? runs?_on built_(?:with|on) must pinned').source}|^(?:\\S+ ){0,2}\\S+:|^(?:\\S+ ){0,4}\\S+$`,
  'i'
)

/** A rule that names one of these holds there only. */
export const qualifier = wordPattern(
  `python golang go(?=_(?:code|files?)) (?<=(?:in|for)_)go rust java kotlin swift ruby php c\\+\\+ c# typescript
  javascript jsx tsx ya?ml json markdown makefiles? css html sql shell bash front-?end back-?end server client mobile
  desktop website docs examples? docker ci e2e`,
  'gi'
)

/** A sentence with one of these tells of an exception, an option or the past. */
export const hedge = wordPattern(`if unless except when whenever otherwise else either or may might can could was were
  previously formerly legacy old older newer migrat\\w+ upgrad\\w+ downgrad\\w+ dropped removed since until before after
  fallback alternatively supports? supported tested e\\.g example introduced added features? compat\\w* also here`)

export const negation = wordPattern(`not never no don't doesn't avoid instead without wrong bad incorrect forbidden`)

export const badExample = /❌|✗|🚫|\b(?:bad|wrong|incorrect|don't|do not|never|avoid|anti-?patterns?|examples?)\b/i

/** Makes a sentence a rule rather than a description. */
export const directive = new RegExp(
  `${wordPattern("must never always should don't do_not").source}|^\\W*${anyOf(
    'use run keep prefer avoid add write follow put ask check make update commit include ensure'
  )} `,
  'i'
)

/** "The user must …" tells a step of a procedure, not a standing order. */
export const narratedStep = /\b(?:(?:the|an?) \w+|it|they) (?:must|should)\b/i

/** Such a sentence means something else in each file that holds it. */
export const pointsHere = /\bthis (?:directory|folder|package|module|file)\b/i

/** Copies of a file for different clients differ in these on purpose. */
export const clientNames = wordPattern(
  'claude(?:_code|\\.md|\\.ai)? codex agents?(?:\\.md)? gemini(?:\\.md)? copilot cursor ai assistants?',
  'gi'
)

const quality = anyOf(`small short simple clean readable maintainable concise focused clear good high-quality quality
  efficient elegant robust modular tidy organized well-\\w+ reasonable manageable nice idiomatic realistic
  professional`)
const qualities = `${quality}(?:(?:,? and|,) ${quality})*`
/** Whole sentences that ask for a quality and give nothing to measure it by. */
export const vagueRules = [
  `(?:keep|make) (?:[\\w-]+ ){1,3}${qualities}`,
  `(?:write|produce|create|maintain) ${qualities} (?:code|tests|functions|documentation|comments|commit messages)`,
  `(?:follow|use|apply|adhere to) (?:[\\w-]+ )?(?:best practices|good practices|common sense|good judge?ment)`,
  `(?:handle|test|document|format|log|name) (?:[\\w-]+ ){0,2}(?:properly|appropriately|gracefully|thoroughly|well|nicely)`,
  `be (?:careful|thorough|smart|sensible|reasonable)`
].map((rule) => new RegExp(`^(?:always |please |try to )?${rule}[.!]?$`, 'i'))

export const date = new RegExp(
  `\\b20\\d\\d[-/.][01]?\\d[-/.][0-3]?\\d(?!\\d)|\\b[0-3]?\\d[/.][0-3]?\\d[/.]20\\d\\d\\b|\\b${anyOf(
    'jan feb mar apr may jun jul aug sep oct nov dec'
  )}[a-z]*\\.? (?:[0-3]?\\d(?:st|nd|rd|th)?,? )?20\\d\\d\\b`,
  'i'
)

/** A label whose date is rewritten by itself. "Last updated" changes only with an edit, which breaks the cache anyway. */
export const movingDate = new RegExp(
  `${wordPattern("today(?:'s_date)? current_(?:date|time) timestamp").source}(?:\\W{1,4}(?:on|at|is))?\\W{0,6}$`,
  'i'
)

export const movingStatus =
  /^\W*(?:current (?:sprint|branch|commit|build)|build (?:number|id)|(?:last|latest) commit|session id)\W{0,3}:\s*\S+(?: \d+)?\s*$/i

/** Near a name, these say that it need not exist. */
export const notYetOrNoMore = wordPattern(
  `e\\.g examples? like such_as not no never don't instead avoid if will would planned future todo removed deleted
  deprecated legacy old was were formerly previously renamed moved replaced optional upstream downstream external`
)

/** And these, near a path. */
export const toBeMade = wordPattern(
  'creates? created creating generate[sd]? add adding new writes? written outputs? saves? saved produces? templates?'
)

export const placeholder =
  /(?:^|[^a-z])(?:foo|bar|baz|my|your|some|example|sample|name|path\/to)(?![a-z])|xx|XX|yyyy|YYYY|nnn|NNN|[A-Z_]{2}_?NAME|Name|\bMy[A-Z]|\.\.|(?:^|[/_-])[A-Z](?:[/._-]|$)/
