import {memoize} from '../collections.js'
import {genericWords} from '../classify/heading-words.js'
import {plainTitle} from '../classify/headings.js'
import {statementsOf} from '../classify/statements.js'
import type {Document} from '../document/document.js'
import {countNoun, functionWords, knownNames, massNoun, shortForms} from './words.js'

/** The words that the author capitalises in running text and never writes in lower case, as they are spelled there. */
const properNames = memoize((document: Document): Map<string, string> => {
  const names = new Map<string, string>()
  const common = new Set<string>()
  for (const {type, sentences} of [...statementsOf(document).values()].flat()) {
    for (const {text} of type === 'heading' || type === 'row' ? [] : sentences) {
      const prose = text.replace(/`[^`]*`|\S*[/_.]\w\S*/g, '.')
      for (const word of prose.match(/\b[a-z]{3,}\b/g) ?? []) common.add(word)
      // A capital beside another, after punctuation or before a colon may be a label's.
      for (const word of prose.match(/(?<= (?!and|for|of)[a-z]+ )[A-Z][a-z]+(?= [a-z]|[.,])|\b[A-Z]{2,6}\b/g) ?? [])
        names.set(word.toLowerCase(), word)
    }
  }
  const isName = (key: string): boolean =>
    !common.has(key) && !genericWords.has(key) && !/(?:ing|tions?|ments?)$/.test(key)
  return new Map([...[...names].filter(([key]) => isName(key)), ...knownNames])
})

const plainWords = memoize(({text}: Document) => new Set(text.match(/(?<= )[a-z]{5,}(?=[ ,.])/g)))
const usesWord = (document: Document, word: string): boolean => plainWords(document).has(word)

/** A heading as it would be spelled in the middle of a sentence. */
export function inSentence(title: string, document: Document): string {
  const names = properNames(document)
  const plain = plainTitle(title).replace(/ [&+] /g, ' and ')
  if (/^\S*[_/.]\S*$/.test(plain)) return plain
  const isShouted = !/[a-z]/.test(plain) && /[A-Z]{5}|[A-Z] [A-Z]/.test(plain)
  return plain.replace(/[\w./]*[\w]/g, (word) => {
    const key = word.toLowerCase()
    if (Object.hasOwn(shortForms, key)) return shortForms[key] as string
    if (functionWords.has(key)) return key === 'i' ? word : key
    const isPlain =
      /^[A-Z]?[a-z]+(?:\/[A-Z]?[a-z]+)*$/.test(word) ||
      (/^[A-Z]{4,}$/.test(word) && (isShouted || usesWord(document, key)))
    return isPlain ? (names.get(key) ?? key) : word
  })
}

function headOf(phrase: string): string {
  return (
    phrase
      .split(/ (?:(?:for|in|of|to|with|from|on|into|across|via|as|at|by|after|before)\b|\()/)[0]
      ?.split(' ')
      .at(-1) ?? ''
  )
}

function isBare(phrase: string): boolean {
  return !functionWords.has(phrase.split(' ')[0] ?? '') && !/ (?:and|or|vs\.?) |[,:?]/.test(phrase)
}

/** "the scheduling engine", but "webhooks" and "error handling". */
export function withThe(phrase: string): string {
  return isBare(phrase) && countNoun.has(headOf(phrase).toLowerCase()) ? `the ${phrase}` : phrase
}

/** The object of a heading such as "Add permission", with the article that the heading left out. */
export function withA(phrase: string): string {
  const head = headOf(phrase)
  if (
    !isBare(phrase) ||
    !/^[a-z-]+$|^PR$/.test(head) ||
    massNoun.test(head) ||
    phrase.split(' ').some((word) => /^(?:work|code|data|state|context)$/.test(word) && word !== phrase.split(' ')[0])
  )
    return phrase
  return `${/^(?:[aeioAEIO]|u(?!s|ni)|[FHLMNRSX][A-Z])/.test(phrase) ? 'an' : 'a'} ${phrase}`
}

export function gerundOf(verb: string): string {
  const [word = '', ...particle] = verb.split(' ')
  const doubles = /^(?:[^aeiou]*[aeiou][bgmnpt]|debug|commit|submit|reset|transfer)$/.test(word)
  return [`${doubles ? word + word.at(-1) : word.replace(/(?<!e)e$/, '')}ing`, ...particle].join(' ')
}

export function capitalised(text: string): string {
  return /^[a-z]+(?:[ ,-]|$)/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text
}
