// Where in a file something can be added. A place is the number of fragments above it.
import type {Document} from '../src/document/document.js'
import {isSeparator} from '../src/document/fragments.js'
import {familyOf, type Section} from '../src/document/sections.js'
import {canaryMarker} from '../src/document/blocks.js'

/** Below the text, and above the footer, the canary and the end of a tag around the whole file. */
export function findEnd({fragments}: Document): number {
  const isTail = ({block: {pin, text}}: (typeof fragments)[number]): boolean =>
    pin === 'footer' || (pin === 'wrapper' && text.startsWith('</')) || text.endsWith(canaryMarker)
  return fragments.findLastIndex((fragment) => !isTail(fragment)) + 1
}

export function findStart({fragments}: Document, section: Section): number {
  return fragments.findIndex(({block}) => block === section.blocks[0])
}

/** Below a section and its subsections, and above the separator or the index that follows them. */
export function findFamilyEnd(document: Document, section: Section): number {
  const family = new Set<Section | undefined>(familyOf(section))
  const isOwn = (fragment: Document['fragments'][number]): boolean =>
    family.has(fragment.section) &&
    !isSeparator(fragment) &&
    fragment.block.pin !== 'generated' &&
    fragment.block.pin !== 'footer'
  return Math.min(findEnd(document), document.fragments.findLastIndex(isOwn) + 1)
}
