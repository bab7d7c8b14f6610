import {memoize} from '../collections.js'
import {plainTitle} from '../classify/headings.js'
import {statementsOf} from '../classify/statements.js'
import type {Document} from '../document/document.js'
import {functionWords, massNoun, shortForms} from './words.js'

/** The words that the author capitalises in running text, as they are spelled there. */
const properNames = memoize((document: Document): Map<string, string> => {
  const seen = new Map<string, {form: string; votes: number}>()
  for (const {type, sentences} of [...statementsOf(document).values()].flat()) {
    if (type === 'heading' || type === 'row') continue
    for (const {text} of sentences) {
      // A capital beside another, or after punctuation, may be a label's.
      for (const [, word = '', next] of text
        .replace(/`[^`]*`/g, '.')
        .matchAll(/(?<=(?:^[A-Z]| [a-z])[a-z]*,? )([A-Za-z]\w+)(?=( [A-Z][a-z])?)/g)) {
        const key = word.toLowerCase()
        if (word !== key && (next || (word === word.toUpperCase() && word.length > 4))) continue
        const {form, votes} = seen.get(key) ?? {form: key, votes: 0}
        seen.set(key, word === key ? {form, votes: votes - 2} : {form: word, votes: votes + 1})
      }
    }
  }
  return new Map([...seen].map(([key, {form, votes}]) => [key, votes > 0 ? form : key]))
})

/** A heading as it would be spelled in the middle of a sentence. */
export function inSentence(title: string, document: Document): string {
  const names = properNames(document)
  const plain = plainTitle(title).replace(/ [&+] /g, ' and ')
  const isShouted = !/[a-z]/.test(plain) && /[A-Z]{5}|[A-Z] [A-Z]/.test(plain)
  return plain.replace(/[\w./]*[\w]/g, (word) => {
    const key = word.toLowerCase()
    if (Object.hasOwn(shortForms, key)) return shortForms[key] as string
    if (functionWords.has(key)) return key
    const isPlain = /^[A-Z]?[a-z]+(?:\/[A-Z]?[a-z]+)*$/.test(word) || (isShouted && /^[A-Z]{4,}$/.test(word))
    return isPlain ? (names.get(key) ?? key) : word
  })
}

function headOf(phrase: string): string {
  return (
    phrase
      .split(/ (?:for|in|of|to|with|from|on|into|across|via|\()/)[0]
      ?.split(' ')
      .at(-1) ?? ''
  )
}

function takesArticle(phrase: string): boolean {
  const [first = '', head] = [phrase.split(' ')[0], headOf(phrase)]
  const isBare = !functionWords.has(first) && !/ing$/.test(first) && !/ (?:and|or|vs\.?) |[,:?]/.test(phrase)
  return isBare && /^[a-z-]+$|^PR$/.test(head) && !massNoun.test(head)
}

/** "the scheduling engine", but "webhooks" and "error handling". */
export function withThe(phrase: string): string {
  const isCompound = /^[a-z]+ing [a-z]+$/.test(phrase) && takesArticle(phrase.replace('ing ', ' '))
  return takesArticle(phrase) || isCompound ? `the ${phrase}` : phrase
}

/** The object of a heading such as "Add permission", with the article that the heading left out. */
export function withA(phrase: string): string {
  if (!takesArticle(phrase.replace(/^(\w+)ing /, '$1 ').replace(/^([a-z ]*)(?:tion|sion|ment)$/, '$1x'))) return phrase
  return `${/^(?:[aeio]|u(?!s|ni)|[FHLMNRSXAEIO][A-Z])/.test(phrase) ? 'an' : 'a'} ${phrase}`
}

export function gerundOf(verb: string): string {
  const [word = '', ...particle] = verb.split(' ')
  const doubles = /^(?:[^aeiou]*[aeiou][bgmnpt]|debug|commit|submit|reset|transfer)$/.test(word)
  return [`${doubles ? word + word.at(-1) : word.replace(/(?<!e)e$/, '')}ing`, ...particle].join(' ')
}

export function capitalised(text: string): string {
  return /^[a-z][a-z]*(?:[ ,-]|$)/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text
}
