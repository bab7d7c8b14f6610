// Where in a file something can be added. A place is the number of fragments above it.
import {canaryMarker} from '../src/document/blocks.js'
import type {Document} from '../src/document/document.js'
import {isSeparator, type Fragment} from '../src/document/fragments.js'
import {listFamily, type Section} from '../src/document/sections.js'
import type {ParsedFile} from '../src/edits/parsed-file.js'
import {Refusal} from '../src/refusal.js'

/** Below the text, and above the footer, the canary and the end of a tag around the whole file. */
export function findEnd({fragments}: Document): number {
  const isTail = ({block: {pin, text}}: Fragment): boolean =>
    pin === 'footer' || (pin === 'wrapper' && text.startsWith('</')) || text.endsWith(canaryMarker)
  return fragments.findLastIndex((fragment) => !isTail(fragment)) + 1
}

/** A fence or a comment that is open at the end of a file would swallow whatever is added. */
export function refuseOpenEnd({path, document}: ParsedFile): void {
  const last = document.blocks.at(-1)
  if (last?.pin !== 'unclosed') return
  const reason = 'this code fence or HTML block seems to be unclosed, so no text can go below it'
  throw new Refusal(`${path}:${last.line}`, reason, 'Close it, and run the command again.')
}

export function findStart({fragments}: Document, section: Section): number {
  return fragments.findIndex(({block}) => block === section.blocks[0])
}

/** Below a section and its subsections, and above the separator or the index that follows them. */
export function findFamilyEnd(document: Document, section: Section): number {
  const family = new Set<Section | undefined>(listFamily(section))
  const isOwn = (fragment: Fragment): boolean =>
    family.has(fragment.section) &&
    !isSeparator(fragment) &&
    fragment.block.pin !== 'generated' &&
    fragment.block.pin !== 'footer'
  return Math.min(findEnd(document), document.fragments.findLastIndex(isOwn) + 1)
}
