// An English description says what the text does, then when to use it. Where the author gives no words, it says less.
import {joinWith, phrases} from '../document/phrases.js'
import type {Contents} from './contents.js'
import {dropKindOfText, isStatement, nameThing, spellInSentence, trimTitle} from './headings.js'
import {findOccasion, findSummary} from './opening.js'
import {isAction, isVague, listFitting, takeFitting, type Subject} from './subject.js'
import {chooseHeading, findUsualSubject} from './usual.js'

/** The two halves of a description, before the text's contents and files are added. */
interface Frame {
  what: string
  /** It starts with "when" or a word like it. */
  when: string
  /** It only quotes a heading, and so names no occasion. */
  isQuoted?: true
}

const mostTasks = 2
/** In characters. Every request pays for it. */
const longestSample = 70
const startsWithOccasion = /^(?:when|before) /i

/** For a text whose contents cannot be named, so that the description does not say its heading twice and no more. */
function explainThing(thing: string, form: Contents['form']): string {
  if (form === 'commands' && !/\bcommands$/.test(thing)) return `Gives the commands for ${thing}`
  const isList = (form === 'list' || form === 'commands') && /^(?!the |all )[^,]*[^su]s$/.test(thing)
  return isList ? `Lists the ${thing}` : `Explains ${thing}`
}

function chooseFrame(subject: Subject, isForBot: boolean, hasContents: boolean): Frame {
  const [{titles, parent}, {prose, form, isAboutCode}] = [subject, subject.readContents()]
  const usual = isForBot ? undefined : findUsualSubject(subject)
  if (usual) return {what: usual.summary, when: `when ${usual.occasion}`}
  const when = isForBot ? 'when the conversation is about' : isAboutCode ? 'when working on' : 'when working with'
  if (titles.length > 1 && (!parent || isVague(parent))) {
    const things = joinWith(
      phrases.en.or,
      takeFitting(titles).map((one) => spellInSentence(one, prose)),
      phrases.en
    )
    return {what: 'Covers several subjects', when: `${titles.every(isAction) ? 'when' : when} ${things}`}
  }
  const {title, above} = chooseHeading(subject)
  const owner = above ? ` for ${nameThing(above, prose)}` : ''
  const spelled = spellInSentence(title, prose) + owner
  if (/^(?:how (?:to|do I)|run|add|create|update|write|generate) \S/i.test(title)) {
    const task = spelled.replace(/^how (?:to|do I) /i, '')
    return {what: `Explains how to ${task}`, when: `when you need to ${task}`}
  }
  if (startsWithOccasion.test(title)) return {what: `Says what to do ${spelled}`, when: spelled}
  if (isAction(title))
    return {
      what: `Gives ${form === 'steps' || form === 'commands' ? `the ${form} for` : 'guidance on'} ${spelled}`,
      when: `when ${spelled}`
    }
  if (isStatement(title) || isVague(title))
    return {what: `Covers “${title}”`, when: `${when} “${title}”`, isQuoted: true}
  const subjectOnly = isVague(dropKindOfText(title)) ? title : dropKindOfText(title)
  const [whole, thing] = [title, subjectOnly].map((one) => nameThing(one, prose) + owner) as [string, string]
  return {what: hasContents || isForBot ? `Explains ${whole}` : explainThing(whole, form), when: `${when} ${thing}`}
}

/** The things that a text holds: its headings, or else its entries. Code keeps its backticks. */
function listContents(subject: Subject): string[] {
  const [{titles, topics}, {entries, prose}] = [subject, subject.readContents()]
  const headings = topics.length > 1 ? topics : titles
  const all = (headings.length > 1 ? headings : titles.some(isAction) ? [] : entries).filter(
    (item) => !isStatement(item) && !isVague(item)
  )
  // Single words side by side may well be names.
  const areWords = all.every((item) => !item.includes(' '))
  return all.map((item) => (item.startsWith('`') || areWords ? item : spellInSentence(trimTitle(item), prose)))
}

/** What the text holds, as the end of a sentence: its headings, or else its first sentence, or else its entries. */
function describeContents(subject: Subject): string {
  const [{titles, topics}, {prose}] = [subject, subject.readContents()]
  const hasHeadings = topics.length > 1 || titles.length > 1
  const summary = hasHeadings ? undefined : findSummary(subject)
  if (summary) return `. ${summary}`
  const [only = ''] = hasHeadings ? [] : topics.map(trimTitle)
  if (only.includes(' ') && !isStatement(only)) return `, including ${spellInSentence(only, prose)}`
  const all = listContents(subject)
  const items = takeFitting(all).map((item) => item.replaceAll('`', ''))
  return items.length > 1
    ? `: ${joinWith(phrases.en.and, items.length < all.length ? [...items, 'more'] : items, phrases.en)}`
    : ''
}

/** A few of the things that a text holds, for an index line that would otherwise be a bare heading. */
function sampleContents(subject: Subject): string | undefined {
  const [title = '', ...others] = subject.titles
  const isNew = (item: string): boolean => !item.toLowerCase().includes(title.toLowerCase())
  const all = others.length > 0 ? [] : listContents(subject).filter(isNew)
  return takeFitting(all, longestSample).length > 1 ? listFitting(all, ', ', longestSample) : undefined
}

/** Whether the words for a subject would tell a reader when to open its skill. */
export function canNameOccasion(subject: Subject): boolean {
  const mayBeQuoted = isStatement(chooseHeading(subject).title)
  return !mayBeQuoted || findOccasion(subject) !== undefined || !chooseFrame(subject, false, false).isQuoted
}

/** The `remark` is what the index line says after the heading, where there is more to say. */
export function describeInEnglish(subject: Subject, isForBot: boolean): {description: string; remark?: string} {
  const contents = describeContents(subject)
  const [frame, usual] = [chooseFrame(subject, isForBot, contents !== ''), findUsualSubject(subject)]
  const isTask = subject.titles.some((title) => isAction(title) || startsWithOccasion.test(title))
  // A procedure inside a longer text would otherwise not be found by the task that it is for.
  const tasks = (isTask ? [] : subject.tasks.slice(0, mostTasks)).map((task) =>
    spellInSentence(trimTitle(task), subject.readContents().prose)
  )
  const authors = findOccasion(subject)
  const occasion = authors ?? frame.when
  const when = /^when \w+ing\b/.test(occasion)
    ? joinWith(', or ', [...occasion.split(', or '), ...tasks], phrases.en)
    : occasion
  // A map names files of every kind, and none of them calls for it.
  const files = usual?.isMap ? [] : subject.files.filter((file) => !when.includes(file))
  const listChoices = (items: string[]): string => joinWith(phrases.en.or, items, phrases.en)
  const ownFiles = files.filter((file) => !file.endsWith('/')).map((file) => `\`${file}\``)
  const remarks = [
    (authors ?? usual) && when,
    tasks.length > 0 && `also when ${listChoices(tasks)}`,
    ownFiles.length > 0 && ownFiles.join(', ')
  ]
  // Folders say more than a sample, and the index adds them itself.
  const chooseRemark = (): string | undefined =>
    remarks.find((remark) => typeof remark === 'string') ?? (files.length === 0 ? sampleContents(subject) : undefined)
  return {
    description: `${frame.what}${contents}. Use ${when}${files.length > 0 ? `, or when changing ${listChoices(files)}` : ''}.`,
    remark: isTask ? undefined : chooseRemark()
  }
}
