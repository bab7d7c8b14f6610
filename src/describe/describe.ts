import {fill, joinWith, phrases, type Phrases} from '../document/phrases.js'
import type {Subject} from './subject.js'

export interface Wording {
  description: string
  /** The text of the index line. */
  trigger: string
}

/** In characters: what an index line quotes of a description. */
const longestQuote = 120
export const longestTrigger = 300
/** In characters. The lists are cut to these, though the index has room for every title. */
const [usualDescription, usualTrigger] = [200, 220]
/** Terms fill a line up to this many items. */
const usualItems = 5

const saysWhenToUse =
  /^(?:use|read|apply|follow|run) (?:this|these)(?: \w+){0,2} ((?:when|whenever|if|for|before|after) [^:]{8,140}?)[.:]?$/i
const startsWithTask = /^((?:when|whenever|before) (?:\w+ing|you|(?:an?|the) (?:user|customer))\b[^,:]{5,90})[,:]/i

/** The author's own words on when a section is needed. */
function occasionIn(opening: string[]): string | undefined {
  const [first = ''] = opening
  const clause = opening.map((text) => saysWhenToUse.exec(text)?.[1]).find(Boolean) ?? startsWithTask.exec(first)?.[1]
  if (!clause || /[<>]|---/.test(clause)) return undefined
  return clause.charAt(0).toLowerCase() + clause.slice(1).replaceAll('`', '')
}

/** As many of the items as fit. */
function within(characters: number, items: string[]): string[] {
  let used = 0
  return items.filter((item) => (used += item.length + 4) <= characters)
}

function triggerOf({titles, parent, topics, terms, manual}: Subject, words: Phrases): string {
  const named = manual ? [`${manual} docs`] : within(usualTrigger, titles)
  const head = (parent ? `${parent}: ` : '') + named.join(words.comma)
  const listed = manual ? titles : topics
  const items = within(usualTrigger - head.length, [
    ...listed,
    ...terms.slice(0, Math.max(0, usualItems - listed.length - named.length + 1))
  ])
  return head && items.length > 0 ? `${head} (${items.join(words.comma)})` : head || items.join(words.comma)
}

function descriptionOf({titles, parent, topics, terms, opening}: Subject, words: Phrases, room: number): string {
  const quoted = (texts: string[]): string =>
    joinWith(
      words.and,
      texts.map((text) => fill(words.quote, text)),
      words
    )
  const occasion = words === phrases.en ? occasionIn(opening) : undefined
  const mentioned = within(room / 4, terms.slice(0, Math.max(0, usualItems - topics.length - titles.length)))
  const usual =
    mentioned.length > 0 ? fill(words.useWhenMentioned, joinWith(words.or, mentioned, words)) : words.useWhen
  const when = occasion && occasion.length < room / 2 ? `Use ${occasion}.` : usual
  const [head, rest] =
    parent && titles.length > 1
      ? [[parent], titles]
      : [titles.map((title) => (parent ? `${parent}: ${title}` : title)), topics]
  const named = [...head.slice(0, 1), ...within(room - when.length - (head[0]?.length ?? 0) - 15, head.slice(1))]
  const included = within(room - when.length - quoted(named).length - 22, rest)
  const what =
    included.length > 0 ? fill(words.including, quoted(named), quoted(included)) : fill(words.covers, quoted(named))
  return `${what}${what.endsWith('。') ? '' : ' '}${when}`
}

/** `room` is the characters that the listing has for the description. `name` stands in where the headings have no text. */
export function describeSkill(
  subject: Subject,
  name: string,
  words: Phrases,
  room: number = usualDescription
): Wording {
  const named = subject.titles.length > 0 ? subject : {...subject, titles: [name]}
  return {
    description: descriptionOf(named, words, Math.min(room, usualDescription)),
    trigger: triggerOf(named, words).slice(0, longestTrigger)
  }
}

/** The index line for a skill that someone else described: what it says on when to use it, or else how it starts. */
export function triggerFromDescription({name, description}: {name: string; description: string}): string {
  const sentences = description.replace(/\s+/g, ' ').split(/(?<=[.!?。]) (?=\p{Lu})|(?<=。)/u)
  const when = sentences
    .map(
      (sentence) => /^use (?:it |this |this skill )?(?:when|whenever|for) (?!a task involves)(.+)/i.exec(sentence)?.[1]
    )
    .find(Boolean)
  const [first = '', ...rest] = (when ?? sentences[0] ?? '').replace(/^Covers /, '').replace(/[.。]$/, '')
  const whole = first.toUpperCase() + rest.join('')
  return (
    (rest.length < longestQuote
      ? whole
      : `${[...whole]
          .slice(0, longestQuote)
          .join('')
          .replace(/[ ,;:]+\S*$/, '')}…`) || name
  )
}
