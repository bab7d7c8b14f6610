// What the first sentences of a text say about it.
import {listWords} from '../document/titles.js'
import {spellInSentence} from './headings.js'
import type {Subject} from './subject.js'

const saysWhenToUse =
  /^(?:use|read|apply|follow|run) (?:this|these)(?: \w+){0,2} ((?:when|whenever|if|for|before|after) [^:]{8,140}?)[.:]?$/i
const startsWithTask = /^((?:when|whenever|before) (?:\w+ing|you|(?:an?|the) (?:user|customer))\b[^,:]{5,90})[,:]/i

/** The author's own words on when a section is needed. */
export function findOccasion(subject: Subject): string | undefined {
  const [{titles}, {opening, prose}] = [subject, subject.readContents()]
  const [first = ''] = opening
  const clause =
    opening.map((text) => saysWhenToUse.exec(text)?.[1]).find(Boolean) ??
    [first, ...(titles.length === 1 ? [`${titles[0]}:`] : [])]
      .map((text) => startsWithTask.exec(text)?.[1])
      .find(Boolean)
  if (!clause || /[<>]|---|\([^)]*$/.test(clause)) return undefined
  // A heading may be in title case.
  if (clause === titles[0]) return spellInSentence(clause, prose)
  return clause.charAt(0).toLowerCase() + clause.slice(1).replaceAll('`', '')
}

/** The author's first sentence, where it reads alone, and names the subject or is long enough to say something. */
export function findSummary({titles, readContents}: Subject): string | undefined {
  const [first = ''] = readContents().opening
  const sentence = first.replaceAll('`', '')
  // A lead-in is whole if it ends in a noun after a preposition, as in "… connects through bastion hosts:".
  const isWhole = /^[\p{L}\d].{25,170}(?:\.|\b(?:for|through|via|across|in|of|with)(?: [\w-]+){0,3} \w{3,}s:)$/u.test(
    sentence
  )
  const pointsAway =
    /[<>]|---|https?:|\b(?:above|below|follow\w*|see|here|these)\b|^(?:this|it|they|both|use|when|if|for|after|before)\b|^\w+: /i.test(
      sentence
    )
  const listWordStarts = (text: string): string[] =>
    listWords(text).flatMap((word) => (word.length > 2 ? word.slice(0, 4) : []))
  const namesSubject = listWordStarts(titles.join(' ')).some((stem) => listWordStarts(sentence).includes(stem))
  return isWhole && !pointsAway && (namesSubject || sentence.length > 45) ? sentence.slice(0, -1) : undefined
}
