import {unique} from '../collections.js'
import {plainTitle} from '../classify/headings.js'
import {mainClause, useWhen, withoutTicks} from './authors-words.js'
import {listOf, within} from './phrases.js'
import {statementsIn, type Subject} from './subject.js'

const longestTrigger = 420
const triggerHeading = /^(?:when to (?:use|apply|invoke|run)|use when|triggers?|trigger (?:phrases|words))\b/i
const triggerLead = /^(?:use (?:this(?: \w+)? )?when|when to use|trigger(?:s| phrases| words)?)\W*$/i
const quoteCue =
  /\b(?:triggers?(?: phrases| words)?(?::| on| when| by)|triggered (?:by|when)|(?:user|customer|someone|they|i) (?:says?|asks?|mentions?|types?|writes?)|asked to|use (?:this |it )?when)|トリガー|触发|트리거|триггер/i

/** The items below "When to use". */
function listedCases(subject: Subject): string[] {
  const own = subject.sections.filter(({title}) => triggerHeading.test(plainTitle(title)))
  const items = [
    ...statementsIn(subject, own).filter(({lead}) => !/\bnot\b|n't/i.test(lead?.text ?? '')),
    ...statementsIn(subject, subject.tops).filter(({lead}) => lead && !lead.isHeading && triggerLead.test(lead.text))
  ]
  return items.flatMap(({type, sentences: [first]}) =>
    type === 'paragraph' || !first ? [] : [withoutTicks(first.text)]
  )
}

function firstSentences(subject: Subject): string[] {
  const near = subject.sections.filter(
    (section) => subject.tops.includes(section) || triggerHeading.test(plainTitle(section.title))
  )
  return near.slice(0, 12).flatMap((section) =>
    statementsIn(subject, [section])
      .flatMap(({sentences}) => sentences.map(({text}) => text))
      .slice(0, 6)
  )
}

/** The phrases that the author gave as triggers, with their quotation marks. */
export function quotedTriggers(subject: Subject): string[] {
  const texts = [...firstSentences(subject).filter((text) => quoteCue.test(text)), ...listedCases(subject)]
  return within(
    unique(texts.flatMap((text) => text.match(/["“«「][^"“”«»「」<>]{1,80}[^\s"“”«»「」<>]["”»」]/g) ?? [])),
    longestTrigger
  )
}

function statedClause(sentence: string, at: number): string | undefined {
  const situation =
    at < 3 &&
    /^When ((?:add|creat|design|implement|writ|chang|modify|work|build|debugg|edit|updat|refactor|test)ing [^,]{8,90}),/.exec(
      sentence
    )?.[1]
  if (situation) return `when ${situation}`
  const labelled = /^(?:when to use|use when): (?:when )?(.+)/i.exec(sentence)?.[1]
  return useWhen.exec(labelled ?? sentence)?.[1] ?? (labelled && `when ${labelled}`)
}

/** "Use when …" in the author's words, where there are some. Quoted phrases are added to `usual`, word for word. */
export function authorsTrigger(subject: Subject, usual: string): string | undefined {
  const [sentences, quoted] = [firstSentences(subject), quotedTriggers(subject)]
  const stated = sentences.slice(0, 3).map(statedClause).find(Boolean)
  const clause =
    stated && (/["“]/.test(stated) && stated.length < longestTrigger ? withoutTicks(stated) : mainClause(stated, 200))
  const missing = quoted.filter((phrase) => !clause?.includes(phrase))
  const start = clause ? `Use ${clause}` : usual.replace(/(?:, or .*)?\.$/, '')
  if (missing.length > 0) return `${start}, or when the user says ${listOf(missing, ' or ')}.`
  if (clause) return `${start}.`
  const bare = sentences.map((text) => /^trigger(?:s| phrases| words)?: ([^<>]{3,300})$/i.exec(text)?.[1]).find(Boolean)
  if (bare)
    return /^when /i.test(bare)
      ? `Use w${withoutTicks(bare).slice(1)}.`
      : `${start}, or when a request mentions ${withoutTicks(bare)}.`
  const cases = listedCases(subject)
    .filter((text) => /^(?:when |\w+ing )/i.test(text) && text.length < 80)
    .map((text) => text.replace(/^when /i, '').replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()))
  return cases.length > 0 ? `Use when ${listOf(cases.slice(0, 3), ' or ')}.` : undefined
}

/** The start of the author's "use when" clause, if it is short enough for an index line. */
export function shortTrigger(subject: Subject): string | undefined {
  const stated = firstSentences(subject).slice(0, 3).map(statedClause).find(Boolean)
  const start =
    stated &&
    withoutTicks(stated)
      .split(/,| but | [—–-] |[:;(]/)[0]
      ?.trim()
  return start && start.length <= 80 && !/["“]|\byou\b/.test(start) ? start : undefined
}
