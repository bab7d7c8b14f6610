import {taskVerbs} from '../classify/heading-words.js'
import {keyWordsOf, plainTitle, stemOf, wordsOf} from '../classify/headings.js'
import {statementsIn, type Subject} from './subject.js'
import {functionWords} from './words.js'

const longestSummary = 170
const summaryHeading = /^(?:purpose|overview|goal|summary|description|what to do|what (?:it|this) does)$/i
export const useWhen =
  /^(?:use|invoke|read|follow|apply|load|run(?= this| it)) (?:this(?: [a-z]+)? |it |an? [A-Z]\w+ )?(?:only )?((?:when|whenever|if|before|after) .+)/i
const describingVerbs = new Set('automate define describe explain help infer list provide show'.split(' '))

export function withoutTicks(text: string): string {
  return text.replaceAll('`', '').replace(/[.:]$/, '')
}

/** A long sentence up to the point where it starts to elaborate, if there is one. */
export function mainClause(text: string, longest: number): string | undefined {
  const plain = withoutTicks(text)
  const breaks = [
    ...plain.matchAll(/ [—–-] |[:;] | \(|, (?:then|so|which|including|optionally|e\.g)\b| by (?=\w+(?:ly \w+)?ing\b)/g)
  ].map(({index}) => index)
  const end = [plain.length, ...breaks.reverse()].find(
    (at) => at <= longest && plain.slice(0, at).split('(').length === plain.slice(0, at).split(')').length
  )
  return end !== undefined && end > 20 ? plain.slice(0, end) : undefined
}

function openingsOf(subject: Subject): string[] {
  const {head, tops} = subject
  if (!head || tops.length > 1) return []
  const sections = [head, ...head.children.filter(({title}) => summaryHeading.test(plainTitle(title)))]
  return sections.flatMap((section) => {
    const [first] = statementsIn(subject, [section])
    return first?.type === 'paragraph' ? first.sentences.slice(0, 1).map(({text}) => text) : []
  })
}

export interface Summary {
  /** A whole sentence in the third person. */
  sentence: string
  /** The task that it names, if it names one. */
  task?: {verb: string; object: string}
}

const hasFiniteVerb =
  /\b(?:is|are|was|were|has|have|can|must|should|will|live|go|use|run|need|require)\b|\w{3}s (?:an?|the|all|every|its) /

/** A verb with its object, up to where the object starts to elaborate. "Run X to find Y" is about finding Y. */
function taskIn(verb: string, rest: string): Summary['task'] {
  const [, purpose = '', goal = ''] = (/^(?:run|use)$/.test(verb) && / to (\w+) (.+)/.exec(rest)) || []
  const [, second = '', shared = ''] = /^and (\w+) (.+)/.exec(rest) ?? []
  if (taskVerbs.has(second)) return taskIn(second, shared)
  if (taskVerbs.has(purpose)) return taskIn(purpose, goal)
  const ends = [
    ...`${rest},`.matchAll(
      /[,:;(]| (?:with|from|for|by|before|after|across|using|through|that|which|the way|in|on|to|and (?=\w+s |\w+ an? ))\b/g
    )
  ].map(({index}) => index)
  const end =
    ends.findLast(
      (at, place) =>
        at <= 45 &&
        !ends.slice(0, place).some((earlier) => /^[,:;(]|^ (?:that|which|the way|and)/.test(rest.slice(earlier))) &&
        rest[at] !== ','
    ) ?? ends[0]
  const object = rest.slice(0, end).trim()
  return taskVerbs.has(verb) &&
    !/^(?:take|automate|work)$/.test(verb) &&
    object.length < 60 &&
    /^(?!and |which |that |if )\S+ \S/.test(object)
    ? {verb, object}
    : undefined
}

function summarise(clause: string, stems: string[], title: string): Summary | undefined {
  const [first = '', second = ''] = wordsOf(clause)
  const rest = clause.slice(first.length + 1)
  const base = [first.replace(/s$/, ''), first.replace(/es$/, ''), first.replace(/ies$/, 'y')].find(
    (verb) => verb !== first && (taskVerbs.has(verb) || describingVerbs.has(verb))
  )
  const echoes = (text: string): boolean => wordsOf(text).some((word) => stems.includes(stemOf(word)))
  const [, subject = '', predicate] =
    /^(?:The )?((?:[\w./-]+ ){1,4}?)((?:provides|manages|handles|allows|enables|lets|supports|implements|stores|tracks|controls|defines|detects|generates|sends|runs|keeps|is an?) .+)/.exec(
      clause
    ) ?? []
  if (
    predicate &&
    stems.length > 0 &&
    stems.every((stem) => wordsOf(subject).map(stemOf).includes(stem)) &&
    !/s$/.test(title)
  )
    return {sentence: `Covers ${title}, which ${predicate}.`}
  if (hasFiniteVerb.test(` ${rest}`.split(/ (?:that|which|when|to|and) /)[0] ?? '')) return undefined
  if (
    base &&
    (/^(?:an?|the|all|every)$/.test(second) ||
      /^(?:re)?(?:generate|create|automate|produce|validate|describe|explain|provide)$/.test(base))
  ) {
    return {sentence: `${clause}.`, task: taskIn(base, rest)}
  }
  if (describingVerbs.has(first) && first !== 'list') return {sentence: `${clause.slice(0, first.length)}s ${rest}.`}
  return taskVerbs.has(first) &&
    first !== 'use' &&
    echoes(clause) &&
    (first !== 'run' || /^run/i.test(title) || / to /.test(rest))
    ? {sentence: `Explains how to ${first} ${rest}.`, task: taskIn(first, rest)}
    : undefined
}

const needsContext = /\b(?:you|your|we|our|i|this|these|it|them|following|below|above|not|never|always|first)\b|[<>$]/i

/** The author's own first sentence, if it says what the section is for. `title` is the subject as a noun phrase. */
export function summaryOf(subject: Subject, title: string): Summary | undefined {
  const stems = keyWordsOf(subject.head?.title ?? '').filter((word) => !functionWords.has(word))
  const clauses = openingsOf(subject)
    .filter((opening) => /^[A-Z][a-z].*[^:]$/.test(opening))
    .map((opening) =>
      opening.replace(
        /^This (?:skill|section|guide|workflow|document|command) (?:helps you |will )?(\w)/,
        (_, letter: string) => letter.toUpperCase()
      )
    )
    .flatMap((opening) => mainClause(opening, longestSummary) ?? [])
  return clauses
    .map((clause) => (useWhen.test(clause) || needsContext.test(clause) ? undefined : summarise(clause, stems, title)))
    .find(Boolean)
}

/** The first sentence as it stands, where it describes and needs no context. */
export function openingOf(subject: Subject): string | undefined {
  const [opening] = openingsOf(subject)
  const isOrder = taskVerbs.has(wordsOf(opening ?? '')[0] ?? '')
  if (
    !opening ||
    isOrder ||
    !/[.。]$/.test(opening) ||
    /^(?:[^ ]{1,12}[:：]|(?:this|these|it|they|see|never|always|do not)\b)|\b(?:you|your|we|our|us|below|above|following)\b|[<>$]/i.test(
      opening
    )
  )
    return undefined
  if (opening.length < 140) return opening.replaceAll('`', '')
  const clause = /^(?!If |When )[ -~]*$/.test(opening.slice(0, 20)) && mainClause(opening, 140)
  return clause && /\b(?:is|are|\w{3,}s) /.test(clause) ? `${clause}.` : undefined
}

/** What the author says that a verb applies to, as in "modify its address, payment method or items". */
export function objectsOf(subject: Subject, verb: string): string[] {
  const phrase = '(?:(?!or |and )[a-z]+ ){0,2}[a-z]+'
  const pattern = new RegExp(
    `\\b${verb} (?:its|their|the|an?) ((?:${phrase}, ){1,4}(?:${phrase} )?(?:or|and) ${phrase})[,.]`
  )
  const lists = statementsIn(subject, subject.tops).flatMap(({sentences}) =>
    sentences.map(({text}) => pattern.exec(text.slice(0, 400))?.[1])
  )
  return lists.find(Boolean)?.split(/,? (?:or|and) |, /) ?? []
}

/** What brings a person to a handbook's topic, as it would follow "when a guest". */
export function occasionOf(subject: Subject): string | undefined {
  const sentences = statementsIn(subject, subject.tops)
    .flatMap((statement) => statement.sentences)
    .slice(0, 3)
  const clause =
    /^(?:When|If) an? \w+ ((?:asks|wants|reports|says|needs|complains|requests|calls|writes|cannot|has lost)\b[^<>$]{5,110}?), (?:ask|check|tell|offer|first|look|explain|confirm|start|send|open|apologi[sz]e|find|get|you|we|they|the)\b/
  const ability =
    /^(?:An? )?(?:customer|guest|patient|member|user|tenant|passenger|client|student|employee|policyholder)s? (?:can|may) (\w+ [^<>$]{8,70}?)(?:[,.;]| (?:within|until|before|after|if|when|once|up to|without|at|by|free|as long)\b)/i
  const wish = ability.exec(sentences[0]?.text ?? '')?.[1]
  return (
    sentences.map(({text}) => clause.exec(text)?.[1]).find(Boolean) ??
    (wish && !/^(?:be|only|not|also|have)\b/.test(wish) ? `wants to ${wish}` : undefined)
  )
}
