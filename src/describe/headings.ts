// Turns an English heading into words that can stand in a sentence.

/** The end of a heading may name the kind of text and not its subject: nobody works on "DNS architecture", but on DNS. */
const kindOfText =
  /(?<=\w)(?<!\band|\bor|al|ed|en|ic|ive|usage|multi-\w+) (?:architecture|internals|implementation|guidelines|best practices|guide|documentation|notes|overview|details|(?<= \S+ )(?:patterns|conventions?|rules|examples))$/i
/** A heading that has one of these is a statement or a question, and cannot stand in the place of a noun. */
const statement =
  /\b(?:is|are|does|do|must|needs?|should|not|what|why|how|where|you|these|that)\b|^(?:for|from) |[→↔…]/i
/** Words that take no article. */
const uncounted =
  /(?:ing|ion|ment|ity|[ae]nce|ship|[^su]s|data|support|storage|setup|access|control|logic|style|state|memory|output|mode|ery)$/

export function isStatement(title: string): boolean {
  return statement.test(title)
}

/** Whether the author gives a word its capital in mid-sentence, or never writes it without. */
function isName(word: string, prose: string): boolean {
  const count = (spelling: string, before: RegExp, after: RegExp): number =>
    prose
      .split(spelling)
      .filter((part, at, parts) => at > 0 && before.test(parts[at - 1]?.slice(-30) ?? '') && after.test(part)).length
  const asWord = count(word.toLowerCase(), /(?<![\w/.-])$/, /^s?(?![\w/-])/)
  // Beside another capital it may be part of a title.
  const asName = count(word, /(?: [a-z]+,? |\()$/, /^(?!\w| [A-Z][a-z])/)
  return asName > asWord || (asWord === 0 && count(word, /(?<!\w)$/, /^(?!\w)/) > 3)
}

/** A heading as it reads in mid-sentence. Only names keep their capitals. */
export function spellInSentence(title: string, prose: string): string {
  return title
    .replace(/ & /g, ' and ')
    .replace(/(?<![\w.+])(?:[A-Z][a-z]+|A(?= ))(?![\w+]|\.\w)/g, (word) =>
      word !== 'A' && isName(word, prose) ? word : word.toLowerCase()
    )
}

/** A heading as a noun in a sentence, with an article if it takes one. */
export function nameThing(title: string, prose: string): string {
  const spelled = spellInSentence(title.replace(/^(?:important|advanced|enhanced) (?=\S+ \S)/i, ''), prose)
  if (/^[a-z]\S*$/.test(title)) return title
  const head =
    spelled
      .split(/ (?:for|with|in|to|of|and|by|from|via) |, /)[0]
      ?.split(' ')
      .at(-1) ?? ''
  const takesArticle = /^[a-z]+$/.test(head)
    ? !uncounted.test(head)
    : /^(?:API|CLI|[GT]?UI|SDK)$/.test(head) || prose.includes(`the ${spelled}.`)
  return takesArticle && !/^(?:the|an?|your|all) /.test(spelled) ? `the ${spelled}` : spelled
}

export function dropKindOfText(title: string): string {
  return title.replace(kindOfText, '')
}

/** A heading without its label, as in "Layer 2: The engine", and without the remark after a dash. */
export function trimTitle(title: string): string {
  return title.replace(/^(?:\S+ [\dA-Z]\w?|NEW): /, '').split(/ [-–—]+ |: /)[0] as string
}
