import {stripVTControlCharacters} from 'node:util'
import type {Heading} from 'mdast'
import {toString} from 'mdast-util-to-string'
import {groupBy} from '../collections.js'
import {isHeading, isMarker, markerPattern, type Block, type Marker} from './blocks.js'
import {isLeadIn} from './cues.js'
import type {Pair} from './pairs.js'
import type {Passage} from './passages.js'

export interface Section {
  title: string
  /** The titles from the top-level section down to this one. */
  path: string[]
  /** Counts from 1 among the sections with the same path. */
  occurrence: number
  depth: number
  /** Its heading or, in a prompt that is divided by XML tags, the tag that opens it. */
  heading: Block
  closingTag?: Block
  /** Its own blocks, with its heading and without its subsections. */
  blocks: Block[]
  /** The passages of those blocks. */
  passages: Passage[]
  children: Section[]
  parent?: Section
  marker?: Marker
}

/** In characters. Within a section, a shorter tagged part such as `<important>` is only a passage of it. */
const shortestTaggedSection = 400

export function readTitle({node, text}: Block): string {
  if (node.type === 'html')
    return (
      /\b(?:name|title|topic)="([^"]+)"/.exec(text)?.[1] ?? (/[\w:.-]+/.exec(text)?.[0] ?? '').replace(/[_-]/g, ' ')
    )
  return stripVTControlCharacters(toString(node, {includeHtml: false}))
    .replace(/\s+/g, ' ')
    .trim()
}

export function readDepth({node}: Block): number {
  return (node as Heading).depth
}

/** A section and every section below it, in source order. */
export function listFamily(section: Section): Section[] {
  return [section, ...section.children.flatMap(listFamily)]
}

export function listAncestors({parent}: Section): Section[] {
  return parent ? [...listAncestors(parent), parent] : []
}

/** The first heading, if it is an H1 or stands above all the others. */
export function findTitle(blocks: Block[], tags: Pair[]): Block | undefined {
  const [first, ...rest] = blocks.filter(isHeading)
  if (!first || first.pin === 'region' || first.pin === 'template') return undefined
  if (tags.some(({open}) => open < first.index)) return undefined
  const neighbours = [blocks[first.index - 1], blocks[first.index + 1]]
  // The index is a peer of the sections, so it shows which this was before the others moved out.
  const index = blocks.find(({pin, node}) => pin === 'generated' && node.type === 'heading')
  const hasPeers = [...rest, ...(index ? [index] : [])].some((other) => readDepth(other) <= readDepth(first))
  if (hasPeers && neighbours.some((block) => block && isMarker(block))) return undefined
  if (index && index.index < first.index) return undefined
  const isAlone =
    !hasPeers && (rest.length > 1 || index !== undefined) && blocks.slice(0, first.index).every((block) => block.pin)
  return readDepth(first) === 1 || isAlone ? first : undefined
}

/** The shallowest depth that several sections have. */
export function findLevel(sections: Section[]): number {
  const depths = [...groupBy(sections, (section) => section.depth)].sort((a, b) => a[0] - b[0])
  return (depths.find(([, some]) => some.length > 1) ?? depths[0])?.[0] ?? 2
}

