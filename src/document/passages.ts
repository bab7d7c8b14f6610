import {groupBy, sum} from '../collections.js'
import {isMarker, type Block} from './blocks.js'
import {isException, isLabel, isLeadIn, refersBack, startsTopic} from './cues.js'
import {isDefinition, isSeparator, type Fragment} from './fragments.js'
import type {Pair} from './pairs.js'
import type {Section} from './sections.js'

/** The smallest piece of text that reads alone, given its headings and its frame. It moves or stays whole. */
export interface Passage {
  /** Undefined in the opening. */
  section?: Section
  fragments: Fragment[]
  /** What goes wherever it goes, and may serve other passages too: a lead-in, a table's header, a remark on it. */
  frame: Fragment[]
  line: number
  lastLine: number
}

/** In characters. A list or table up to this size is one passage, and a paragraph up to that may be a remark. */
const [shortList, shortRemark] = [320, 200]
/** In passages. */
const longestTopic = 3

/** What the passages of one section have in common so far, while it is read from the top. */
interface Reading {
  passages: Passage[]
  /** The bold line that heads this part. */
  label: Fragment[]
  /** The passage that opened with a subject in bold, which the next few paragraphs are about. */
  topic?: Passage
  /** The lead-in of the lists and fences that follow each other here. */
  lead: Fragment[]
  /** The passages that the last block gave. */
  last: Passage[]
  /** For each paragraph that comments on the text above it, that text. */
  remarks: Map<Passage, Passage[]>
}

function add(reading: Reading, fragments: Fragment[], frame: Fragment[] = []): Passage {
  const [{section, line}, {lastLine}] = [fragments[0] as Fragment, fragments.at(-1) as Fragment]
  const passage = {section, fragments, frame: [...reading.label, ...frame], line, lastLine}
  reading.passages.push(passage)
  return passage
}

function extend(passage: Passage, fragments: Fragment[]): Passage {
  passage.fragments.push(...fragments)
  passage.lastLine = (fragments.at(-1) as Fragment).lastLine
  return passage
}

const endOf = (passage: Passage | undefined): Fragment | undefined => passage?.fragments.at(-1)

/** The passage above, if it ends in a colon and so waits for this block. */
function openPassage({last}: Reading): Passage | undefined {
  const end = endOf(last.at(-1))
  return end && isLeadIn(end) ? last.at(-1) : undefined
}

/** The paragraph directly above, which may say what a list or a fence is. */
function paragraphAbove({last}: Reading): Fragment[] {
  const end = endOf(last.at(-1))
  return end?.node.type === 'paragraph' ? [end] : []
}

function readItems(reading: Reading, fragments: Fragment[]): Passage[] {
  const open = openPassage(reading)
  const {node} = (fragments[0] as Fragment).block
  const isShort = sum(fragments.map(({text}) => text.length)) <= shortList
  if (open && (isShort || fragments.length === 1)) {
    if (endOf(open)?.node.type === 'paragraph') reading.lead = paragraphAbove(reading)
    return [extend(open, fragments)]
  }
  if (open) {
    // From here on it is only a frame, and so goes nowhere without an item.
    reading.passages.pop()
    reading.lead = [...open.frame, ...open.fragments]
  } else if (paragraphAbove(reading).length > 0) {
    reading.lead = paragraphAbove(reading).filter(({text}) => text.length <= shortRemark)
  }
  const isBullets = node.type === 'list' && !node.ordered
  if ((isShort && !isBullets) || fragments.length === 1) return [add(reading, fragments, reading.lead)]
  const header = fragments.slice(0, node.type === 'table' ? 1 : 0)
  const made: Passage[] = []
  for (const item of fragments.slice(header.length)) {
    const above = node.type === 'list' ? made.at(-1) : undefined
    if (above && (isException(item) || isLeadIn(endOf(above) as Fragment))) extend(above, [item])
    else
      made.push(
        add(reading, [item], [...reading.lead, ...header, ...(above && refersBack(item) ? above.fragments : [])])
      )
  }
  return made
}

/** A fence, a quote, an HTML block, or all that stands between tags such as `<example>`. */
function readExhibit(reading: Reading, fragments: Fragment[]): Passage[] {
  const above = reading.last.at(-1)
  const goesOn =
    (fragments[0] as Fragment).node.type === 'code' && /^(?:code|listItem)$/.test(endOf(above)?.node.type ?? '')
  if (above && (goesOn || openPassage(reading))) return [extend(above, fragments)]
  return [add(reading, fragments, [...reading.lead, ...paragraphAbove(reading)])]
}

function readProse(reading: Reading, fragment: Fragment): Passage[] {
  const [above, open] = [reading.last, openPassage(reading)]
  const [only] = above.length === 1 ? above : []
  reading.lead = []
  if (open && !isLabel(fragment)) return [extend(open, [fragment])]
  if (only && isException(fragment)) return [extend(only, [fragment])]
  if (isLabel(fragment) && !isException(fragment)) Object.assign(reading, {label: [], topic: undefined})
  if (isLabel(fragment) && !isLeadIn(fragment)) {
    reading.label = [fragment]
    return []
  }
  const leansBack = isException(fragment) || refersBack(fragment)
  const isNewTopic = startsTopic(fragment) && !leansBack
  const isOnTopic = !isNewTopic && reading.topic && reading.passages.slice(-longestTopic).includes(reading.topic)
  const topic = isOnTopic ? (reading.topic as Passage).fragments : []
  const passage = add(reading, [fragment], [...topic, ...(leansBack && only ? [...only.frame, ...only.fragments] : [])])
  if (isNewTopic) reading.topic = passage
  // In any language, a short paragraph below another is often its exception or its remedy.
  const isRemark =
    endOf(only)?.node.type === 'paragraph' && fragment.text.length <= shortRemark && !isLeadIn(fragment) && !isNewTopic
  if (isException(fragment) || isRemark || (leansBack && !isLeadIn(fragment))) reading.remarks.set(passage, above)
  return [passage]
}

