// Puts text into a root under the headings that it stands under in its own file.
import {isMarker} from '../document/blocks.js'
import {boundsOf} from '../document/document.js'
import {inOrder, isSeparator, type Fragment} from '../document/fragments.js'
import {gistOf, textOf} from '../document/gist.js'
import {divideIntoParts} from '../document/parts.js'
import {isPinned} from '../document/passages.js'
import {isPointer} from '../document/pointers.js'
import {familyOf, type Section} from '../document/sections.js'
import {numberIn} from '../document/titles.js'
import {move, type Piece, type Slice} from '../edits/edits.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import type {Revision} from '../edits/revision.js'
import {findEnd, findFamilyEnd, findStart} from '../../transforms/places.js'

export interface Placement {
  root: Revision
  file: ParsedFile
  /** The sections whose own text is to go there, each with that text. */
  texts: ReadonlyMap<Section, Fragment[]>
  /** The root's section that is the same as this one, among those with its title in its place. */
  findTwin(section: Section, namesakes: Section[]): Section | undefined
  /** The pointer in a section of the root that marks where this text left it. */
  findGap?(twin: Section): Fragment | undefined
  /** What goes below the heading of a section that gets text. */
  markSection?(section: Section, twin?: Section): Piece[]
  /** The sections to start from, if not the file's top ones. */
  tops?: Section[]
}

/** What has been placed, and for the rest its twin in the root, where it has one. */
export interface Placed {
  used: Set<Fragment>
  twins: Map<Fragment, Fragment>
}

/** The author's own text of a section of the root. */
export function listRootText({document}: ParsedFile, section: Section | undefined): Fragment[] {
  return textOf(document, section).filter(({text, block}) => !isPointer(text) && block.pin !== 'comment')
}

/** Adds a section's text to its twin. What the root kept of it gives way, and what the root has besides stays. */
function mergeOwnText({root, file, texts, findGap}: Placement, section: Section, twin: Section, {used}: Placed): void {
  const incoming = texts.get(section) ?? []
  const own = listRootText(root.file, twin)
  const [theirs, ours] = [
    new Set(incoming.map((one) => gistOf(one, file.path))),
    new Set(own.map((one) => gistOf(one, root.file.path)))
  ]
  const isNew = (fragment: Fragment): boolean => !ours.has(gistOf(fragment, file.path))
  const add = (place: number, fragments: Fragment[], joinsList?: boolean): void => {
    root.add(
      place,
      move(file, fragments).map((slice, at): Slice => ({...slice, joinsList: joinsList && at === 0}))
    )
    for (const fragment of fragments) used.add(fragment)
  }
  if (!incoming.some(isNew)) return
  const bounds = root.file.document.fragments.filter(
    (one) => one.section === twin && (one.block.index <= twin.heading.index || isMarker(one.block))
  )
  const last = textOf(root.file.document, twin).at(-1) ?? (bounds.at(-1) as Fragment)
  const marked = findGap?.(twin)
  const gap = marked ? root.placeOf(marked) : root.placeOf(last) + 1
  const remnant = own.filter(
    (fragment) => !isPinned(root.file.document.passageByFragment.get(fragment) as Section['passages'][number])
  )
  if (remnant.every((fragment) => theirs.has(gistOf(fragment, root.file.path)))) {
    root.drop('repeat', remnant)
    return add(remnant[0] ? root.placeOf(remnant[0]) : gap, incoming)
  }
  let place = gap
  for (const passage of section.passages) {
    const parts = divideIntoParts(passage).filter(({fragments}) =>
      fragments.some((one) => incoming.includes(one) && isNew(one))
    )
    const lead = parts[0]?.lead ?? []
    const items = parts
      .flatMap(({fragments}) => fragments)
      .filter((one) => one.node.type === 'listItem' && !one.block.text.match(/^\s*\d/))
    const above = passage.fragments.filter((one) => one.block !== items[0]?.block)
    // Items of a list that was divided go back to its other half, which has the same lead-in.
    const half = twin.passages.find(({fragments, blocks}) => {
      const [list, prose] = [
        blocks.at(-1),
        fragments.filter(({block}) => block !== blocks.at(-1) && !isPointer(block.text))
      ]
      const hasSameLead =
        prose.map((one) => gistOf(one, root.file.path)).join() === above.map((one) => gistOf(one, file.path)).join()
      const end = root.placeOf(fragments.at(-1) as Fragment) + 1
      return (
        list?.node.type === 'list' &&
        !list.node.ordered &&
        hasSameLead &&
        end >= place &&
        (above.length > 0 || end === gap)
      )
    })
    if (half && items.length > 0)
      add((place = root.placeOf(half.fragments.at(-1) as Fragment) + 1), items.filter(isNew), true)
    else if (parts.length > 0) add(place, [...lead, ...parts.flatMap(({fragments}) => fragments)])
  }
}

