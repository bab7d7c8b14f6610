import {groupBy, memoize} from '../collections.js'
import * as headingWords from '../classify/heading-words.js'
import {isGeneric, plainTitle, stemOf, taskOf, wordsOf} from '../classify/headings.js'
import {isHandbook} from '../classify/measure.js'
import type {Document} from '../document/document.js'
import type {Section} from '../document/sections.js'
import {authorsTrigger, occasionOf, summaryOf} from './authors-words.js'
import {capitalised, gerundOf, inSentence, withA, withThe} from './grammar.js'
import {languageOf} from './language.js'
import {fill, listOf, phrases} from './phrases.js'
import {mentionsOf, shortTitle, thingsOf, topicsOf, type Subject} from './subject.js'
import {activities, synonyms} from './words.js'

export interface Description {
  /** What the skill covers and when to use it. */
  description: string
  /** The index line's text. */
  trigger: string
}

/** As many of the items as fit, and at least one. */
function within(items: string[], characters: number): string[] {
  let used = 0
  return items.filter((item, at) => (used += item.length + 2) <= characters || at === 0)
}

const audienceOf = memoize(({text}: Document): string => {
  const people =
    text
      .toLowerCase()
      .match(
        /\b(?:customer|guest|patient|caller|passenger|member|tenant|resident|student|employee|policyholder|client|user)(?=s?\b)/g
      ) ?? []
  const [person] = [...groupBy(people, (word) => word)].sort((a, b) => b[1].length - a[1].length)[0] ?? []
  return person ? withA(person).replace(/^(?!an? )/, 'a ') : 'someone'
})

/** A title that means something alone: "Testing" under "Payments" is "payments testing". */
export function fullTitle(section: Section): string {
  const title = shortTitle(section.title)
  const parent = section.parent && section.parent.depth > 1 ? shortTitle(section.parent.title) : ''
  const needsParent = isGeneric(title) || headingWords.facet.test(title.toLowerCase())
  return needsParent && parent && !isGeneric(parent) && !taskOf(parent) ? `${parent} ${title}` : title
}

function inOtherLanguage(subject: Subject, title: string): Description {
  const words = phrases[languageOf(subject.document) ?? 'en']
  const list = (items: string[]): string => listOf(items, words.and, words.comma)
  const topics = subject.head ? within(topicsOf(subject), 110) : []
  const mentions = mentionsOf(subject).slice(0, 2)
  const what = topics.length > 1 ? fill(words.coversTopics, title, list(topics)) : fill(words.covers, title)
  const when = fill(
    words.useWhen,
    mentions.length > 0 ? list(mentions) : (/[“«„「].*[”»“」]/.exec(fill(words.covers, title))?.[0] ?? title)
  )
  const hint = isGeneric(title) || subject.tops.length > 1 ? within(topics, 40) : []
  return {
    description: `${what}${what.endsWith('。') ? '' : ' '}${when}`,
    trigger: hint.length > 0 ? `${title} (${hint.join(words.comma)})` : title
  }
}

interface Parts {
  subject: Subject
  /** As it is spelled within a sentence. */
  title: string
  topics: string[]
  mentions: string[]
  summary?: string
}

function including({subject, topics, mentions}: Parts, characters: number): string {
  const wantsThings = topics.length < 2 && (mentions.length === 0 || isHandbook(subject.document))
  const items = within(wantsThings ? [...topics, ...thingsOf(subject)] : topics, characters)
  return items.length > 0 ? `, including ${listOf(items)}` : ''
}

function asTask(parts: Parts, verb: string, written: string): Description {
  const {subject, mentions, summary} = parts
  const [, particle = '', rest = ''] = /^((?:up|back|out|down|off)\b ?)?(.*)/.exec(written) ?? []
  const object = ` ${particle}${withA(rest)}`.trimEnd()
  const verbs = listOf(
    [verb, ...(particle || /^ (?:with|to|on|in)\b/.test(object) ? [] : (synonyms[verb] ?? []))],
    ' or '
  )
  const tools = mentions.length > 0 ? ` with ${listOf(mentions.slice(0, 2))}` : ''
  const trigger = capitalised(gerundOf(verb) + object)
  if (isHandbook(subject.document)) {
    const what = summary ?? `Gives the rules for ${gerundOf(verb)}${object}${including(parts, 90)}.`
    return {description: `${what} Use when ${audienceOf(subject.document)} wants to ${verbs}${object}.`, trigger}
  }
  const what =
    summary ?? `Explains how to ${verb}${object}${/ with /.test(object) ? '' : tools}${including(parts, 90)}.`
  const when = /^(?:work|use|handle|manage|maintain)$/.test(verb) ? gerundOf(verb) : `asked to ${verbs}`
  return {description: `${what} Use when ${when}${object.replace(/\bPR\b/, 'pull request (PR)')}.`, trigger}
}

