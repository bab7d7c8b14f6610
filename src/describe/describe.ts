// Offline wording says what a skill is for and when, in the author's words. Where it has none, it says less.
import {fill, joinWith, phrases, type Phrases} from '../document/phrases.js'
import {isAction, isVague, type Subject} from './subject.js'

export interface Wording {
  description: string
  /** The text of the index line. */
  trigger: string
}

/** In characters: what an index line quotes of a description. */
const longestQuote = 120
export const longestTrigger = 300
/** In characters. */
const longestList = 130
const mostTopics = 6

const saysWhenToUse =
  /^(?:use|read|apply|follow|run) (?:this|these)(?: \w+){0,2} ((?:when|whenever|if|for|before|after) [^:]{8,140}?)[.:]?$/i
const startsWithTask = /^((?:when|whenever|before) (?:\w+ing|you|(?:an?|the) (?:user|customer))\b[^,:]{5,90})[,:]/i
/** When the subjects that most projects have are needed. Any other is needed when one works on it. */
const usualOccasions: [subject: RegExp, occasion: string][] = [
  [
    /troubleshoot|common (?:issues|problems|errors)|known issues|^debugging$/i,
    'something fails or behaves unexpectedly'
  ],
  [/\bmap$|^where\b|\b(?:files|dirs|directories|folders)$/i, 'looking for the code that a task needs'],
  [
    /^(?:(?:project|code|codebase|repository|directory|high-level|overall|system|current|technical) )?(?:architecture|structure|layout|organi[sz]ation)(?: overview)?$/i,
    'finding where code belongs, or changing how the parts work together'
  ],
  [
    /^(?:(?:development|local|environment|first-time|initial) )*(?:setup|installation)$|^getting started$/i,
    'setting up or repairing a development environment'
  ],
  [/^(?:release|publishing)(?: process| workflow| management|s)?$/i, 'preparing or publishing a release'],
  [/^deployment(?: process)?$/i, 'deploying, or changing how the project is deployed'],
  [/^(?:configuration|environment variables)(?: reference| options)?$/i, 'adding, changing or looking up a setting'],
  [/^test(?:s|ing)?\b|\btest(?:s|ing)$/i, 'writing, running or fixing tests'],
  [/^changelog/i, 'recording a change for users'],
  [/\bcommands$/i, 'looking for the command to run']
]

/** The author's own words on when a section is needed. */
function findOccasion(opening: string[]): string | undefined {
  const [first = ''] = opening
  const clause = opening.map((text) => saysWhenToUse.exec(text)?.[1]).find(Boolean) ?? startsWithTask.exec(first)?.[1]
  if (!clause || /[<>]|---|\([^)]*$/.test(clause)) return undefined
  return clause.charAt(0).toLowerCase() + clause.slice(1).replaceAll('`', '')
}

/** The author's first sentence, where it reads alone and says more than when to use the text. */
function findSummary([first = '']: string[]): string {
  const sentence = first.replaceAll('`', '')
  const isWhole =
    /^[\p{L}\d].{25,170}\.$/u.test(sentence) && !/[<>]|---|https?:|\b(?:above|below|following|see)\b/i.test(sentence)
  return isWhole && !/^(?:this|these|it|they|use|when)\b/i.test(sentence) ? ` ${sentence}` : ''
}

/** A heading as it reads in mid-sentence. A word keeps its capital only if the prose gives it one there too. */
function lowerTitle(title: string, prose: string): string {
  return title.replace(/ & /g, ' and ').replace(/(?<![\w./])[A-Z][a-z]*(?![\w./]*[\w/])/g, (word) => {
    const isName =
      new RegExp(`[a-z,] ${word}\\b`).test(prose) &&
      !new RegExp(`(?<![\\w/.\`-])${word.toLowerCase()}\\b(?![\\w/.\`-]*[/\`])`).test(prose)
    return isName || (word.length === 1 && word !== 'A') ? word : word.toLowerCase()
  })
}

/** As many of the items as fit. */
function takeFitting(items: string[]): string[] {
  let used = 0
  return items.slice(0, mostTopics).filter((item, at) => (used += item.length + 2) <= longestList || at === 0)
}