/** Whether a block above a heading belongs to that heading: an anchor, a marker or the start of something around it. */
function leadsIn(block: Block, above: Block | undefined, below: Block, opens: Set<number>): boolean {
  // A template's opening line may have text beside it, which stands under the heading above.
  if (block.pin === 'template' && !/^(?:\{[%{#]|<%).*$/.test(block.text.trim())) return false
  if (opens.has(block.index) || /^<a\s+(?:id|name)=[^<>]*>(?:<\/a>)?\s*$/.test(block.text)) return true
  if (!isMarker(block)) return false
  const touches = (a: Block | undefined, b: Block): boolean => a?.end === b.start - 1
  if (touches(above, block) !== touches(block, below)) return touches(block, below)
  return !above || !isHeading(above)
}

/** The XML tags that can bound a section. A tag around all of a file is no more a section than its title is. */
export function findSectionTags(blocks: Block[], pairs: Pair[], isSkill: boolean): Pair[] {
  const isFree = (at: number): boolean => !blocks[at]?.pin && !blocks[at]?.quoted
  const templates = pairs.filter(({kind}) => kind === 'template')
  // As a section, a tag would leave the condition that guards it.
  const isGuarded = (at: number): boolean => templates.some(({open, close}) => open < at && at < close)
  const tags = pairs.filter(
    ({kind, open, close}) => kind === 'tag' && isFree(open) && isFree(close) && !isGuarded(open)
  )
  const [outer, ...inner] = tags
  const starts = [...inner.map(({open}) => open), ...blocks.filter(isHeading).map(({index}) => index)]
  const hasIndexOutside = ({open, close}: Pair): boolean =>
    pairs.some((pair) => pair.kind === 'generated' && (pair.close < open || close < pair.open))
  if (
    isSkill ||
    !outer ||
    starts.length === 0 ||
    starts.some((at) => at < outer.open || at > outer.close) ||
    hasIndexOutside(outer)
  )
    return tags
  for (const at of [outer.open, outer.close]) (blocks[at] as Block).pin = 'wrapper'
  return inner
}

/** The section that a new one stands in. A heading ends those of its own depth, but never a tag around it. */
function findParent(current: Section | undefined, depth: number): Section | undefined {
  let parent = current
  while (parent && !parent.closingTag && parent.depth >= depth) parent = parent.parent
  return parent
}

/** Every section in source order. The blocks that are in none are the opening. */
export function findSections(blocks: Block[], pairs: Pair[], tags: Pair[], title: Block | undefined): Section[] {
  const opens = new Set(pairs.filter(({kind}) => /region|wrapper|template/.test(kind)).map(({open}) => open))
  const tagsByStart = new Map(tags.map((tag) => [tag.open, tag]))
  const sections: Section[] = []
  const seen = new Map<string, number>()
  let current: Section | undefined
  /** How a block starts a section, if it does. */
  const readStart = (block: Block): Pick<Section, 'depth' | 'closingTag'> | undefined => {
    const tag = tagsByStart.get(block.index)
    if (!tag) return isHeading(block) && block !== title ? {depth: readDepth(block)} : undefined
    const [above, closingTag] = [blocks[block.index - 1], blocks[tag.close] as Block]
    const around = findParent(current, 0)
    if (around && (around.closingTag as Block).index < tag.close) return undefined
    const inner = blocks.slice(tag.open, tag.close).find(isHeading)
    // Text between a tag and its first heading still stands under the heading above the tag.
    const hasIntroduction = inner && blocks.slice(tag.open + 1, inner.index).some((one) => !isMarker(one))
    if (inner)
      return {depth: Math.max(readDepth(inner), hasIntroduction && current ? current.depth + 1 : 0), closingTag}
    const isPassage = current && (closingTag.start - block.end < shortestTaggedSection || (above && isLeadIn(above)))
    return isPassage ? undefined : {depth: current ? current.depth + 1 : 2, closingTag}
  }
  for (const block of blocks) {
    const start = readStart(block)
    const around = findParent(current, 0)
    if (around?.closingTag === block) {
      around.blocks.push(block)
      current = around.parent
    } else if (!start) current?.blocks.push(block)
    else {
      let first = block.index
      while (first > 0 && leadsIn(blocks[first - 1] as Block, blocks[first - 2], blocks[first] as Block, opens)) first--
      current?.blocks.splice(current.blocks.length - (block.index - first))
      const parent = findParent(current, start.depth)
      const path = [...(parent?.path ?? []), readTitle(block)]
      const occurrence = (seen.get(path.join('\n')) ?? 0) + 1
      seen.set(path.join('\n'), occurrence)
      const own = blocks.slice(first, block.index + 1)
      current = {
        ...start,
        title: readTitle(block),
        path,
        occurrence,
        heading: block,
        blocks: own,
        passages: [],
        children: [],
        parent
      }
      parent?.children.push(current)
      sections.push(current)
    }
  }
  for (const section of sections) section.marker = readMarker(section)
  return sections
}

/** Keep wins over move. */
function readMarker({blocks}: Section): Marker | undefined {
  const markers = blocks
    .flatMap(({node}) => (node.type === 'heading' || node.type === 'paragraph' ? node.children : [node]))
    .map((node) => (node.type === 'html' ? markerPattern.exec(node.value)?.[1]?.toLowerCase() : undefined))
  return (['keep', 'move'] as const).find((marker) => markers.includes(marker))
}
