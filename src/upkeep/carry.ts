// A three-way merge of each section, in which our side is spread over a root and its skills.
import {diff3MergeRegions} from 'node-diff3'
import {isMarker} from '../document/blocks.js'
import {boundsOf} from '../document/document.js'
import {isSeparator, type Fragment} from '../document/fragments.js'
import {gistOf} from '../document/gist.js'
import {isPointer} from '../document/pointers.js'
import {familyOf, type Section} from '../document/sections.js'
import {templateHazards} from '../document/template.js'
import type {Slice} from '../edits/edits.js'
import {isTemplate} from '../edits/escapes.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import type {Revision} from '../edits/revision.js'

/** A section, or the opening, of one version of the text. */
export interface Version {
  file: ParsedFile
  section?: Section
}

/** A place where our side has a section now. */
export interface Home {
  revision: Revision
  section?: Section
}

/** All that the author wrote in a section, but for its heading. */
export function listText({file: {document}, section}: Version): Fragment[] {
  const bounds = section ? boundsOf(document, section) : []
  const isText = (fragment: Fragment): boolean =>
    !isSeparator(fragment) &&
    !isMarker(fragment.block) &&
    !isPointer(fragment.text) &&
    fragment.block.pin !== 'generated' &&
    !/^@\S*AGENTS\.md$/i.test(fragment.text)
  return document.fragments.filter(
    (fragment) => fragment.section === section && !bounds.includes(fragment) && isText(fragment)
  )
}

export const listGists = (version: Version): string[] =>
  listText(version).map((fragment) => gistOf(fragment, version.file.path))
const readHome = ({revision, section}: Home): Version => ({file: revision.file, section})

/** The fragments that the branch adds, each with the place of ours that it goes above, and those of ours that it removes. */
function mergeFragments(
  ours: Version,
  base: Version,
  theirs: Version
): {added: [Fragment, number][]; kept: Set<Fragment>} | undefined {
  const [own, incoming] = [listText(ours), listText(theirs)]
  const ourGists = listGists(ours)
  const [added, kept]: [[Fragment, number][], Set<Fragment>] = [[], new Set()]
  let next = 0
  const keepFrom = (gists: string[]): void => {
    for (const gist of gists) kept.add(own[(next = ourGists.indexOf(gist, next) + 1) - 1] as Fragment)
  }
  for (const region of diff3MergeRegions(ourGists, listGists(base), listGists(theirs))) {
    if (!region.stable && region.aContent.join('\n') !== region.bContent.join('\n')) return undefined
    if (!region.stable) keepFrom(region.aContent)
    else if (region.buffer !== 'b') keepFrom(region.bufferContent)
    else
      for (const fragment of incoming.slice(region.bufferStart, region.bufferStart + region.bufferLength))
        added.push([fragment, next])
  }
  return {added, kept}
}

/**
 * Carries the branch's changes of one section to the home that has most of it. A rule that another home repeats goes
 * if the branch has changed it. It gives the fragments that it has taken, or undefined if both sides changed the same.
 */
export function carrySection(
  base: Version,
  theirs: Version,
  homes: Home[]
): {home: Home; taken: Fragment[]} | undefined {
  const [inBase, inTheirs] = [new Set(listGists(base)), new Set(listGists(theirs))]
  const countShared = (home: Home): number => listGists(readHome(home)).filter((gist) => inBase.has(gist)).length
  const [home, ...others] = homes.toSorted((a, b) => countShared(b) - countShared(a))
  const merged = home && mergeFragments(readHome(home), base, theirs)
  if (!home || !merged) return undefined
  const {revision, section} = home
  const taken = merged.added.map(([fragment]) => fragment)
  const worksOnlyInRoot = (fragment: Fragment): boolean =>
    fragment.block.pin !== undefined || templateHazards(fragment).some(({escapable}) => !escapable)
  if (isTemplate(revision.file.path) && taken.some(worksOnlyInRoot)) return undefined
  const own = listText(readHome(home))
  const top = section
    ? revision.placeOf(
        boundsOf(revision.file.document, section).find(({block}) => block === section.heading) as Fragment
      ) + 1
    : 0
  revision.drop(
    'branch',
    own.filter((fragment) => !merged.kept.has(fragment))
  )
  for (const [fragment, at] of merged.added) {
    const slice: Slice = {kind: 'move', file: theirs.file, fragment, joinsList: fragment.start > fragment.block.start}
    revision.add(at > 0 ? revision.placeOf(own[at - 1] as Fragment) + 1 : own[0] ? revision.placeOf(own[0]) : top, [
      slice
    ])
  }
  // Our next item or row still belongs to the list that the branch has added to.
  for (const [fragment, at] of merged.added) {
    const below = own.slice(at).find((one) => merged.kept.has(one))
    if (below && fragment.end < fragment.block.end && below.node.type === fragment.node.type) revision.joinToList(below)
  }
  for (const other of others) {
    const isStale = (fragment: Fragment): boolean =>
      inBase.has(gistOf(fragment, other.revision.file.path)) &&
      !inTheirs.has(gistOf(fragment, other.revision.file.path))
    other.revision.drop('branch', listText(readHome(other)).filter(isStale))
  }
  return {home, taken}
}

/** Deletes a section that the branch has deleted, wherever our side has not added to it. Says whether that was everywhere. */
export function deleteSection(base: Version, homes: Home[]): boolean {
  const inBase = new Set(listGists(base))
  const unchanged = homes.filter((home) => listGists(readHome(home)).every((gist) => inBase.has(gist)))
  for (const {revision, section} of unchanged) {
    const own = (member: Section | undefined): Fragment[] => listText({file: revision.file, section: member})
    revision.drop('branch', own(section))
    if (section && familyOf(section).every((member) => own(member).every((fragment) => revision.isRemoved(fragment))))
      for (const fragment of revision.file.document.fragments.filter(
        (one) => one.section && familyOf(section).includes(one.section) && one.block.pin !== 'generated'
      ))
        revision.drop(isPointer(fragment.text) ? 'generated' : 'branch', [fragment])
  }
  return unchanged.length === homes.length
}