function findUsualOccasion({titles: [title = '', second], parent}: Subject): string | undefined {
  return parent || second ? undefined : usualOccasions.find(([pattern]) => pattern.test(title))?.[1]
}

function describeInEnglish(found: Subject): string {
  const {titles, parent, topics, opening, files, prose, isProcedure, isAboutCode} = found
  const list = (items: string[], last: string = ' and '): string =>
    joinWith(
      last,
      takeFitting(items).map((item) => lowerTitle(item, prose)),
      phrases.en
    )
  const [title = ''] = titles
  const isOneTitle = titles.length === 1 && !isVague(title)
  const howTo = isOneTitle && /^how (?:to|do I) /i.test(title)
  const isOrder = isOneTitle && /^(?:run|add|create|update|write|generate) \S/i.test(title)
  const [subject, parts] =
    parent && !isOneTitle
      ? [list([parent]), titles.length > 1 ? titles : topics]
      : isVague(title) && topics.length > 0
        ? [list(topics), []]
        : [list(titles), topics]
  const isTask = isOneTitle && isAction(title)
  const named = `${subject}${parent && isOneTitle ? ` for ${list([parent])}` : ''}`
  const verb = howTo
    ? 'Explains'
    : isOrder
      ? 'Explains how to'
      : isProcedure && isTask
        ? 'Gives the steps for'
        : 'Covers'
  const usual = findUsualOccasion(found)
  const general = isAboutCode ? `before changing or debugging ${named}` : `when a task involves ${named}`
  const task = isTask ? subject : howTo || isOrder ? `you need to ${subject.replace(/^how (?:to|do I) /i, '')}` : usual
  const occasion = findOccasion(opening) ?? (task ? `when ${task}` : general)
  // The occasion may name the subject, which the parts then need not repeat.
  const covered =
    parts.length === 0
      ? named
      : occasion === general && parts.length > 2
        ? list(parts)
        : `${named}, including ${list(parts)}`
  const what = `${verb} ${covered}.`
  const others = usual?.includes(' code ') ? [] : files.filter((file) => !occasion.includes(file))
  return `${what}${parts.length > 0 ? '' : findSummary(opening)} Use ${occasion}${others.length > 0 ? `, or when changing ${joinWith(' or ', others, phrases.en)}` : ''}.`
}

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
export function describeSkill(found: Subject, name: string, words: Phrases): Wording {
  const subject = found.titles.length > 0 ? found : {...found, titles: [name]}
  const {titles, parent, topics} = subject
  // A heading such as "Common tasks" would tell the reader nothing.
  const named = titles.every(isVague) && !parent && topics.length > 0 ? topics : titles
  const listed = (parent ? `${parent}: ` : '') + takeFitting(named).join(words.comma)
  if (words !== phrases.en)
    return {description: describeWithQuotes(subject, words), trigger: listed.slice(0, longestTrigger)}
  // The author's own occasion says more than a heading does, and so does the usual one.
  const occasion =
    findOccasion(subject.opening) ?? [findUsualOccasion(subject) ?? []].flat().map((task) => `when ${task}`)[0]
  const ownFiles = subject.files.filter((file) => !file.endsWith('/') && !listed.includes(file))
  const where = ownFiles.length > 0 ? `when changing ${ownFiles.map((file) => `\`${file}\``).join(' or ')}` : undefined
  const more = isAction(titles[0] ?? '') ? undefined : (occasion ?? where)
  const trigger = more ? `${listed} (${more})` : listed
  return {description: describeInEnglish(subject), trigger: trigger.slice(0, longestTrigger)}
}

/** The index line for a skill that someone else described: what it says on when to use it, or else how it starts. */
export function triggerFromDescription({name, description}: {name: string; description: string}): string {
  const sentences = description.replace(/\s+/g, ' ').split(/(?<=[.!?。]) (?=\p{Lu})|(?<=。)/u)
  const saysWhen = /^use (?:it |this |this skill )?(?:when|whenever|for) (?!a task involves)(.+)/i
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
