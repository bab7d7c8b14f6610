import {isGeneric} from '../classify/headings.js'
import {openingOf} from './authors-words.js'
import {quotedTriggers} from './triggers.js'
import {inEnglish} from './english/english.js'
import {languageOf} from './language.js'
import {mentionsOf} from './mentions.js'
import {fill, listOf, phrases, within, type Phrases, type Wording} from './phrases.js'
import {fullTitle, topicsOf, type Subject} from './subject.js'

export interface Description {
  /** What the skill covers and when to use it. */
  description: string
  /** The index line's text. */
  trigger: string
}

/** Headings are quoted, since skillshift cannot inflect them. */
function inOtherLanguage(subject: Subject, words: Phrases): Wording {
  const {head, tops} = subject
  const list = (items: string[]): string => listOf(items, words.and, words.comma)
  const title = head ? fullTitle(head) : within(tops.map(fullTitle), 120).join(words.comma)
  const topics = head ? within(topicsOf(subject), 110) : []
  const covers = fill(words.covers, title)
  const what =
    topics.length > 1 ? fill(words.coversTopics, title, list(topics)) : `${covers} ${openingOf(subject) ?? ''}`
  const cues = [
    /[“«„「].*[”»“」]/.exec(covers)?.[0] ?? title,
    ...quotedTriggers(subject),
    ...within(mentionsOf(subject), 50)
  ]
  const hint = isGeneric(title) || tops.length > 1 ? within(topics, 40).join(words.comma) : ''
  return {
    what,
    when: fill(words.useWhen, listOf(cues, words.or, words.comma)),
    trigger: hint ? `${title} (${hint})` : title
  }
}

/** Validators reject angle brackets, and some end the front matter at any `---`. */
function safe(text: string, longest: number): string {
  const plain = text
    .replace(/[<>\p{Cc}]/gu, '')
    .replace(/-{3,}/g, '–')
    .replace(/\s+/g, ' ')
    .replaceAll('。 ', '。')
  return plain
    .slice(0, longest)
    .replace(/[\ud800-\udbff]$/, '')
    .trim()
}

export function describe(subject: Subject): Description {
  const language = languageOf(subject.document) ?? 'en'
  const {what, when, trigger} = language === 'en' ? inEnglish(subject) : inOtherLanguage(subject, phrases[language])
  const description = safe(`${what} ${when}`, 1000)
  return {description, trigger: safe(trigger, 300) || safe(description, 300)}
}
