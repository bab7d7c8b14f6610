// Offline wording says what a skill is for and when, in the author's words. Where it has none, it says less.
import {fill, joinWith, phrases, type Phrases} from '../document/phrases.js'
import {describeInEnglish} from './english.js'
import {isVague, listFitting, takeFitting, type Subject, type Wording} from './subject.js'

/** In characters: what an index line quotes of a description. */
const longestQuote = 120
export const longestTrigger = 300

/** Headings are quoted, so the sentence is grammatical whatever they are. */
function describeWithQuotes({titles, parent, topics, files}: Subject, words: Phrases): string {
  const quote = (texts: string[]): string =>
    joinWith(
      words.and,
      takeFitting(texts).map((text) => fill(words.quote, text)),
      words
    )
  const [head, rest] = parent ? [[parent], titles] : [titles, topics]
  const what = rest.length > 0 ? fill(words.including, quote(head), quote(rest)) : fill(words.covers, quote(head))
  const when = files.length > 0 ? fill(words.useWhenChanging, joinWith(words.or, files, words)) : words.useWhen
  return `${what}${what.endsWith('。') ? '' : ' '}${when}`
}

/** `name` stands in where the headings have no text. */
export function describeSkill(found: Subject, name: string, words: Phrases, isForBot: boolean = false): Wording {
  const subject = found.titles.length > 0 ? found : {...found, titles: [name]}
  const {titles, parent, topics} = subject
  // A heading such as "Common tasks" would tell the reader nothing.
  const named = titles.every(isVague) && !parent && topics.length > 0 ? topics : titles
  const listed = (parent ? `${parent}: ` : '') + listFitting(named, words.comma)
  const {description, remark} =
    words === phrases.en
      ? describeInEnglish(named === titles ? subject : {...subject, titles: named, topics: []}, isForBot)
      : {description: describeWithQuotes(subject, words)}
  // Each word of a bot's index is paid for on every message.
  const trigger = remark && !isForBot ? `${listed} (${remark})` : listed
  return {description, trigger: trigger.slice(0, longestTrigger)}
}

/** The index line for a skill that someone else described: what it says on when to use it, or else how it starts. */
export function triggerFromDescription({name, description}: {name: string; description: string}): string {
  const sentences = description.replace(/\s+/g, ' ').split(/(?<=[.!?。]) (?=\p{Lu})|(?<=。)/u)
  const saysWhen = /^use (?:it |this |this skill )?(?:when|whenever|for) (?!a task involves|the conversation)(.+)/i
  const when = sentences.map((sentence) => saysWhen.exec(sentence)?.[1]).find(Boolean)
  const [first = '', ...rest] = (when ?? sentences[0] ?? '')
    .replace(/^(?:Covers|Explains|Gives the steps for) /, '')
    .replace(/[.。]$/, '')
  const whole = first.toUpperCase() + rest.join('')
  const cut = [...whole]
    .slice(0, longestQuote)
    .join('')
    .replace(/[ ,;:]+\S*$/, '')
  const clause = /^.{30,}(?=[,;:] | [—(])/.exec(cut)?.[0]
  return (rest.length < longestQuote ? whole : (clause ?? `${cut}…`)) || name
}
