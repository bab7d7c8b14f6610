// An English description says what the text does, then when to use it. Where the author gives no words, it says less.
import {joinWith, phrases} from '../document/phrases.js'
import {wordsOf} from '../document/titles.js'
import {spellInSentence} from './casing.js'
import {isAction, isVague, takeFitting, type Subject, type Wording} from './subject.js'
import {findUsualSubject, type UsualSubject} from './usual.js'

/** The two halves of a description, before the text's contents and files are added. */
interface Frame {
  what: string
  /** It starts with "when" or a word like it. */
  when: string
}

const saysWhenToUse =
  /^(?:use|read|apply|follow|run) (?:this|these)(?: \w+){0,2} ((?:when|whenever|if|for|before|after) [^:]{8,140}?)[.:]?$/i
const startsWithTask = /^((?:when|whenever|before) (?:\w+ing|you|(?:an?|the) (?:user|customer))\b[^,:]{5,90})[,:]/i
/** The end of a heading may name the kind of text and not its subject: nobody works on "DNS architecture", but on DNS. */
const kindOfText =
  /(?<=\w)(?<!al|ed|en|ic|ive|usage|multi-\w+) (?:architecture|internals|implementation|guidelines|best practices|guide|documentation|notes|overview|details|(?<= \S+ )(?:patterns|conventions?|rules|examples))$/i
/** A heading that has one of these is a statement or a question, and cannot stand in the place of a noun. */
const isSentence = /\b(?:is|are|does|do|must|needs?|should|not|what|why|how|where)\b|^(?:for|from) |[→↔…]/i
/** Words that take no article. */
const uncounted =
  /(?:ing|ion|ment|ity|[ae]nce|ship|[^su]s|data|support|storage|setup|access|control|logic|style|state|memory|output|mode|ery)$/

/** The author's own words on when a section is needed. */
function findOccasion(opening: string[]): string | undefined {
  const [first = ''] = opening
  const clause = opening.map((text) => saysWhenToUse.exec(text)?.[1]).find(Boolean) ?? startsWithTask.exec(first)?.[1]
  if (!clause || /[<>]|---|\([^)]*$/.test(clause)) return undefined
  return clause.charAt(0).toLowerCase() + clause.slice(1).replaceAll('`', '')
}

/** The author's first sentence, where it reads alone, and names the subject or is long enough to say something. */
function findSummary({opening: [first = ''], titles}: Subject): string | undefined {
  const sentence = first.replaceAll('`', '')
  // A lead-in is whole if it ends in a noun after a preposition, as in "… connects through bastion hosts:".
  const isWhole = /^[\p{L}\d].{25,170}(?:\.|\b(?:for|through|via|across|in|of|with)(?: [\w-]+){0,3} \w{3,}s:)$/u.test(
    sentence
  )
  const pointsAway =
    /[<>]|---|https?:|\b(?:above|below|follow\w*|see|here|these)\b|^(?:this|it|they|both|use|when|if|for|after|before)\b|^\w+: /i.test(
      sentence
    )
  const listStems = (text: string): string[] =>
    wordsOf(text).flatMap((word) => (word.length > 2 ? word.slice(0, 4) : []))
  const namesSubject = listStems(titles.join(' ')).some((stem) => listStems(sentence).includes(stem))
  return isWhole && !pointsAway && (namesSubject || sentence.length > 45) ? sentence.slice(0, -1) : undefined
}

/** A heading as a noun in a sentence, with an article if it takes one. */
function nameThing(title: string, prose: string): string {
  const spelled = spellInSentence(title.replace(/^(?:important|advanced|enhanced) (?=\S+ \S)/i, ''), prose)
  if (/^[a-z]\S*$/.test(title)) return title
  const head =
    spelled
      .split(/ (?:for|with|in|to|of|and|by|from|via) |, /)[0]
      ?.split(' ')
      .at(-1) ?? ''
  const takesArticle = /^[a-z]+$/.test(head)
    ? !uncounted.test(head)
    : /^(?:API|CLI|[GT]?UI|SDK)$/.test(head) || prose.includes(`the ${spelled}.`)
  return takesArticle && !/^(?:the|an?|your|all) /.test(spelled) ? `the ${spelled}` : spelled
}

/** A heading without its label, as in "Layer 2: The engine", and without the remark after a dash. */
function trimTitle(title: string): string {
  return title.replace(/^(?:\S+ [\dA-Z]\w?|NEW): /, '').split(/ [-–—]+ |: /)[0] as string
}

