import {groupBy, memoize, unique} from '../collections.js'
import * as headingWords from '../classify/heading-words.js'
import {isGeneric, plainTitle, stemOf, wordsOf} from '../classify/headings.js'
import {statementsOf, type Statement} from '../classify/statements.js'
import type {Document} from '../document/document.js'
import {walk} from '../document/markdown.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {proseOf} from '../document/sentences.js'
import {commonVerbs, functionWords, vagueNouns} from './words.js'

/** The sections of one skill, and what they are about. */
export interface Subject {
  document: Document
  sections: Section[]
  /** Those whose parent is not in the skill. */
  tops: Section[]
  /** The section that heads them all, even if its own text stays. */
  head?: Section
}

export function subjectOf(document: Document, sections: Section[]): Subject {
  const members = new Set(sections)
  const tops = sections.filter((section) => !ancestorsOf(section).some((other) => members.has(other)))
  const parents = unique(tops.map(({parent}) => parent))
  return {document, sections, tops, head: tops.length === 1 ? tops[0] : parents.length === 1 ? parents[0] : undefined}
}

export function statementsIn({document}: Subject, sections: Section[]): Statement[] {
  const statements = statementsOf(document)
  return sections
    .flatMap(({blocks}) => blocks.flatMap((block) => (block.pin ? [] : (statements.get(block) ?? []))))
    .filter(({type}) => type !== 'heading')
}

const mention = /^(?=.{4,36}$)(?:[\w.@-]+(?:\/[\w.@-]+)*\/?|[a-z][\w.-]*(?: [a-z][\w:-]*){1,2})(?:\(\))?$/i
const everydayCode =
  /^(?:true|false|null|none|main|master|string|error|src\/?|(?:cd|ls|echo|export|cat|if|for|git|mkdir|source|cp|rm|grep|curl)\b.*|.*\.\..*|[\d.]+|[-.@].{0,4}|-.*|(?:claude|agents|readme)\.md)$/i

/** Paths, identifiers and commands. A bare lower-case word in code says too little. */
const mentionsIn = memoize(({blocks}: Section): string[] => {
  const found: string[] = []
  for (const block of blocks) {
    walk(block.node, (node) => {
      if (node.type === 'inlineCode') found.push(node.value.replace(/:\d+(?:-\d+)?$/, ''))
      if (node.type === 'code' && /^(?:ba|z)?sh$|^shell$/.test(node.lang ?? '')) {
        found.push(...(node.value.match(/^(?:\.\/[\w./-]+|[a-z][\w-]*(?: run)? [a-z][\w:-]*(?= |$))/gm) ?? []))
      }
    })
  }
  return found.filter((text) => mention.test(text) && !everydayCode.test(text) && !/^[A-Za-z][a-z-]*$/.test(text))
})

const mentionSpread = memoize(({sections}: Document) =>
  groupBy(
    sections.flatMap((section) => unique(mentionsIn(section))),
    (text) => text
  )
)

/** The paths, identifiers and commands that set the subject apart, best first. */
export function mentionsOf({document, sections, tops}: Subject): string[] {
  const spread = mentionSpread(document)
  const inside = groupBy(
    sections.flatMap((section) => unique(mentionsIn(section))),
    (text) => text
  )
  const stems = tops
    .flatMap(({title}) => wordsOf(title))
    .filter((word) => word.length > 2 && !headingWords.genericWords.has(word))
    .map(stemOf)
  const ranked = [...groupBy(sections.flatMap(mentionsIn), (text) => text)].map(([text, uses]) => {
    const share = (inside.get(text)?.length ?? 1) / (spread.get(text)?.length ?? 1)
    const echoes = stems.some((stem) => text.toLowerCase().includes(stem))
    return {text, score: (Math.sqrt(uses.length) + (echoes ? 1 : 0) + (text.endsWith('/') ? 0.5 : 0)) * share}
  })
  const best: string[] = []
  for (const {text, score} of ranked.sort((a, b) => b.score - a.score)) {
    if (score >= 1.4 && best.length < 3 && !best.some((other) => other.includes(text) || text.includes(other)))
      best.push(text)
  }
  return best
}

export function isTopic(title: string): boolean {
  const plain = plainTitle(title).toLowerCase()
  const isRemark =
    /^(?:why|what|when|don't|do|never|always|no|use|bad|good|wrong|correct|incorrect|right|before|after|note|tip|warning|example|solution|problem|cause|fix|symptoms?|result|rule|see|location|rationale|reason|goal|benefits?|pattern|related|required|optional|available|if|then|key|quick|summary)\b|[?!<>=]/.test(
      plain
    )
  return (
    plain.length > 2 &&
    plain.length < 45 &&
    wordsOf(plain).length <= 6 &&
    !isRemark &&
    !isGeneric(plain) &&
    !headingWords.facet.test(plain)
  )
}

/** A title up to its explanation: "Caching" for "Caching (Redis)" or "Caching: why and how". */
export function shortTitle(title: string): string {
  const plain = plainTitle(title)
  const [first = '', second = ''] = plain.replace(/\s*[(（][^)）]*[)）]/g, '').split(/\s+[-–—]+\s+|\s*[:：—]\s+|：/)
  return (isGeneric(first) && !isGeneric(second) ? second : first) || plain
}

