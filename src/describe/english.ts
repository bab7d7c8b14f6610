import {groupBy, memoize} from '../collections.js'
import {isGeneric, keyWordsOf, plainTitle, stemOf, taskOf, wordsOf} from '../classify/headings.js'
import {taskVerbs} from '../classify/heading-words.js'
import {isHandbook} from '../classify/measure.js'
import type {Document} from '../document/document.js'
import {authorsTrigger, shortTrigger} from './triggers.js'
import {objectsOf, occasionOf, openingOf, summaryOf, type Summary} from './authors-words.js'
import {capitalised, gerundOf, inSentence, withA, withThe} from './grammar.js'
import {echoesTitle, mentionsOf} from './mentions.js'
import {listOf, within} from './phrases.js'
import {fullTitle, topicsOf, type Subject} from './subject.js'
import {thingsOf} from './things.js'
import {activities, occasions, synonyms, textKind, verbsOfNouns} from './words.js'

export interface Wording {
  /** One or two sentences on what the skill covers. */
  what: string
  /** One sentence on when to use it. */
  when: string
  /** The index line's text. */
  trigger: string
}

interface Material {
  subject: Subject
  /** As it is spelled within a sentence. */
  title: string
  topics: string[]
  mentions: string[]
  summary?: Summary
}

interface Task {
  verb: string
  object: string
}

const audienceOf = memoize(({text}: Document): string => {
  const people = text
    .toLowerCase()
    .match(
      /\b(?:customer|guest|patient|caller|passenger|member|tenant|resident|student|employee|policyholder|client|owner|buyer|rider|donor|learner|borrower|candidate|attendee|user)(?=s?\b)/g
    )
  const [person] = [...groupBy(people ?? [], (word) => word)].sort((a, b) => b[1].length - a[1].length)[0] ?? []
  return person ? withA(person) : 'someone'
})

const taskObjects = memoize(
  ({sections}: Document) => new Set(sections.flatMap(({title}) => taskOf(title)?.object.toLowerCase() || []))
)

/** Ends the first sentence with the subject's parts. With nothing to name, the author's opening follows it. */
function withParts(start: string, {subject, topics, mentions}: Material, characters: number): string {
  const wantsThings = topics.length < 2 && (mentions.length === 0 || isHandbook(subject.document))
  const isBare = topics.length + mentions.length === 0 && !openingOf(subject)
  const items = within(
    wantsThings ? [...topics, ...thingsOf(subject, isBare || isHandbook(subject.document))] : topics,
    characters
  )
  const opening = items.length === 0 && openingOf(subject)
  return items.length > 0 ? `${start}, including ${listOf(items)}.` : `${start}.${opening ? ` ${opening}` : ''}`
}

function doing({verb, object}: Task): string {
  return `${gerundOf(verb)} ${object}`.trim()
}

/** "add or create a page", in the words that a request may have. */
function asked({verb, object}: Task): string {
  const others = /^(?:up|back|out|down|off|with|to|on|in|via)\b/.test(object) ? [] : (synonyms[verb] ?? [])
  return `${listOf([verb, ...others], ' or ')} ${object.replace(/\bPR\b/, 'pull request (PR)')}`.trim()
}