/** `units` are the fragments of each block, or of all the blocks of one example. */
function passagesIn(units: Fragment[][]): Passage[] {
  const reading: Reading = {passages: [], label: [], lead: [], last: [], remarks: new Map()}
  for (const unit of units) {
    const first = unit[0] as Fragment
    const {type} = first.block.node
    if (isSeparator(first)) Object.assign(reading, {label: [], lead: [], last: [], topic: undefined})
    else if (isDefinition(first)) add(reading, unit).frame = []
    else if (first.block.quoted) reading.last = readExhibit(reading, unit)
    else if (type === 'list' || type === 'table') reading.last = readItems(reading, unit)
    else if (type === 'paragraph' || (type === 'blockquote' && isException(first)))
      reading.last = readProse(reading, first)
    else reading.last = readExhibit(reading, unit)
  }
  const alone = new Set(reading.passages)
  // Only now is each remark whole, with the list or fence that it introduces.
  for (const [remark, about] of reading.remarks) {
    const items = alone.has(remark)
      ? []
      : reading.passages.filter(({frame}) => frame.includes(remark.fragments[0] as Fragment))
    for (const passage of about) passage.frame.push(...[remark, ...items].flatMap(({fragments}) => fragments))
  }
  const placed = new Set(reading.passages.flatMap(({fragments, frame}) => [...fragments, ...frame]))
  reading.label = []
  for (const unit of units)
    if (!placed.has(unit[0] as Fragment) && !isSeparator(unit[0] as Fragment)) add(reading, unit)
  return reading.passages.sort((a, b) => a.line - b.line)
}

/** Tags around part of one section, such as `<important>`, go wherever the text between them does. */
function frameWithTags(passages: Passage[], tags: [Fragment, Fragment][]): void {
  for (const [open, close] of tags) {
    const inside = passages.filter(({line}) => open.line < line && line < close.line)
    for (const passage of inside) passage.frame.push(open, close)
  }
}

/** Whether a passage holds something that works only in its own file, such as an import. */
export function isPinned({fragments, frame}: Passage): boolean {
  return [...fragments, ...frame].some(({block}) => block.pin)
}

/** The text of a document, but for its headings, separators, markers and what other tools manage. */
export function cutIntoPassages(fragments: Fragment[], pairs: Pair[]): Passage[] {
  const isText = (block: Block): boolean =>
    (!block.pin || block.pin === 'import' || block.pin === 'unclosed') &&
    (block.quoted === true || (block.node.type !== 'heading' && !isMarker(block)))
  const unitOf = new Map<number, number>()
  for (const {open, close} of pairs.filter(({kind}) => kind === 'example')) {
    if (!unitOf.has(close)) for (let at = open; at <= close; at++) unitOf.set(at, unitOf.get(open) ?? open)
  }
  const blockAt = groupBy(fragments, ({block}) => block.index)
  const tags = pairs
    .filter(({kind, open, close}) => kind === 'wrapper' && close > open + 1 && !unitOf.has(open))
    .map(({open, close}) => [blockAt.get(open)?.[0], blockAt.get(close)?.[0]] as [Fragment, Fragment])
    .filter((pair) => pair.every(({block}) => !block.pin))
  const tagsIn = groupBy(tags, ([open]) => open.section)
  const isBareTag = new Set(tags.flat().filter(({text}) => /^\s*<[^<>]*>\s*$/.test(text)))
  const text = fragments.filter((fragment) => isText(fragment.block))
  return [...groupBy(text, ({section}) => section)].flatMap(([section, own]) => {
    const units = groupBy(
      own.filter((one) => !isBareTag.has(one)),
      ({block}) => unitOf.get(block.index) ?? block.index
    )
    const passages = passagesIn([...units.values()])
    frameWithTags(passages, tagsIn.get(section) ?? [])
    return passages
  })
}

/** For each fragment, the passages that it speaks for: its own, or all that it leads in or heads. */
export function passagesByFragment(fragments: Fragment[], passages: Passage[]): Map<Fragment, Passage[]> {
  const framed = passages.flatMap((passage) => passage.frame.map((fragment) => ({fragment, passage})))
  const headings = fragments.filter(({block, section}) => block === section?.heading)
  return new Map([
    ...headings.map((heading) => [heading, heading.section?.passages ?? []] as const),
    ...[...groupBy(framed, ({fragment}) => fragment)].map(
      ([fragment, uses]) => [fragment, uses.map(({passage}) => passage)] as const
    ),
    ...passages.flatMap((passage) =>
      passage.fragments.map((fragment) => [fragment, [passage]] as [Fragment, Passage[]])
    )
  ])
}
