// Puts text into a root under the headings that it stands under in its own file.
import {findEnd, findFamilyEnd, findStart} from '../../transforms/places.js'
import {isMarker} from '../document/blocks.js'
import {getBounds, getFragments, type Document} from '../document/document.js'
import {inOrder, isSeparator, isTableHeader, type Fragment} from '../document/fragments.js'
import {listOwnText} from '../document/gist.js'
import {isPointer} from '../document/pointers.js'
import {listFamily, type Section} from '../document/sections.js'
import {readNumber} from '../document/titles.js'
import {insert, move, type Piece, type Slice} from '../edits/edits.js'
import type {FileEditor} from '../edits/file-editor.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import {pairFragments, type Recall} from './recall.js'

export const keepMarker = insert('marker', '<!-- skillshift: keep -->')

interface Placement {
  root: FileEditor
  file: ParsedFile
  /** The sections whose own text is to go there, each with that text. */
  texts: ReadonlyMap<Section, Fragment[]>
  /** Finds the twin: the root's section that is the same as this one, among those with its title in its place. */
  findTwin(section: Section, namesakes: Section[]): Section | undefined
  /** Finds the pointer in a section of the root that marks where this text left it. */
  findGap?(twin: Section): Fragment | undefined
  /** Gives what goes below the heading of a section that gets text. */
  markSection(section: Section, twin?: Section): Piece[]
  before?: Recall['before']
}

/** What has been placed, and for the rest its twin in the root, where it has one. */
interface Placed {
  used: Set<Fragment>
  twins: Map<Fragment, Fragment>
}

/** Finds the place below a file's opening, and so above its first section and its index. */
export function findOpeningEnd(document: Document): number {
  const first = document.fragments.findIndex(({section, block}) => section ?? block.pin === 'generated')
  return first < 0 ? findEnd(document) : first
}

/** Lists the author's own text of a section of the root. */
export function listRootText({document}: ParsedFile, section: Section | undefined): Fragment[] {
  return listOwnText(document, section).filter(({text, block}) => !isPointer(text) && block.pin !== 'comment')
}

/** Finds where text goes in a twin: at the pointer that it left, or else below the twin's own. */
function findTextPlace({root, findGap}: Placement, twin: Section): number {
  const {document} = root.file
  const pointer = findGap?.(twin)
  if (pointer) return root.findPlace(pointer)
  const isHead = ({section, block}: Fragment): boolean =>
    section === twin && (block.index <= twin.heading.index || isMarker(block))
  return root.findPlace(listOwnText(document, twin).at(-1) ?? (document.fragments.findLast(isHead) as Fragment)) + 1
}

const findLead = ({document}: ParsedFile, fragment: Fragment): Fragment | undefined =>
  document.passageByFragment.get(fragment)?.fragments[0]

/** Finds what the root kept of some text. Unless that is all that the root has, it must have the same lead-in. */
function findCopies(
  file: ParsedFile,
  incoming: Fragment[],
  root: ParsedFile,
  own: Fragment[]
): Map<Fragment, Fragment> {
  const pairs = pairFragments(file, incoming, root, own)
  const hasSameLead = ([fragment, copy]: [Fragment, Fragment]): boolean => {
    const lead = findLead(file, fragment) ?? fragment
    return !isTableHeader(lead) && pairs.get(lead) === findLead(root, copy)
  }
  return pairs.size === own.length || pairs.size === incoming.length ? pairs : new Map([...pairs].filter(hasSameLead))
}

/** Adds a section's text to its twin, in the order of both. What the root kept of it gives way, and the rest stays. */
function mergeOwnText(placement: Placement, section: Section, twin: Section, {used}: Placed): void {
  const {root, file, texts, before} = placement
  const [incoming, own] = [texts.get(section) ?? [], listRootText(root.file, twin)]
  const isUnedited = [...listOwnText(file.document, section), ...own].every((one) => before?.has(one))
  const locate = (fragment: Fragment): number => before?.get(fragment)?.start ?? NaN
  const copies = findCopies(
    file,
    incoming,
    root.file,
    own.filter((kept) => !isUnedited || incoming.some((one) => locate(one) === locate(kept)))
  )
  if (incoming.every((one) => copies.has(one) || isSeparator(one))) return
  const [giveWay, gap] = [new Set(copies.values()), findTextPlace(placement, twin)]
  // Without the earlier order, a passage goes to the gap, and an item below the others that have its lead-in.
  const standsAbove = (kept: Fragment | undefined, fragment: Fragment): boolean => {
    if (!kept || giveWay.has(kept)) return false
    if (isUnedited) return locate(kept) < locate(fragment)
    const lead = findLead(file, fragment) ?? fragment
    if (lead === fragment) return root.findPlace(kept) < gap
    return (
      [kept, fragment].every(({node}) => node.type === 'listItem') && copies.get(lead) === findLead(root.file, kept)
    )
  }
  let next = 0
  for (const fragment of incoming) {
    const [copy, from] = [copies.get(fragment), next]
    if (copy) next = own.indexOf(copy) + 1
    while (!copy && standsAbove(own[next], fragment)) next++
    const place = next > 0 ? root.findPlace(own[next - 1] as Fragment) + 1 : own[0] ? root.findPlace(own[0]) : gap
    const joinsList =
      !isUnedited && !copy && next > from && findLead(file, fragment) !== fragment && fragment.node.type === 'listItem'
    root.drop('repeat', copy ? [copy] : [])
    root.add(place, [{kind: 'move', file, fragment, joinsList}])
    used.add(fragment)
  }
}

