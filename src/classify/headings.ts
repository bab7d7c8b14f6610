import {stripVTControlCharacters} from 'node:util'
import {remember} from '../collections.js'
import {codeWide, conventions, genericWords, nounsToo, taskVerbs} from './heading-words.js'

const emphasis =
  /\s*[([（](?:[^()[\]（）]*\b(?:mandatory|critical|important|required|recommended|optional|must|new|v?\d[\d.]*|#\d+)\b[^()[\]（）]*|必須|重要)[)\]）]/gi

/** A heading without its numbering, emoji and shouting. */
export const plainTitle = remember((title: string): string => {
  const plain = stripVTControlCharacters(title.slice(0, 300))
    .replace(/[\p{Extended_Pictographic}\p{Cc}]|\u200d|\u20e3|\ufe0f|\{#[^}]*\}/gu, '')
    .replace(emphasis, '')
    .trim()
    .replace(
      /^(?:(?:section|chapter|part|§)\s*)?(?:\d+(?:\.\d+)*[a-z]?[.):、](?!\d)\s*|\d{1,2}(?:\.\d+)*\s+|[IVX]+\.\s+|[A-Z][.)]\s+|[一二三四五六七八九十]+、)(?:[-–—]\s+)?/i,
      ''
    )
    .replace(
      /^(?:critical|important|mandatory|warning|note|optional|required)\s*[:!—–-]\s*|\s*[-—–:]\s*(?:critical|important|mandatory|required)!*$/i,
      ''
    )
    .replace(/[\s:：!?.]+$/, '')
  return plain.trim()
})

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d\u00df-\u024f\u0370-\u1fff\u3040-\ud7ff]+/g) ?? []
}

/** Enough to see that "migration" and "migrations", or "release" and "releasing", are one word. */
export function stemOf(word: string): string {
  return word.length > 4 ? word.replace(/(?:ing|ed|es|e|s)$/, '') : word.replace(/(?<=...)s$/, '')
}

/** The verb of which a word is the "-ing" form. */
function verbOfGerund(word: string): string | undefined {
  const stem = /^(.+)ing$/.exec(word)?.[1]
  return stem && [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1')].find((verb) => taskVerbs.has(verb))
}

/** "Scheduling engine" names a thing; "Publishing packages", "Debugging CI" and "Capturing output" name tasks. */
function isGerundsObject(object: string): boolean {
  const head =
    object
      .split(/ (?:for|in|on|to|with|from|via|as|after|before)\b| \(|:/i)[0]
      ?.split(' ')
      .at(-1) ?? ''
  const isKindOfText =
    wordsOf(object).every((word) => genericWords.has(word)) || /^(?:commands|conventions|notes)$/i.test(head)
  return (
    !isKindOfText &&
    (/[A-Z]{2}/.test(head) ||
      /(?:[^s]s|ly|output|input|data|code|information|documentation|state|performance)$/i.test(head))
  )
}

/**
 * "Adding a provider", "Cancel pending order" and "How to release" are tasks; "Build commands" is not.
 * With `isVerb`, a first word that could be a noun is known not to be.
 */
export function taskOf(title: string, isVerb: boolean = false): {verb: string; object: string} | undefined {
  const spaced = plainTitle(title).replace(/^[a-z]+(?:-[a-z]+)+$/, (slug) => slug.replaceAll('-', ' '))
  const [, lead, first = '', object = ''] = /^(how (?:to|do i) |when |to )?([a-z]+)(?:\s+(.*))?$/i.exec(spaced) ?? []
  const word = first.toLowerCase()
  const verb = taskVerbs.has(word) ? word : verbOfGerund(word)
  if (!verb || (!lead && !object) || /^(?:&|and\b|\/|[-–—(])/i.test(object)) return undefined
  const isClearlyObject =
    /^(?:an?|the|new|your|this|up|back|to|with|from|via|against|(?:prs?|pull requests?|issues?|code|changes)$)\b/i.test(
      object
    )
  const isTask =
    verb === word ? isVerb || !nounsToo.has(word) || /^\w+(?:ed|ing) /.test(object) : isGerundsObject(object)
  return lead || isClearlyObject || isTask ? {verb, object} : undefined
}

/** A heading such as "Common tasks", which names a drawer and not a subject. */
export function isGeneric(title: string): boolean {
  return wordsOf(plainTitle(title)).every((word) => genericWords.has(word))
}

/** The stems of the words that say what a heading is about. */
export const keyWordsOf = remember((title): readonly string[] => {
  return wordsOf(plainTitle(title))
    .filter((word) => word.length > 1 && !genericWords.has(word))
    .map(stemOf)
})

/** "Hard rules" and "Code style" bind all work; "Release rules" and "SQL style" do not. */
export const isBroadRules = remember((title): boolean => {
  const lower = plainTitle(title).toLowerCase()
  const subjects = wordsOf(lower).filter(
    (word) => !genericWords.has(word) && !conventions.test(word) && !codeWide.test(word)
  )
  return (
    conventions.test(lower) &&
    (subjects.length === 0 ||
      (/[^ -~]/.test(lower) && lower.length < 24 && subjects.length === 1 && !/[a-z]{2}/.test(subjects.join())))
  )
})