function asHandbookTopic(parts: Parts): Description {
  const {subject, title, summary} = parts
  const occasion = occasionOf(subject)
  const asks = `${audienceOf(subject.document)} asks about`
  const things = within(parts.topics.length > 1 ? parts.topics : thingsOf(subject), 60)
  const when = occasion ?? `${asks} ${things.length > 1 ? listOf(things, ' or ') : 'it'}`
  return {
    description: `${summary ?? `Gives the policy on ${withThe(title)}.`} Use when ${when}.`,
    trigger: capitalised(title)
  }
}

function asTopic(parts: Parts): Description {
  const {subject, title, topics, mentions, summary} = parts
  const activity = activities.find(([heading]) => heading.test(title.toLowerCase()))?.[1]
  const what = summary ?? `Covers ${withThe(title)}${subject.head ? including(parts, 130) : ''}.`
  const code = within(mentions, 60)
  const isVague = isGeneric(title) || !subject.head
  const area = isVague
    ? 'any of these'
    : summary || (code.length === 0 && !what.includes(', including'))
      ? withThe(title)
      : 'this area'
  const when = activity
    ? `${activity}${code.length > 0 && topics.length < 2 ? `, or working with ${listOf(code.slice(0, 2), ' or ')}` : ''}`
    : code.length > 0
      ? `working on ${area} or with ${listOf(code, ' or ')}`
      : `working on ${area}`
  const hint =
    subject.head && (isVague || subject.tops.length > 1) ? within(topics, 60) : activity ? [] : code.slice(0, 1)
  const trigger =
    activity && hint.length === 0 && activity.length < 50
      ? activity
      : `${title}${hint.length > 0 ? ` (${hint.join(', ')})` : ''}`
  return {description: `${what} Use when ${when}.`, trigger: capitalised(trigger)}
}

function inEnglish(subject: Subject): Description {
  const {document, head, tops} = subject
  const spelled = (title: string): string => inSentence(title, document)
  const asNoun = (title: string): string => {
    const task = taskOf(title)
    return task ? `${gerundOf(task.verb)} ${withA(spelled(task.object))}`.trim() : withThe(spelled(title))
  }
  const title = head
    ? spelled(fullTitle(head).replace(/^[a-z]+(?:-[a-z]+){2,}$/, (slug) => slug.replaceAll('-', ' ')))
    : listOf(
        within(
          tops.map((top) => asNoun(fullTitle(top))),
          150
        )
      )
  const stems = new Set(wordsOf(title).map(stemOf))
  const topics = topicsOf(subject)
    .filter((topic) => wordsOf(topic).some((word) => !stems.has(stemOf(word))))
    .map(asNoun)
  const parts = {subject, title, topics, mentions: mentionsOf(subject), summary: summaryOf(subject)}
  const task = head && taskOf(fullTitle(head))
  const made = task
    ? asTask(parts, task.verb, spelled(task.object))
    : isHandbook(document) && head
      ? asHandbookTopic(parts)
      : asTopic(parts)
  const own = authorsTrigger(subject)
  return own ? {...made, description: made.description.replace(/ Use when (?!.* Use when ).*$/, () => ` ${own}`)} : made
}

/** Validators reject angle brackets, and some end the front matter at any `---`. */
function safe(text: string): string {
  return text
    .replace(/[<>\p{Cc}]/gu, '')
    .replace(/-{3,}/g, '–')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, 1000)
}

export function describe(subject: Subject): Description {
  const {document, head, tops} = subject
  const language = languageOf(document) ?? 'en'
  const title = head ? plainTitle(fullTitle(head)) : within(tops.map(fullTitle), 120).join(phrases[language].comma)
  const {description, trigger} = language === 'en' ? inEnglish(subject) : inOtherLanguage(subject, title)
  return {description: safe(description), trigger: safe(trigger) || safe(description)}
}
