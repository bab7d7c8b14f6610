import type {Document} from './document.js'
import type {Section} from './sections.js'
import {readProse} from './sentences.js'

/** Documentation that was pasted in, page by page. */
export interface Manual {
  /** From the tag around it, if that says what it documents. */
  name?: string
  /** The address of its first page. */
  site?: string
}

const fewestPages = 3
const manualTag = /^<(?:(.+)[_-])?(?:docs?|documentation|manual|reference)>$/i

function findSite({blocks, heading}: Section): string | undefined {
  const first = blocks[blocks.indexOf(heading) + 1]?.node
  return first && /^(?:source|url|from): *https?:\/\/([^\s/]+)\S*$/i.exec(readProse(first).slice(0, 300).trim())?.[1]
}

/** The sections that are a manual's pages: several in a `<docs>` tag, or siblings that each give their address. */
export function findManualPages({sections, pairs}: Document): Map<Section, Manual> {
  const pages = new Map<Section, Manual>()
  const add = (found: Section[], name?: string): void => {
    const manual = {name, site: found.map(findSite).find(Boolean)}
    if (found.length >= fewestPages) for (const section of found) pages.set(section, manual)
  }
  for (const {name, open, close} of pairs.filter((pair) => manualTag.test(pair.name)).slice(0, 20)) {
    const isInside = (section?: Section): boolean =>
      section !== undefined && open < section.heading.index && section.heading.index < close
    const inside = sections.filter((section) => isInside(section) && !isInside(section.parent))
    // A short tagged part, or a tag around the whole file, is the author's own text.
    if (inside.some(findSite) || (inside.length > 2 * fewestPages && !isInside(sections[0])))
      add(inside, manualTag.exec(name)?.[1]?.replace(/[_-]/g, ' '))
  }
  add(sections.filter((section) => !pages.has(section) && !pages.has(section.parent as Section) && findSite(section)))
  return pages
}