/** Subheadings such as "When you open the PR", and a lone one that is a task, say when the section applies. */
function momentsOf({head, document}: Subject): string[] {
  return (head?.children ?? []).flatMap(({title}) => {
    const [, verb = '', object = ''] = /^when you (\w+) ([^:(—]{3,30})(?:$|[:(—])/i.exec(plainTitle(title)) ?? []
    const task = head?.children.length === 1 ? taskOf(title) : undefined
    if (task?.object) return [doing({verb: task.verb, object: inSentence(task.object, document)})]
    return taskVerbs.has(verb) ? [doing({verb, object: object.trim()})] : []
  })
}

function asTask(material: Material, task: Task): Wording {
  const {subject, mentions, summary} = material
  if (isHandbook(subject.document)) {
    const objects = objectsOf(subject, task.verb)
    const start = `Gives the rules for ${doing(task)}`
    const what = objects.length > 1 ? `${start}: its ${listOf(objects, ' or ')}.` : withParts(start, material, 110)
    return {what, when: `Use when ${audienceOf(subject.document)} wants to ${asked(task)}.`, trigger: doing(task)}
  }
  const tools = mentions.length > 0 ? `, using ${listOf(mentions.slice(0, 2))}` : ''
  const start = `Explains how to ${task.verb} ${task.object}`.trim()
  const what =
    summary?.sentence ??
    (material.topics.length > 1 || !tools || openingOf(subject) ? withParts(start, material, 100) : `${start}${tools}.`)
  const when = /^(?:work|use|handle|manage|maintain|track)$/.test(task.verb) ? doing(task) : `asked to ${asked(task)}`
  const moments = momentsOf(subject).slice(0, 2)
  const also = moments.length > 0 ? `, or when ${listOf(moments, ' or ')}` : ''
  return {
    what,
    when: `Use when ${when}${also}.`,
    trigger: listOf([triggerFor(material, doing(task)), ...moments], ' or ')
  }
}

/** The author's first sentence often says the task in fuller words than the heading. */
function triggerFor({title, summary}: Material, fallback: string): string {
  if (!summary?.task) return fallback
  const said = new Set(wordsOf(doing(summary.task).replace(/pull request/i, 'pr')).map(stemOf))
  const keys = keyWordsOf(title).slice(taskOf(title) ? 1 : 0)
  return keys.filter((stem) => !said.has(stem)).length <= (keys.length - 1) / 2 || taskOf(title)
    ? doing(summary.task)
    : `${fallback} (${doing(summary.task)})`
}

function asHandbookTopic(material: Material): Wording {
  const {subject, title} = material
  const change = /^(\w+) changes$/.exec(title)?.[1]
  const usual = change
    ? `wants to change or update ${withA(change)}`
    : occasions.find(([heading]) => heading.test(title))?.[1]
  const own = occasionOf(subject)
  const occasion = own ? `${own}, or ${usual ?? 'has another question on this subject'}` : usual
  const start = `Gives the policy on ${withThe(title)}`
  const opening = !occasion && material.topics.length < 2 && openingOf(subject)
  const what = opening
    ? `${start}. ${opening}`
    : occasion && material.topics.length < 2
      ? `${start} and how to apply it.`
      : withParts(start, material, 70)
  return {
    what,
    when: `Use when ${audienceOf(subject.document)} ${occasion ?? `asks about ${withThe(title)}`}.`,
    trigger: title
  }
}

/** "Documentation review" is about reviewing documentation. */
function activityOf(title: string): string | undefined {
  const [, object = '', noun = ''] = /^((?!.* and ).+(?:[^s]s|tion|code|data)) (\w+)$/.exec(title) ?? []
  const verb = verbsOfNouns.get(noun)
  return activities.find(([heading]) => heading.test(title.toLowerCase()))?.[1] ?? (verb && doing({verb, object}))
}

/** "Logging guidelines" are about logging, but the "provider pattern" is not about "provider". */
function subjectIn(title: string): string {
  const bare = title.replace(textKind, '')
  return bare.includes(' ') || (bare && withA(bare) === bare) ? bare : title
}

function asTopic(material: Material): Wording {
  const {subject, title, topics, mentions, summary} = material
  if (summary?.task)
    return {
      what: summary.sentence,
      when: `Use when asked to ${asked(summary.task)}.`,
      trigger: triggerFor(material, title)
    }
  const activity = activityOf(title)
  const isVague = isGeneric(title) || !subject.head
  const isRemainder = isVague && subject.tops.length > 1
  const what =
    summary?.sentence ??
    (isRemainder
      ? `Covers ${listOf(within(topics, 160)) || title}.`
      : isVague && topics.length > 1 && !activity
        ? `Covers ${withThe(title)}.`
        : withParts(`Covers ${withThe(title)}`, material, 120))
  const code = listOf(within(mentions, 56), ' or ')
  const area =
    isVague && topics.length > 0
      ? isRemainder && topics.length > 1
        ? 'one of them'
        : listOf(within(topics, 120), ' or ')
      : withThe(subjectIn(title)).replace(/^".*"$/, 'something that this concerns')
  const doings = activity && !isRemainder ? activity : /^using /.test(area) ? area : `working on ${area}`
  const when = code && (!activity || topics.length < 2) ? `${doings}, or when a task involves ${code}` : doings
  const path = mentions.find(
    (text) => /^(?!docs\/).*\//.test(text) && !/__|\.md$/.test(text) && text.length < 32 && echoesTitle(subject, text)
  )
  const parts = within(
    topics.map((topic) => topic.replace(/^the /, '')),
    64
  )
  const aside = /\((?=.*[/,])([^()`_]{3,30})\)$/.exec(plainTitle(subject.head?.title ?? ''))?.[1]
  const hint = isVague
    ? within(topics, 60).join(', ')
    : (aside ?? path ?? (wordsOf(title).length < 4 && parts.length > 1 ? parts.join(', ') : ''))
  const trigger = isRemainder
    ? listOf(within(topics, 80)) || title
    : (activity ?? (hint ? `${title} (${hint})` : title))
  return {what, when: `Use when ${when}.`, trigger}
}

function asManual({subject: {manual, document}, topics}: Material): Wording {
  const spelling =
    manual?.name && new RegExp(`\\b${manual.name.replace(/\W/g, '[- ]')}\\b`, 'i').exec(document.text)?.[0]
  const name = spelling ?? manual?.name ?? manual?.site ?? 'the pasted manual'
  const what = `Holds the documentation of ${name}, with pages on ${listOf(within(topics, 220))}.`
  return {
    what,
    when: `Use when writing code with ${name} or looking up its API or options.`,
    trigger: `Looking up the documentation of ${name}`
  }
}

export function inEnglish(subject: Subject): Wording {
  const {document, head, tops, manual} = subject
  const spelled = (title: string): string =>
    inSentence(
      title.replace(/^[a-z]+(?:-[a-z]+){2,}$/, (slug) => slug.replaceAll('-', ' ')),
      document
    )
  // "Book flight" is a task beside "Cancel flight".
  const isParallel = (title: string): boolean => taskObjects(document).has(wordsOf(title).slice(1).join(' '))
  const taskIn = (title: string): Task | undefined => {
    const task =
      taskOf(title) ??
      (isParallel(title) || (/^(?:change|update) [a-z ]+$/i.test(title) && isHandbook(document))
        ? taskOf(title, true)
        : undefined)
    const [, particle = '', rest = ''] = /^((?:up|back|out|down|off)\b ?)?(.*)/.exec(spelled(task?.object ?? '')) ?? []
    return task && {verb: task.verb, object: particle + withA(rest)}
  }
  const asNoun = (title: string): string => {
    const task = taskIn(title)
    return task ? doing(task) : withThe(spelled(title))
  }
  const isSentence = /(?:^| )(?:is|are|have|has|must|should|can|do|does|why|never|always) /i.test(
    head ? fullTitle(head) : ''
  )
  const title = head
    ? isSentence
      ? `"${fullTitle(head)}"`
      : spelled(fullTitle(head))
    : listOf(
        within(
          tops.map((top) => asNoun(fullTitle(top))),
          150
        )
      )
  const stems = new Set(head ? wordsOf(title).map(stemOf) : [])
  const topics = topicsOf(subject)
    .filter((topic) => wordsOf(topic).some((word) => !stems.has(stemOf(word))))
    .slice(0, 30)
    .map(asNoun)
  const material = {
    subject,
    title,
    topics,
    mentions: mentionsOf(subject).filter((text) => !title.includes(text)),
    summary: summaryOf(subject, withThe(title))
  }
  const task = head && taskIn(fullTitle(head))
  const wording = manual
    ? asManual(material)
    : task
      ? asTask(material, task)
      : isHandbook(document) && head
        ? asHandbookTopic(material)
        : asTopic(material)
  const trigger = wording.trigger.replace(/^the |^"(.*)"/, '$1')
  // A bare heading says what a skill is; the author's own clause says when it is needed.
  const stated = !task && !trigger.includes('(') && shortTrigger(subject)
  return {
    what: wording.what,
    when: authorsTrigger(subject, wording.when) ?? wording.when,
    trigger: capitalised(stated ? `${trigger} (${stated})` : trigger)
  }
}
