import {memoize} from '../../collections.js'
import {stemOf, taskOf, wordsOf} from '../../classify/headings.js'
import {isHandbook} from '../../classify/measure.js'
import type {Document} from '../../document/document.js'
import {openingOf, summaryOf, type Summary} from '../authors-words.js'
import {gerundOf, inSentence, withA, withThe} from '../grammar.js'
import {mentionsOf} from '../mentions.js'
import {listOf, within} from '../phrases.js'
import {fullTitle, topicsOf, type Subject} from '../subject.js'
import {thingsOf} from '../things.js'

export interface Task {
  verb: string
  object: string
}

/** What an English description is made of, each part as it is spelled within a sentence. */
export interface Material {
  subject: Subject
  title: string
  /** The task that the heading names, if it names one. */
  task?: Task
  topics: string[]
  mentions: string[]
  summary?: Summary
}

const mostTopics = 30
const wholeSentence = /(?:^| )(?:is|are|have|has|must|should|can|do|does|why|never|always) /i

export function doing({verb, object}: Task): string {
  return `${gerundOf(verb)} ${object}`.trim()
}

function spelled(title: string, document: Document): string {
  const isSlug = /^[a-z]+(?:-[a-z]+){2,}$/.test(title)
  return inSentence(isSlug ? title.replaceAll('-', ' ') : title, document)
}

const taskObjects = memoize(
  ({sections}: Document) => new Set(sections.flatMap(({title}) => taskOf(title)?.object.toLowerCase() || []))
)

function taskIn(title: string, document: Document): Task | undefined {
  // "Book flight" is a task beside "Cancel flight".
  const isParallel = taskObjects(document).has(wordsOf(title).slice(1).join(' '))
  const task = taskOf(title, isParallel || (/^(?:change|update) [a-z ]+$/i.test(title) && isHandbook(document)))
  if (!task) return undefined
  const [, particle = '', rest = ''] = /^((?:up|back|out|down|off)\b ?)?(.*)/.exec(spelled(task.object, document)) ?? []
  return {verb: task.verb, object: particle + withA(rest)}
}

function asNoun(title: string, document: Document): string {
  const task = taskIn(title, document)
  return task ? doing(task) : withThe(spelled(title, document))
}

function titleOf({document, head, tops}: Subject): string {
  if (head) return wholeSentence.test(fullTitle(head)) ? `"${fullTitle(head)}"` : spelled(fullTitle(head), document)
  const titles = tops.slice(0, mostTopics).map((top) => asNoun(fullTitle(top), document))
  return listOf(within(titles, 150))
}

export function materialOf(subject: Subject): Material {
  const {document, head} = subject
  const title = titleOf(subject)
  const said = new Set(head ? wordsOf(title).map(stemOf) : [])
  const topics = topicsOf(subject).filter((topic) => wordsOf(topic).some((word) => !said.has(stemOf(word))))
  return {
    subject,
    title,
    task: head && taskIn(fullTitle(head), document),
    topics: topics.slice(0, mostTopics).map((topic) => asNoun(topic, document)),
    mentions: mentionsOf(subject).filter((text) => !title.includes(text)),
    summary: summaryOf(subject, withThe(title))
  }
}

/** Ends the first sentence with the subject's parts. With nothing to name, the author's opening follows it. */
export function withParts(start: string, {subject, topics, mentions}: Material, characters: number): string {
  const [inHandbook, opening] = [isHandbook(subject.document), openingOf(subject)]
  const wantsThings = topics.length < 2 && (mentions.length === 0 || inHandbook)
  const isBare = topics.length + mentions.length === 0 && !opening
  const items = within([...topics, ...(wantsThings ? thingsOf(subject, isBare || inHandbook) : [])], characters)
  if (items.length > 0) return `${start}, including ${listOf(items)}.`
  return opening ? `${start}. ${opening}` : `${start}.`
}
