import {taskVerbs} from '../classify/heading-words.js'
import {plainTitle, stemOf, wordsOf} from '../classify/headings.js'
import {listOf} from './phrases.js'
import {statementsIn, type Subject} from './subject.js'
import {functionWords} from './words.js'

const longestSummary = 170
const longestTrigger = 420
const summaryHeading = /^(?:purpose|overview|goal|summary|description|what to do|what (?:it|this) does)$/i
const triggerHeading = /^(?:when to (?:use|apply|invoke|run)|use when|triggers?|trigger (?:phrases|words))\b/i
const useWhen =
  /^(?:use|invoke|read|follow|apply|load) (?:this(?: [a-z]+)? |it )?(?:only )?((?:when|whenever|if|before|after) .+)/i
const describingVerbs = new Set('automate define describe explain help infer list provide show'.split(' '))

function withoutTicks(text: string): string {
  return text.replaceAll('`', '').replace(/[.:]$/, '')
}

/** A long sentence up to the point where it starts to elaborate, if there is one. */
function mainClause(text: string, longest: number): string | undefined {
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

/** The author's own first sentence in the third person, if it says what the section is for. */
export function summaryOf(subject: Subject): string | undefined {
  const stems = wordsOf(subject.head?.title ?? '')
    .filter((word) => !functionWords.has(word))
    .map(stemOf)
  for (const opening of openingsOf(subject)) {
    const isLeadIn = opening.endsWith(':')
    const clause = mainClause(
      opening.replace(
        /^This (?:skill|section|guide|workflow|document|command) (?:helps you |will )?(\w)/,
        (_, letter: string) => letter.toUpperCase()
      ),
      longestSummary
    )
    if (
      !clause ||
      useWhen.test(clause) ||
      /\b(?:you|your|we|our|i|this|these|it|them|following|below|above|not|never|always|first)\b|[<>$]/i.test(clause)
    )
      continue
    const [first = '', second = ''] = wordsOf(clause)
    const base = [first.replace(/s$/, ''), first.replace(/es$/, ''), first.replace(/ies$/, 'y')].find(
      (verb) => verb !== first && (taskVerbs.has(verb) || describingVerbs.has(verb))
    )
    const hasSubject = /\b(?:is|are|was|were|has|have|can|must|should|will|live|go|use|run|need|require)\b/.test(
      clause.split(/ (?:that|which|when|to|and) /)[0]?.slice(first.length) ?? ''
    )
    if (hasSubject || isLeadIn) continue
    if (
      base &&
      (/^(?:an?|the|all|every)$/.test(second) ||
        /^(?:re)?(?:generate|create|automate|produce|validate|describe|explain|provide)$/.test(base))
    )
      return `${clause}.`
    const echoes = wordsOf(clause).some((word) => stems.includes(stemOf(word)))
    if (taskVerbs.has(first) && first !== 'use' && echoes)
      return `Explains how to ${first}${clause.slice(first.length)}.`
  }
  return undefined
}

function triggersListed(subject: Subject): string[] {
  const own = subject.sections.filter(({title}) => triggerHeading.test(plainTitle(title)))
  const items = [
    ...statementsIn(subject, own).filter(({lead}) => !/\bnot\b|n't/i.test(lead?.text ?? '')),
    ...statementsIn(subject, subject.tops).filter(
      ({lead}) =>
        lead && !lead.isHeading && /^(?:use (?:this(?: \w+)? )?when|when to use|triggers?)\W*$/i.test(lead.text)
    )
  ]
  return items
    .filter(({type}) => type !== 'paragraph')
    .flatMap(({sentences}) => sentences.slice(0, 1).map(({text}) => withoutTicks(text)))
}

/** "Use when …", where the author said when. Quoted phrases are kept word for word. */
export function authorsTrigger(subject: Subject): string | undefined {
  const near = subject.sections.filter(
    (section) => subject.tops.includes(section) || triggerHeading.test(plainTitle(section.title))
  )
  const sentences = statementsIn(subject, near).flatMap((statement) => statement.sentences.map(({text}) => text))
  const listed = triggersListed(subject)
  const cue =
    /\b(?:triggers?(?: phrases| words)?(?::| on| when| by)|triggered (?:by|when)|(?:user|customer|someone|they|i) (?:says?|asks?|mentions?|types?|writes?)|asked to)|トリガー|触发|트리거|триггер/i
  const quoted = [...sentences.slice(0, 6).filter((text) => cue.test(text)), ...listed].flatMap(
    (text) => text.match(/["“«「][^"“”«»「」<>]{2,80}["”»」]/g) ?? []
  )
  const stated = sentences
    .slice(0, 3)
    .map(
      (text) =>
        useWhen.exec(text.replace(/^when to use: /i, ''))?.[1] ??
        /^(?:when to use|use when): (.+)/i.exec(text)?.[1]?.replace(/^(?:when )?/i, 'when ')
    )
    .find(Boolean)
  const clause =
    stated && (quoted.length > 0 && stated.length < longestTrigger ? withoutTicks(stated) : mainClause(stated, 200))
  if (clause && quoted.every((phrase) => clause.includes(phrase))) return `Use ${clause}.`
  const phrases = [...new Set(quoted)].slice(0, 12)
  if (phrases.length > 0) return `Use ${clause ? `${clause}, or ` : ''}when the user says ${listOf(phrases, ' or ')}.`
  const bare = sentences
    .slice(0, 6)
    .map((text) => /^trigger(?:s| phrases| words)?: ([^<>]{3,300})$/i.exec(text)?.[1])
    .find(Boolean)
  if (bare)
    return /^when /i.test(bare)
      ? `Use w${withoutTicks(bare).slice(1)}.`
      : `Use when a request mentions ${withoutTicks(bare)}.`
  const cases = listed
    .filter((text) => /^(?:when |\w+ing )/i.test(text) && text.length < 80)
    .slice(0, 3)
    .map((text) => text.replace(/^when /i, '').replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()))
  return cases.length > 0 ? `Use when ${listOf(cases, ' or ')}.` : undefined
}

/** What brings a person to a handbook's topic, as in "When a guest reports a lost key, …". */
export function occasionOf(subject: Subject): string | undefined {
  const sentences = statementsIn(subject, subject.tops)
    .flatMap((statement) => statement.sentences)
    .slice(0, 3)
  const clause =
    /^(?:When|If) (an? \w+ (?:asks|wants|reports|says|needs|complains|requests|calls|writes|cannot|has lost)\b[^<>$]{5,110}?), (?:ask|check|tell|offer|first|look|explain|confirm|start|send|open|apologi[sz]e|find|get|you|we|they|the)\b/
  return sentences.map(({text}) => clause.exec(text)?.[1]).find(Boolean)
}
