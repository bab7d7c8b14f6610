// Puts text into a root under the headings that it stands under in its own file.
import {findEnd, findFamilyEnd, findStart} from '../../transforms/places.js'
import {isMarker} from '../document/blocks.js'
import {getBounds, getFragments, type Document} from '../document/document.js'
import {inOrder, isSeparator, type Fragment} from '../document/fragments.js'
import {listOwnText, makeTextKey} from '../document/gist.js'
import {findDivisibleItems, isPinned, type Passage} from '../document/passages.js'
import {isPointer} from '../document/pointers.js'
import {listFamily, type Section} from '../document/sections.js'
import {readNumber} from '../document/titles.js'
import {insert, move, type Piece, type Slice} from '../edits/edits.js'
import type {FileEditor} from '../edits/file-editor.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import type {Recall} from './recall.js'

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
  /** The sections to start from, if not the file's top ones. */
  tops?: Section[]
  recall?: Recall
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

/** Puts each fragment where it stood before the move. It does nothing, and gives false, if either side has been edited since. */
function interleaveAsBefore(
  {root, file, recall}: Placement,
  incoming: Fragment[],
  own: Fragment[],
  {used}: Placed
): boolean {
  const [theirs, ours] = [incoming.map((one) => recall?.(file, one)), own.map((one) => recall?.(root.file, one))]
  const isIntact = (all: (Fragment | undefined)[]): all is Fragment[] =>
    all.every((one, at) => one !== undefined && one.start > (all[at - 1]?.start ?? -1))
  if (own.length === 0 || !isIntact(theirs) || !isIntact(ours)) return false
  const merged = inOrder([...theirs, ...ours])
  let place = root.findPlace(own[0] as Fragment)
  for (const [at, earlier] of merged.entries()) {
    const joinsList = merged[at - 1]?.block === earlier.block
    const [kept, added] = [own[ours.indexOf(earlier)], incoming[theirs.indexOf(earlier)] as Fragment]
    if (kept) {
      place = root.findPlace(kept) + 1
      if (joinsList) root.joinToList(kept)
    } else {
      root.add(place, [{kind: 'move', file, fragment: added, joinsList}])
      used.add(added)
    }
  }
  return true
}

/** Finds the other half of a list that was divided: a plain list in the twin with the same prose above it. */
function findOtherHalves({root, file}: Placement, twin: Section, lead: Fragment[]): Passage[] {
  const said = lead.map((one) => makeTextKey(one, file.path)).join()
  return twin.passages.filter(({fragments, blocks}) => {
    const last = blocks.findLast(({text}) => !isPointer(text))
    const prose = fragments.filter(({block}) => block !== last && !isPointer(block.text))
    const isPlainList = last?.node.type === 'list' && !last.node.ordered
    return isPlainList && prose.map((one) => makeTextKey(one, root.file.path)).join() === said
  })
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

/** Adds a section's text to its twin. What the root kept of it gives way, and what the root has besides stays. */
function mergeOwnText(placement: Placement, section: Section, twin: Section, placed: Placed): void {
  const {root, file, texts} = placement
  const [incoming, own] = [texts.get(section) ?? [], listRootText(root.file, twin)]
  const theirs = new Set(incoming.map((one) => makeTextKey(one, file.path)))
  const ours = new Set(own.map((one) => makeTextKey(one, root.file.path)))
  const isNew = (fragment: Fragment): boolean =>
    incoming.includes(fragment) && !ours.has(makeTextKey(fragment, file.path))
  const add = (place: number, fragments: Fragment[], joinsList?: boolean): void => {
    const slices = move(file, fragments).map((slice, at): Slice => ({...slice, joinsList: joinsList && at === 0}))
    root.add(place, slices)
    for (const fragment of fragments) placed.used.add(fragment)
  }
  if (!incoming.some(isNew)) return
  let place = findTextPlace(placement, twin)
  const remnant = own.filter((fragment) => !isPinned(root.file.document.passageByFragment.get(fragment) as Passage))
  const isAllHere = remnant.every((fragment) => theirs.has(makeTextKey(fragment, root.file.path)))
  const text = listOwnText(file.document, section).filter((one) => incoming.includes(one))
  if ((!isAllHere || remnant.length < own.length) && interleaveAsBefore(placement, text, own, placed)) return
  if (isAllHere) {
    root.drop('repeat', remnant)
    return add(remnant[0] ? root.findPlace(remnant[0]) : place, incoming)
  }
  const findListEnd = ({fragments}: Passage): number =>
    root.findPlace(fragments.findLast(({node}) => node.type === 'listItem') as Fragment) + 1
  // A list with a lead-in is known by that. One without must stand right above the pointers.
  const {fragments: all} = root.file.document
  const aboveGap = all.slice(0, place).findLastIndex(({text}) => !isPointer(text)) + 1
  let least = 0
  for (const passage of section.passages.filter(({fragments}) => fragments.some(isNew))) {
    const items = findDivisibleItems(passage)
    const lead = passage.fragments.filter((one) => !items.includes(one))
    const ends = items.length > 0 ? findOtherHalves(placement, twin, lead).map(findListEnd) : []
    const end = ends.find((one) => (lead.length > 0 ? one >= least : one === aboveGap && least === 0))
    if (end === undefined) add(place, passage.fragments)
    else add(end, items.filter(isNew), true)
    least = end ?? place
    place = Math.max(place, least)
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

/** Finds the first of the root's sections that stood below this one before the move, or that has a higher number. */
function findNextPeer({root, file, recall}: Placement, section: Section, peers: Section[]): Section | undefined {
  // A heading that stood there twice is known by the text below it.
  const recallLine = (from: ParsedFile, top: Section): number =>
    getFragments(
      from.document,
      listFamily(top).flatMap(({blocks}) => blocks)
    )
      .map((fragment) => recall?.(from, fragment))
      .find(Boolean)?.line ?? NaN
  const line = recallLine(file, section)
  if (line) return peers.find((peer) => recallLine(root.file, peer) > line)
  // A tag cannot change its depth, so it stays above any heading that it would be read under.
  const wouldHold = (peer: Section): boolean =>
    !peer.closingTag && (section.passages.length > 0 || peer.depth < section.depth)
  if (section.closingTag) return peers.find(wouldHold)
  return peers.find(({title}) => Number(readNumber(title)) > Number(readNumber(section.title)))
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
      least = Math.max(least, next ? findStart(document, next) : (parentEnd ?? findEnd(document)))
      const neighbour = next ?? peers.at(-1)
      const depth = neighbour?.depth ?? (parent ? parent.depth + 1 : document.level)
      root.add(least, addSeparator(root.file, neighbour, least, sliceFamily(placement, section, depth, placed)))
    }
  }
  placeSiblings(placement.tops ?? file.document.sections.filter(({parent}) => !parent), undefined)
  return placed
}