/** For a text whose contents cannot be named, so that the description does not say its heading twice and no more. */
function explainThing(thing: string, form: Subject['form']): string {
  if (form === 'commands') return `Gives the commands for ${thing}`
  const isList = form === 'list' && /^(?!the |all )[^,]*[^su]s$/.test(thing)
  return isList ? `Lists the ${thing}` : `Explains ${thing}`
}

/** The one heading that says what a subject is, and the thing that it belongs to if it says too little alone. */
function findHeading({titles, parent, prose}: Subject): {title: string; above?: string} {
  const [first = ''] = titles
  const title = trimTitle(titles.length === 1 && !isVague(first) ? first : (parent ?? first))
  const isBelow = parent && !parent.startsWith(title) && !findUsualSubject(parent) && !isSentence.test(parent)
  return {title, above: isBelow ? nameThing(trimTitle(parent), prose) : undefined}
}

/** The usual subject that all of a subject's headings are on, if there is one. */
export function findSharedSubject(subject: Subject): UsualSubject | undefined {
  const {title, above} = findHeading(subject)
  const [first, ...rest] = (subject.parent ? [title] : subject.titles.map(trimTitle)).map(findUsualSubject)
  return above || rest.some((other) => other !== first) ? undefined : first
}

function chooseFrame(subject: Subject, isForBot: boolean, hasContents: boolean): Frame {
  const {titles, parent, prose, form, isAboutCode} = subject
  const usual = isForBot ? undefined : findSharedSubject(subject)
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
  const {title, above} = findHeading(subject)
  const owner = above ? ` for ${above}` : ''
  const spelled = spellInSentence(title, prose) + owner
  if (/^(?:how (?:to|do I)|run|add|create|update|write|generate) \S/i.test(title)) {
    const task = spelled.replace(/^how (?:to|do I) /i, '')
    return {what: `Explains how to ${task}`, when: `when you need to ${task}`}
  }
  if (isAction(title))
    return {
      what: `Gives ${form === 'steps' || form === 'commands' ? `the ${form} for` : 'guidance on'} ${spelled}`,
      when: `when ${spelled}`
    }
  if (isSentence.test(title) || isVague(title)) return {what: `Covers “${title}”`, when: `${when} “${title}”`}
  const [whole, thing] = [title, title.replace(kindOfText, '')].map((one) => nameThing(one, prose) + owner) as [
    string,
    string
  ]
  return {what: hasContents || isForBot ? `Explains ${whole}` : explainThing(whole, form), when: `${when} ${thing}`}
}

/** What the text holds, as the end of a sentence: its headings, or else its first sentence, or else its entries. */
function describeContents(subject: Subject): string {
  const {titles, topics, entries, prose} = subject
  const headings = topics.length > 1 ? topics : titles
  const summary = headings.length > 1 ? undefined : findSummary(subject)
  if (summary) return `. ${summary}`
  const all = (headings.length > 1 ? headings : titles.some(isAction) ? [] : entries).filter(
    (item) => !isSentence.test(item)
  )
  // Single words side by side may well be names.
  const areWords = all.every((item) => !item.includes(' '))
  const items = takeFitting(all).map((item) =>
    item.startsWith('`') || areWords ? item.replaceAll('`', '') : spellInSentence(trimTitle(item), prose)
  )
  return items.length > 1
    ? `: ${joinWith(phrases.en.and, items.length < all.length ? [...items, 'more'] : items, phrases.en)}`
    : ''
}

export function describeInEnglish(subject: Subject, isForBot: boolean): Wording {
  const contents = describeContents(subject)
  const frame = chooseFrame(subject, isForBot, contents !== '')
  const when = findOccasion(subject.opening) ?? frame.when
  // A map names files of every kind, and none of them calls for it.
  const files = findSharedSubject(subject)?.isMap ? [] : subject.files.filter((file) => !when.includes(file))
  const where = files.length > 0 ? `, or when changing ${joinWith(phrases.en.or, files, phrases.en)}` : ''
  const task = when.replace(/^when (?=\w+ing\b)/, '')
  const ownFiles = files.filter((file) => !file.endsWith('/')).map((file) => `\`${file}\``)
  return {
    description: `${frame.what}${contents}. Use ${when}${where}.`,
    trigger: task.charAt(0).toUpperCase() + task.slice(1) + (ownFiles.length > 0 ? ` (${ownFiles.join(', ')})` : '')
  }
}
