import {groupBy} from '../collections.js'
import type {Document} from './document.js'
import type {Fragment} from './fragments.js'
import {getLine, getSpan, walk, type Span} from './markdown.js'
import {listAncestors, type Section} from './sections.js'
import {plainTitle, shortTitle, listWords} from './titles.js'

/** Words, not a link, that send the reader to other sections. */
export interface Reference extends Span {
  /** By `name`: "See Testing" or "§2". By `count`: "the next two sections". By `side`: "see above", which is a guess. */
  by: 'name' | 'count' | 'side'
  fragment: Fragment
  line: number
  words: string
  targets: Section[]
}

type Found = Pick<Reference, 'by' | 'start' | 'end' | 'targets'>

const mayRefer =
  /\b(?:see|above|below|earlier|later|(?:sub)?sections?|chapters?|under|refer|per|follow|in|ver|veja|voir|siehe)\b|[§「“《]|см\./i
const cueBefore =
  /(?:\b(?:see|under|refer to|per|section|(?:described|explained|listed|defined|documented|covered|outlined|steps|rules) in|ver|veja|voir|siehe)|см\.)(?: also)?(?: the)?:?\s*["“'*_«]*$|[§「《]\s*$|[见見阅考]\s*["“*]*$/i
const cueAfter = /^["”'*_»]*\s*\(?(?:(?:sub)?section|chapter|above|below)\b/i
const endsName = /^(?:["”'*_»」》]|\s*(?:$|[.,;:)|。，）—]|(?:for|and|if|when|before|to)\b))/
/** With one of these on the line, the section may be another document's. */
const otherDocument = /\.(?:mdx?|rst|txt|pdf)\b|https?:|\b(?:README|RFC|ADR|ISO|spec)\b/
const byNumber = /(?:§\s?|\b(?:section|chapter) )(\d+(?:\.\d+)*[a-z]?)\b/gi
const counts = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine']
const byCount = new RegExp(
  String.raw`\b(?:(next|following|previous|preceding|remaining) (?:(${counts.join('|')}|\d) )?(?:sub)?(?:section|chapter)(s)?|(?:(${counts.join('|')}|\d) )?(?:sub)?(?:section|chapter)(s)? (below|above|that follows?))\b`,
  'gi'
)
const bySide =
  /\b(?:see|as|described|listed|shown|mentioned|noted|explained|defined|documented|discussed|outlined|rules?|steps)\b[^.;:]{0,50}?\b(above|earlier|below|later in this)\b(?! (?:\d|the|a|an|\$))/gi

/** The sections that can be told by a name or a number, since no other has it. */
interface Names {
  byFirstWord: Map<string, {name: string; section: Section}[]>
  byNumber: Map<string | undefined, Section[]>
}

function indexSectionNames({sections}: Document): Names {
  const all = sections.flatMap((section) =>
    [...new Set([plainTitle(section.title), shortTitle(section.title)])].map((name) => ({name, section}))
  )
  const alone = [...groupBy(all, ({name}) => name.toLowerCase()).values()].filter((same) => same.length === 1).flat()
  const names = alone.filter(({name}) => name.length > 2).sort((a, b) => b.name.length - a.name.length)
  return {
    byFirstWord: groupBy(names, ({name}) => listWords(name)[0] ?? ''),
    byNumber: groupBy(
      sections,
      ({title}) => /^\P{L}*?(\d+(?:\.\d+)*(?:[a-z]\b)?)/u.exec(title.replace(/^section/i, ''))?.[1]
    )
  }
}

/** "§ 7b" may be a part of section 7, and "§ 8" of one that is headed "7–8". */
function findNumberedSections(number: string, {byNumber}: Names): Section[] {
  const spans = ({title}: Section): boolean => {
    const [, first, last] = /^\P{L}*?(\d+)[-–](\d+)\./u.exec(title) ?? []
    return Number(first) <= Number(number) && Number(number) <= Number(last)
  }
  return (
    byNumber.get(number) ?? byNumber.get(number.replace(/[a-z]$/, '')) ?? [...byNumber.values()].flat().filter(spans)
  )
}

/** `line` is the text around the span `within`, which is all plain text. */
function findByName(line: string, within: Span, names: Names): Found[] {
  const text = line.slice(within.start, within.end)
  const numbered = [...text.matchAll(byNumber)].flatMap(({0: words, 1: number, index}) => {
    const targets = findNumberedSections(number ?? '', names)
    return targets.length === 1
      ? [{start: within.start + index, end: within.start + index + words.length, targets}]
      : []
  })
  const titled = [...text.matchAll(/[\p{L}\p{N}\p{M}]+/gu)].flatMap(({0: word, index}) => {
    const start = within.start + index
    const found = names.byFirstWord.get(word.toLowerCase())?.find(({name}) => {
      const [said, after] = [
        text.slice(index, index + name.length),
        line.slice(start + name.length, start + name.length + 20)
      ]
      if (said.toLowerCase() !== name.toLowerCase()) return false
      const before = line.slice(Math.max(0, start - 30), start)
      // "See errors in the log" names no section.
      const isName = said[0] === name[0] || /["“]$/.test(before)
      return (
        (cueAfter.test(after) && (isName || name.includes(' ') || /section/i.test(after))) ||
        (isName && cueBefore.test(before) && endsName.test(after))
      )
    })
    return found ? [{start, end: start + found.name.length, targets: [found.section]}] : []
  })
  return [...numbered, ...titled].map((found) => ({...found, by: 'name'}))
}

function findByCount(text: string, section: Section | undefined, {sections}: Document): Found[] {
  return [...text.matchAll(byCount)].map(
    ({0: words, 1: side, 2: count, 3: plural, 4: count2, 5: plural2, 6: side2, index}) => {
      const number = (count ?? count2)?.toLowerCase()
      const size = number ? counts.indexOf(number) + 1 || Number(number) : (plural ?? plural2) ? Infinity : 1
      const peers = sections.filter(({parent}) => parent === section?.parent)
      const at = section ? peers.indexOf(section) : -1
      const below = section?.children.length ? section.children : peers.slice(at + 1)
      const looksBack = /^(?:pre|above)/i.test(side ?? side2 ?? '')
      const targets = (looksBack ? peers.slice(0, Math.max(0, at)).reverse() : below).slice(0, size)
      return {by: 'count', start: index, end: index + words.length, targets}
    }
  )
}

function findBySide(text: string, {section, block}: Fragment, {sections}: Document): Found[] {
  return [...text.matchAll(bySide)].flatMap(({0: words, 1: side = '', index}) => {
    if (!section) return []
    const [looksBack, place] = [/above|earlier/i.test(side), section.blocks.indexOf(block)]
    // With much of its own section on that side, "as shown above" means something there.
    const isNearEdge = looksBack ? place < 3 : place > section.blocks.length - 2
    if (!isNearEdge && !/\bsee\b/i.test(words)) return []
    const [at, ancestors] = [sections.indexOf(section), listAncestors(section)]
    const others = looksBack
      ? sections
          .slice(0, at)
          .filter((other) => !ancestors.includes(other))
          .reverse()
      : sections.slice(at + 1)
    // "See the retry rules above" means a heading that has such a word, rather than the nearest.
    const said = listWords(words)
      .slice(1, -1)
      .filter((word) => word.length > 5)
    const target = others.find(({title}) => listWords(title).some((word) => said.includes(word))) ?? others[0]
    return target ? [{by: 'side', start: index, end: index + words.length, targets: [target]}] : []
  })
}

export function findReferences(document: Document): Reference[] {
  const names = indexSectionNames(document)
  const references: Reference[] = []
  for (const fragment of document.fragments) {
    if (fragment.block.pin || fragment.block.quoted || !mayRefer.test(fragment.text)) continue
    walk(fragment.node, (node, parents) => {
      if (node.type !== 'text') return !/^(?:link|linkReference|heading)$/.test(node.type)
      const [own, around] = [
        getSpan(node),
        getSpan(parents.find(({type}) => type === 'paragraph' || type === 'tableCell') ?? node)
      ]
      const from = Math.max(around.start, own.start - 200)
      const context = document.text.slice(from, Math.min(around.end, own.end + 200))
      const text = document.text.slice(own.start, own.end)
      const named = otherDocument.test(context)
        ? []
        : findByName(context, {start: own.start - from, end: own.end - from}, names)
      // In a step, "the next section" is one of whatever the step works on.
      const isStep = fragment.block.node.type === 'list' && fragment.block.node.ordered
      const counted = isStep ? [] : findByCount(text, fragment.section, document)
      const isGuess = named.length + counted.length === 0 && !context.includes('](#')
      const shifted =
        (offset: number) =>
        (found: Found): Found => ({...found, start: found.start + offset, end: found.end + offset})
      const found = [
        ...named.map(shifted(from)),
        ...[...counted, ...(isGuess ? findBySide(text, fragment, document) : [])].map(shifted(own.start))
      ]
      for (const one of found) {
        const line = getLine(node) + document.text.slice(own.start, one.start).split('\n').length - 1
        references.push({...one, fragment, line, words: document.text.slice(one.start, one.end)})
      }
      return true
    })
  }
  return references
}