/** The subheadings, or else the bold labels, that name the subject's parts. Steps are not among them. */
export function topicsOf({tops, head}: Subject): string[] {
  const parts = tops.length > 1 ? tops : (head?.children ?? [])
  if (parts.some(({title}) => headingWords.stepsFacet.test(plainTitle(title).toLowerCase()))) return []
  const titles = parts
    .flatMap((part) => (isTopic(shortTitle(part.title)) ? [part] : part.children))
    .map(({title}) => shortTitle(title))
    .filter(isTopic)
  if (titles.length > 1 || tops.length > 1) return unique(titles)
  const labels = (head?.blocks ?? []).flatMap(({node}) => {
    const paragraphs = node.type === 'list' && !node.ordered ? node.children.map((item) => item.children[0]) : [node]
    const firsts = paragraphs.map((paragraph) => (paragraph?.type === 'paragraph' ? paragraph.children[0] : undefined))
    return firsts.flatMap((first) => (first?.type === 'strong' ? [shortTitle(proseOf(first).replaceAll('`', ''))] : []))
  })
  const isLabel = (label: string): boolean =>
    isTopic(label) &&
    wordsOf(label).length <= 4 &&
    !/\b(?:is|are|must|not|only|never|always)\b/i.test(label) &&
    !headingWords.taskVerbs.has(wordsOf(label)[0] ?? '')
  return unique([...titles, ...labels.filter(isLabel)])
}

function isVerbForm(word: string): boolean {
  return (
    /(?:[^e]ed|ly)$/.test(word) ||
    [word, word.replace(/e?s$/, ''), word.replace(/s$/, ''), word.replace(/ies$/, 'y')].some((form) =>
      commonVerbs.has(form)
    )
  )
}

/** Runs of words between a determiner and a function word or punctuation, which are safe to take for noun phrases. */
const nounPhrasesIn = memoize((statement: Statement): string[] =>
  statement.sentences.flatMap(({text}) => {
    const tokens = text.slice(0, 600).match(/`[^`]*`|[A-Za-z][A-Za-z'-]*|\S/g) ?? []
    const isContent = (token: string = ''): boolean =>
      /^[A-Za-z][A-Za-z-]+$/.test(token) && !functionWords.has(token.toLowerCase())
    return tokens.flatMap((token, at) => {
      if (!/^(?:an?|the|their|its|your|our)$/i.test(token)) return []
      let end = at + 1
      while (isContent(tokens[end])) end++
      const run = tokens.slice(at + 1, end)
      const last = run.at(-1) ?? ''
      const endsCleanly =
        /^(?:[.,;:)]|of|is|are|was|has|and|or|can|cannot|must|that|which|for|with|from|to|in|on|when|if|before|after)?$/.test(
          tokens[end] ?? ''
        )
      const mayBeVerb =
        isVerbForm(last) ||
        (run.length > 1 && /[^s]s$/.test(last) && !/^(?:are|of)$/.test(tokens[end] ?? '')) ||
        run.slice(0, -1).some((word) => /[^s]s$/.test(word) || commonVerbs.has(word) || vagueNouns.has(word))
      const isPartial = tokens[end] === 'of' || (/^(?:and|or|,)$/.test(tokens[end] ?? '') && run.length === 1)
      if (
        run.length === 0 ||
        run.length > 3 ||
        !endsCleanly ||
        mayBeVerb ||
        isPartial ||
        vagueNouns.has(last.toLowerCase())
      )
        return []
      return [`${/^an?$/i.test(token) ? token.toLowerCase() : 'the'} ${run.join(' ')}`]
    })
  })
)

const wordSpread = memoize((document: Document): Map<string, number> => {
  const stems = document.sections.flatMap((section) =>
    unique(section.blocks.flatMap(({text}) => wordsOf(text)).map(stemOf))
  )
  return new Map([...groupBy(stems, (stem) => stem)].map(([stem, all]) => [stem, all.length]))
})

/** The things that the subject's prose speaks of and its siblings' does not, best first. */
export function thingsOf(subject: Subject): string[] {
  const {document, sections, tops} = subject
  const spread = wordSpread(document)
  const statements = statementsIn(subject, sections).slice(0, 200)
  const counts = groupBy(
    statements.flatMap(({sentences}) => sentences.flatMap(({text}) => wordsOf(text))),
    stemOf
  )
  const stemsOf = (phrase: string): string[] => wordsOf(phrase).slice(1).map(stemOf)
  const weight = (stem: string): number =>
    Math.sqrt(counts.get(stem)?.length ?? 0) * Math.log(1 + document.sections.length / (spread.get(stem) ?? 1))
  const ranked = unique(statements.flatMap(nounPhrasesIn)).map((text, at) => {
    const weights = stemsOf(text).map(weight)
    return {text, score: Math.max(...weights) * (weights.length > 1 ? 1.4 : 1) * (1 + 1 / (at + 2))}
  })
  const said = new Set(tops.flatMap(({title}) => wordsOf(title).map(stemOf)))
  const best: string[] = []
  for (const {text} of ranked.sort((a, b) => b.score - a.score)) {
    if (best.length === 3 || said.has(stemsOf(text).at(-1) ?? '')) continue
    best.push(text)
    for (const stem of stemsOf(text)) said.add(stem)
  }
  return best
}
