import {sum, unique} from '../collections.js'
import * as headingWords from '../classify/heading-words.js'
import {isBroadRules, isGeneric, plainTitle, taskOf, wordsOf} from '../classify/headings.js'
import {manualPages, type Manual} from '../classify/manual.js'
import {statementsOf, type Statement} from '../classify/statements.js'
import type {Document} from '../document/document.js'
import {ancestorsOf, type Section} from '../document/sections.js'
import {proseOf} from '../document/sentences.js'
import {functionWords, rhetoricalLabel} from './words.js'

/** The sections of one skill, and what they are about. */
export interface Subject {
  document: Document
  sections: Section[]
  /** Those whose parent is not in the skill. */
  tops: Section[]
  /** The section that heads them all, even if its own text stays. */
  head?: Section
  /** If its sections are the pages of a pasted manual. */
  manual?: Manual
}

export function subjectOf(document: Document, sections: Section[]): Subject {
  const members = new Set(sections)
  const tops = sections.filter((section) => !ancestorsOf(section).some((other) => members.has(other)))
  const parents = unique(tops.map(({parent}) => parent))
  const manual =
    tops.length > 1 && tops.every((top) => manualPages(document).has(top))
      ? manualPages(document).get(tops[0] as Section)
      : undefined
  return {
    document,
    sections,
    tops,
    manual,
    head: tops.length === 1 ? tops[0] : parents.length === 1 ? parents[0] : undefined
  }
}

export function statementsIn({document}: Subject, sections: Section[]): Statement[] {
  const statements = statementsOf(document)
  return sections
    .flatMap(({blocks}) => blocks.flatMap((block) => (block.pin ? [] : (statements.get(block) ?? []))))
    .filter(({type}) => type !== 'heading')
}

function isTopic(title: string): boolean {
  const plain = plainTitle(title).toLowerCase()
  const isRemark =
    /^(?:why|what|when|don't|do|never|always|no|use|bad|good|wrong|correct|incorrect|right|before|after|note|tip|warning|example|solution|problem|cause|fix|symptoms?|result|rule|see|location|rationale|reason|goal|benefits?|pattern|related|required|optional|available|if|then|key|quick|summary)\b|[?!<>=#]|\b(?:is|are|must|should|not|only|will|you|prefer)\b|^(?:prefer|view|keep|be|include|gather|restate|monitor|give|read|show|let|put|ask|say|avoid) /.test(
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

/** What a table's rows or a directory tree's top level name, where that is most of the section. */
function firstColumn(section: Section | undefined): string[] {
  const blocks = section?.blocks ?? []
  const size = sum(blocks.map(({text}) => text.length))
  const main = blocks.find(({text}) => text.length * 2 > size)?.node
  const cells =
    main?.type === 'table'
      ? main.children.slice(1).flatMap(({children: [cell]}) => (cell ? [proseOf(cell).replaceAll('`', '').trim()] : []))
      : []
  const folders = main?.type === 'code' ? (main.value.match(/(?<=^[├└]─+ |^ {0,2})[\w-]+\/(?=\s|$)/gm) ?? []) : []
  const tops =
    main?.type === 'code' && /^[├└]/m.test(main.value)
      ? folders.filter((name) => !main.value.startsWith(name))
      : folders
  const names = unique([...cells, ...tops]).filter((name) => /^[^\s\d$<>][^\s<>$]{2,28}(?: [a-z]+)?$/.test(name))
  return names.length > 2 && names.length >= cells.length / 2 ? names.slice(0, 5) : []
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
  // Plain-text files mark their parts with a few words and a colon above a list.
  const captions = (head?.blocks ?? []).flatMap(({text}, at, all) =>
    /^[A-Z][a-z]+(?: [a-z]+){0,3}: *$/.test(text) && all[at + 1]?.node.type === 'list' ? [text.replace(/: *$/, '')] : []
  )
  const parted = captions.filter((caption) => isTopic(caption) && !rhetoricalLabel.test(caption))
  if (parted.length > 2) return unique([...titles, ...parted])
  const labels = (head?.blocks ?? []).flatMap(({node}) => {
    const paragraphs = node.type === 'list' && !node.ordered ? node.children.map((item) => item.children[0]) : [node]
    const firsts = paragraphs.map((paragraph) => (paragraph?.type === 'paragraph' ? paragraph.children[0] : undefined))
    return firsts.flatMap((first) => (first?.type === 'strong' ? [shortTitle(proseOf(first).replaceAll('`', ''))] : []))
  })
  const isLabel = (label: string): boolean => {
    const words = wordsOf(label)
    const isPhrase =
      words.length <= 4 &&
      (words.length > 1 || /[a-z][A-Z]|[^ -~]/.test(label)) &&
      !words.some((word) => functionWords.has(word) && word !== 'and')
    return isTopic(label) && isPhrase && !rhetoricalLabel.test(label) && !taskOf(label)
  }
  const named = labels.filter(isLabel)
  if (titles.length === 0 && named.length < 2) return firstColumn(head)
  // Where few of the labels name a thing, they are a list of remarks.
  return unique([...titles, ...(named.length > 1 && named.length >= labels.length / 3 ? named : [])])
}

/** A title that means something alone: "Overview" under "Payments" is "Payments overview". */
export function fullTitle(section: Section): string {
  // "Search (multi-language)" differs from its siblings by that aside alone.
  const [, start, aside] = /^([\w -]+) \(([A-Z][a-z]+-[A-Za-z]+)\)$/.exec(plainTitle(section.title)) ?? []
  const title = aside ? `${aside} ${start}` : shortTitle(section.title)
  const parent = section.parent && section.parent.depth > 1 ? shortTitle(section.parent.title) : ''
  if (!parent || isGeneric(parent) || taskOf(parent) || headingWords.everydayCommands.test(parent.toLowerCase()))
    return title
  if (isBroadRules(parent)) return /^[\w+#.]+$/.test(title) ? `${title} ${parent}` : title
  return isGeneric(title) || headingWords.facet.test(title.toLowerCase()) ? `${parent} ${title}` : title
}
