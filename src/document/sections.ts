import type {Heading} from 'mdast'
import {toString} from 'mdast-util-to-string'
import {groupBy} from '../collections.js'
import {isHeading, isMarker, markerPattern, type Block, type Marker} from './blocks.js'
import type {Pair} from './pairs.js'
import type {Passage} from './passages.js'

export interface Section {
  title: string
  /** The titles from the top-level section down to this one. */
  path: string[]
  /** Counts from 1 among the sections with the same path. */
  occurrence: number
  depth: number
  heading: Block
  /** Its own blocks, the heading included, up to its first subsection. */
  blocks: Block[]
  /** The passages of those blocks. */
  passages: Passage[]
  children: Section[]
  parent?: Section
  marker?: Marker
}

export function titleOf({node}: Block): string {
  return toString(node, {includeHtml: false}).replace(/\s+/g, ' ').trim()
}

export function depthOf({node}: Block): number {
  return (node as Heading).depth
}

/** A section and every section below it, in source order. */
export function familyOf(section: Section): Section[] {
  return [section, ...section.children.flatMap(familyOf)]
}

export function ancestorsOf({parent}: Section): Section[] {
  return parent ? [...ancestorsOf(parent), parent] : []
}

/** The first heading, if it is an H1 or stands above all the others. */
export function findTitle(blocks: Block[]): Block | undefined {
  const [first, ...rest] = blocks.filter(isHeading)
  if (!first || first.pin === 'region') return undefined
  const neighbours = [blocks[first.index - 1], blocks[first.index + 1]]
  // The index is a peer of the sections, so it shows which this was before the others moved out.
  const index = blocks.find(({pin, node}) => pin === 'generated' && node.type === 'heading')
  const hasPeers = [...rest, ...(index ? [index] : [])].some((other) => depthOf(other) <= depthOf(first))
  if (hasPeers && neighbours.some((block) => block && isMarker(block))) return undefined
  if (index && index.index < first.index) return undefined
  const isAlone =
    !hasPeers && (rest.length > 1 || index !== undefined) && blocks.slice(0, first.index).every((block) => block.pin)
  return depthOf(first) === 1 || isAlone ? first : undefined
}

/** The shallowest depth that several sections have. */
export function findLevel(sections: Section[]): number {
  const depths = [...groupBy(sections, (section) => section.depth)].sort((a, b) => a[0] - b[0])
  return (depths.find(([, some]) => some.length > 1) ?? depths[0])?.[0] ?? 2
}

/** Whether a block above a heading belongs to that heading: an anchor, a marker or the start of something around it. */
function leadsIn(block: Block, above: Block | undefined, below: Block, opens: Set<number>): boolean {
  if (opens.has(block.index) || /^<a\s+(?:id|name)=[^<>]*>(?:<\/a>)?\s*$/.test(block.text)) return true
  if (!isMarker(block)) return false
  const touches = (a: Block | undefined, b: Block): boolean => a?.end === b.start - 1
  if (touches(above, block) !== touches(block, below)) return touches(block, below)
  return !above || !isHeading(above)
}

/** Every section in source order. The blocks before the first are the opening. */
export function findSections(blocks: Block[], pairs: Pair[], title: Block | undefined): Section[] {
  const opens = new Set(pairs.filter(({kind}) => kind === 'region' || kind === 'wrapper').map(({open}) => open))
  const sections: Section[] = []
  const seen = new Map<string, number>()
  for (const block of blocks) {
    const previous = sections.at(-1)
    if (!isHeading(block) || block === title) {
      previous?.blocks.push(block)
      continue
    }
    let first = block.index
    while (first > 0 && leadsIn(blocks[first - 1] as Block, blocks[first - 2], blocks[first] as Block, opens)) first--
    previous?.blocks.splice(previous.blocks.length - (block.index - first))
    let parent = previous
    while (parent && parent.depth >= depthOf(block)) parent = parent.parent
    const path = [...(parent?.path ?? []), titleOf(block)]
    const occurrence = (seen.get(path.join('\n')) ?? 0) + 1
    seen.set(path.join('\n'), occurrence)
    const own = blocks.slice(first, block.index + 1)
    const section = {
      title: titleOf(block),
      path,
      occurrence,
      depth: depthOf(block),
      heading: block,
      blocks: own,
      passages: [],
      children: [],
      parent
    }
    parent?.children.push(section)
    sections.push(section)
  }
  for (const section of sections) section.marker = markerOf(section)
  return sections
}

/** Keep wins over move. */
function markerOf({blocks}: Section): Marker | undefined {
  const markers = blocks
    .flatMap(({node}) => (node.type === 'heading' || node.type === 'paragraph' ? node.children : [node]))
    .map((node) => (node.type === 'html' ? markerPattern.exec(node.value)?.[1]?.toLowerCase() : undefined))
  return (['keep', 'move'] as const).find((marker) => markers.includes(marker))
}
