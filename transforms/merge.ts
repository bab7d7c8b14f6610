import {groupBy} from '../src/collections.js'
import {isMarker, type Block} from '../src/document/blocks.js'
import {ancestorsOf, familyOf, type Section} from '../src/document/sections.js'
import {numberIn} from '../src/document/titles.js'
import type {ParsedFile} from '../src/layout/sources.js'
import {endsInColon, keyOf, partsOf, rejoin, standsAlone} from './merge-parts.js'
import type {Slice} from './page.js'

/** Deeper than any heading, since a section's own text comes before its subsections. */
const ownText = 7

export function sectionKey({path, occurrence}: Section): string {
  return `${path.join('\n')}\n${occurrence}`
}

function openingOf({document}: ParsedFile): Block[] {
  return document.blocks.slice(0, document.sections[0]?.blocks[0]?.index)
}

export interface Merge {
  slices: Slice[]
  /** What only `other` had. */
  added: Slice[]
  /** What only `base` had. */
  unmatched: Slice[]
}

/** All of `base`, with what `other` has besides put under the same headings. `isWanted` filters the blocks of `other`. */
export function mergeFiles(base: ParsedFile, other: ParsedFile, isWanted: (block: Block) => boolean): Merge {
  const parts = partsOf(base, base.document.blocks)
  const byBlock = groupBy(parts, ({block}) => block)
  const counterparts = new Map(base.document.sections.map((section) => [sectionKey(section), section]))
  const anywhere = groupBy(parts, keyOf)
  const positions = new Map(parts.map((part, at) => [part, at]))
  const positionOf = (part: Slice | undefined): number => positions.get(part as Slice) ?? -1
  /** Each goes below the part of `base` at this position, and inside a section of this depth. */
  const additions: {part: Slice; position: number; depth: number}[] = []

  const lastOf = (blocks: Block[]): number =>
    positionOf(
      byBlock.get(blocks.findLast(({pin, node}) => pin !== 'footer' && node.type !== 'thematicBreak') as Block)?.at(-1)
    )
  /** A new block cuts neither a list in two nor a lead-in from what it introduces. */
  const clearOf = (position: number): number => {
    const block = parts[position]?.block
    const last = endsInColon(block) ? (base.document.blocks[block.index + 1] ?? block) : block
    return Math.max(position, last ? lastOf([last]) : -1)
  }
  const match = (part: Slice, candidates: Slice[] = []): Slice | undefined => {
    const found = candidates.find(({twin}) => !twin)
    if (found) found.twin = part
    return found
  }
  /** Only text that stands above it counts: under another heading, the same words may mean something else. */
  const matchAbove = (part: Slice, section: Section | undefined): Slice | undefined => {
    const above = [
      openingOf(base),
      ...(section ? ancestorsOf(section) : []).map((one) => counterparts.get(sectionKey(one))?.blocks ?? [])
    ]
    const isAbove = ({block}: Slice): boolean => above.some((blocks) => blocks.includes(block))
    return standsAlone(part)
      ? match(
          part,
          anywhere.get(keyOf(part))?.filter((one) => isAbove(one) && standsAlone(one))
        )
      : undefined
  }

  /** `theirs` is the same section in `base`, if there is one. What follows the last shared part goes below `end`. */
  const mergeBlocks = (blocks: Block[], theirs: Block[], end: number, depth: number, section?: Section): void => {
    const incoming = partsOf(other, blocks.filter(isWanted))
    const isHeading = ({block}: Slice): boolean => block.node.type === 'heading' && !block.quoted
    const keyInSection = (part: Slice): string => (isHeading(part) ? '#' : keyOf(part))
    const candidates = groupBy(
      theirs.flatMap((block) => byBlock.get(block) ?? []),
      keyInSection
    )
    const found = incoming.map((part) => match(part, candidates.get(keyInSection(part))))
    // A new section whose text is all elsewhere keeps it, or its heading would stand over nothing.
    const hasText = theirs.length > 0 || incoming.some((part) => !isHeading(part) && !anywhere.has(keyOf(part)))
    const lastShared = found.findLastIndex(Boolean)
    const sharedBlocks = new Set(incoming.filter((_, at) => found[at]).map(({block}) => block))
    let position = lastShared < 0 ? end : positionOf(found.find(Boolean)) - 1
    for (const [at, part] of incoming.entries()) {
      const next = incoming[at + 1]?.block
      const goesOn = next && (endsInColon(part.block) || next === part.block || isMarker(next))
      // Never upwards, so that the order holds even where the two files disagree on it.
      const shared = at === lastShared && !goesOn ? end : Math.min(end, positionOf(found[at]))
      if (found[at]) position = Math.max(position, shared)
      if (found[at] || (hasText && matchAbove(part, section))) continue
      if (!sharedBlocks.has(part.block)) position = clearOf(position)
      additions.push({part, position, depth})
    }
  }

  /** The subsection of `host` that a new one goes above: the next that both files have, or the next by its number. */
  const siblingBelow = (section: Section, host: Section): Section | undefined => {
    const top = [...ancestorsOf(section), section].find((one) => !counterparts.has(sectionKey(one))) as Section
    const siblings = top.parent?.children ?? []
    const [shared] = siblings.slice(siblings.indexOf(top)).flatMap((one) => counterparts.get(sectionKey(one)) ?? [])
    return shared ?? host.children.find(({title}) => Number(numberIn(title)) > Number(numberIn(top.title)))
  }

  mergeBlocks(openingOf(other), openingOf(base), lastOf(openingOf(base)), ownText)
  for (const section of other.document.sections) {
    const counterpart = counterparts.get(sectionKey(section))
    const host = ancestorsOf(section)
      .map((one) => counterparts.get(sectionKey(one)))
      .findLast(Boolean)
    const family = host ? familyOf(host).flatMap(({blocks}) => blocks) : base.document.blocks
    if (counterpart) mergeBlocks(section.blocks, counterpart.blocks, lastOf(counterpart.blocks), ownText, section)
    else {
      const [below] = (host && siblingBelow(section, host))?.blocks ?? []
      const end = below ? positionOf(byBlock.get(below)?.[0]) - 1 : lastOf(family)
      mergeBlocks(section.blocks, [], end, host?.depth ?? 0, section)
    }
  }
  // Where several sections end at one place, the innermost gets its additions first.
  const below = groupBy(
    additions.toSorted((a, b) => b.depth - a.depth),
    ({position}) => position
  )
  const addedBelow = (position: number): Slice[] => below.get(position)?.map(({part}) => part) ?? []
  return {
    slices: rejoin([...addedBelow(-1), ...parts.flatMap((part, at) => [part, ...addedBelow(at)])]),
    added: additions.map(({part}) => part),
    unmatched: parts.filter(({twin, block}) => !twin && block !== base.document.title)
  }
}