/** Slices a section, with those below it that have text to place, at a depth of the root. */
function sliceFamily({file, texts, markSection}: Placement, section: Section, depth: number, {used}: Placed): Piece[] {
  const members = listFamily(section).filter((member) => listFamily(member).some((one) => texts.has(one)))
  const keepsDepths = members.some(({closingTag}) => closingTag)
  const fragments = inOrder(
    members.flatMap((member) => [...getBounds(file.document, member), ...(texts.get(member) ?? [])])
  )
  while (fragments.length > 0 && isSeparator(fragments.at(-1) as Fragment)) fragments.pop()
  return move(file, fragments).flatMap((slice): Piece[] => {
    const {section: own, block} = slice.fragment
    used.add(slice.fragment)
    if (block !== own?.heading) return [slice]
    return [{...slice, depth: keepsDepths ? undefined : own.depth + depth - section.depth}, ...markSection(own)]
  })
}

/** Finds the section's heading in the root before the move. */
const recallHeading = ({before}: Placement, {document}: ParsedFile, {heading}: Section): Fragment | undefined =>
  before?.get(getFragments(document, [heading])[0] as Fragment)

/** Finds the first of the root's sections that stood below this one before the move, or that has a higher number. */
function findNextPeer(placement: Placement, section: Section, peers: Section[]): Section | undefined {
  const line = recallHeading(placement, placement.file, section)?.line
  if (line) return peers.find((peer) => Number(recallHeading(placement, placement.root.file, peer)?.line) > line)
  // A tag cannot change its depth, so it stays above any heading that it would be read under.
  const wouldHold = (peer: Section): boolean =>
    !peer.closingTag && (section.passages.length > 0 || peer.depth < section.depth)
  if (section.closingTag) return peers.find(wouldHold)
  return peers.find(({title}) => Number(readNumber(title)) > Number(readNumber(section.title)))
}

/** Text that stood above this section may read as the root's footer now that nothing is below it. */
function findFalseFooterEnd(placement: Placement, section: Section): number {
  const {root, file, before} = placement
  const line = recallHeading(placement, file, section)?.line ?? 0
  const stoodAbove = (one: Fragment): boolean => one.block.pin === 'footer' && Number(before?.get(one)?.line) < line
  return root.file.document.fragments.findLastIndex(stoodAbove) + 1
}

/** A heading gets the depth that it had, if that makes it a peer of its neighbours. An author may have skipped a level. */
function chooseDepth(
  placement: Placement,
  section: Section,
  parent?: Section,
  above?: Section,
  below?: Section
): number {
  const stepped = parent && section.parent && parent.depth + section.depth - section.parent.depth
  const had = recallHeading(placement, placement.file, section)?.section?.depth ?? stepped ?? NaN
  const fits = had > (parent?.depth ?? 0) && had <= (above?.depth ?? 6) && had >= (below?.depth ?? 1)
  return fits ? had : ((below ?? above)?.depth ?? (parent ? parent.depth + 1 : placement.root.file.document.level))
}

/** Where a separator stands above a neighbouring section, one also parts the new section from its neighbour. */
function addSeparator(root: ParsedFile, neighbour: Section | undefined, place: number, pieces: Piece[]): Piece[] {
  const {fragments} = root.document
  const above = neighbour && fragments[findStart(root.document, neighbour) - 1]
  if (!above || !isSeparator(above)) return pieces
  const separator: Slice = {kind: 'copy', file: root, fragment: above}
  return fragments[place - 1] === above ? [...pieces, separator] : [separator, ...pieces]
}

/** A fence that is never closed would swallow a section below it. */
const endsOpen = (section: Section): boolean => listFamily(section).at(-1)?.blocks.at(-1)?.pin === 'unclosed'

export function placeSections(placement: Placement): Placed {
  const {root, file, texts, findTwin, markSection} = placement
  const {document} = root.file
  const placed: Placed = {used: new Set(), twins: new Map()}
  const placeSiblings = (all: Section[], parent: Section | undefined): void => {
    const siblings = all.filter((section) => listFamily(section).some((member) => texts.has(member)))
    const peers = parent?.children ?? document.sections.filter((section) => !section.parent && !section.heading.pin)
    const twins: (Section | undefined)[] = []
    for (const section of siblings) {
      const namesakes = peers.filter((peer) => peer.title === section.title && !twins.includes(peer))
      twins.push(findTwin(section, namesakes))
    }
    const parentEnd = parent?.closingTag
      ? document.fragments.findIndex(({block}) => block === parent.closingTag)
      : parent && findFamilyEnd(document, parent)
    let least = 0
    for (const [at, section] of siblings.entries()) {
      const twin = twins[at]
      if (twin) {
        const [ours, theirs] = [getBounds(document, twin), getBounds(file.document, section)]
        for (const [nth, fragment] of theirs.entries()) placed.twins.set(fragment, ours[nth] ?? (ours[0] as Fragment))
        root.add(root.findPlaceBelow(twin), markSection(section, twin))
        mergeOwnText(placement, section, twin, placed)
        placeSiblings(section.children, twin)
        continue
      }
      const next = findNextPeer(placement, section, peers) ?? twins.slice(at).find(Boolean) ?? peers.find(endsOpen)
      const end = Math.max(parentEnd ?? findEnd(document), findFalseFooterEnd(placement, section))
      least = Math.max(least, next ? findStart(document, next) : end)
      const neighbour = next ?? peers.at(-1)
      const depth = chooseDepth(
        placement,
        section,
        parent,
        peers[(next ? peers.indexOf(next) : peers.length) - 1],
        next
      )
      const pieces = sliceFamily(placement, section, depth, placed)
      root.add(least, addSeparator(root.file, neighbour, least, pieces))
    }
  }
  placeSiblings(
    file.document.sections.filter(({parent}) => !parent),
    undefined
  )
  return placed
}