/** A section with those below it that have text to place, at a depth of the root. */
function sliceFamily({file, texts, markSection}: Placement, section: Section, depth: number, {used}: Placed): Piece[] {
  const members = familyOf(section).filter((member) => familyOf(member).some((one) => texts.has(one)))
  const keepsDepths = members.some(({closingTag}) => closingTag)
  const fragments = inOrder(
    members.flatMap((member) => [...boundsOf(file.document, member), ...(texts.get(member) ?? [])])
  )
  while (fragments.length > 0 && isSeparator(fragments.at(-1) as Fragment)) fragments.pop()
  return move(file, fragments).flatMap((slice): Piece[] => {
    const {section: own, block} = slice.fragment
    used.add(slice.fragment)
    if (block !== own?.heading) return [slice]
    return [
      {...slice, depth: keepsDepths ? undefined : own.depth + depth - section.depth},
      ...(markSection?.(own) ?? [])
    ]
  })
}

export function placeSections(placement: Placement): Placed {
  const {root, file, texts, findTwin, markSection} = placement
  const {document} = root.file
  const placed: Placed = {used: new Set(), twins: new Map()}
  const placeSiblings = (all: Section[], parent: Section | undefined): void => {
    const siblings = all.filter((section) => familyOf(section).some((member) => texts.has(member)))
    const peers = parent?.children ?? document.sections.filter((section) => !section.parent && !section.heading.pin)
    const twins = siblings.map((section) =>
      findTwin(
        section,
        peers.filter(({title}) => title === section.title)
      )
    )
    const parentEnd = parent?.closingTag
      ? document.fragments.findIndex(({block}) => block === parent.closingTag)
      : parent && findFamilyEnd(document, parent)
    let least = 0
    for (const [at, section] of siblings.entries()) {
      const twin = twins[at]
      if (twin) {
        const [ours, theirs] = [boundsOf(document, twin), boundsOf(file.document, section)]
        for (const [nth, fragment] of theirs.entries()) placed.twins.set(fragment, ours[nth] ?? (ours[0] as Fragment))
        root.add(
          root.placeOf(ours.find(({block}) => block === twin.heading) as Fragment) + 1,
          markSection?.(section, twin) ?? []
        )
        mergeOwnText(placement, section, twin, placed)
        placeSiblings(section.children, twin)
        continue
      }
      // It goes above the next section that the root has too, or the next by its number, and otherwise last.
      const next =
        twins.slice(at).find(Boolean) ??
        peers.find(({title}) => Number(numberIn(title)) > Number(numberIn(section.title)))
      least = Math.max(least, next ? findStart(document, next) : (parentEnd ?? findEnd(document)))
      const depth = (next ?? peers.at(-1))?.depth ?? (parent ? parent.depth + 1 : document.level)
      root.add(least, sliceFamily(placement, section, depth, placed))
    }
  }
  placeSiblings(placement.tops ?? file.document.sections.filter(({parent}) => !parent), undefined)
  return placed
}
