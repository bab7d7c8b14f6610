// A three-way merge in which our side is spread over a root and its skills.
import {applyEdits, wholeBlocks, type Edit, type Slice} from '../../transforms/page.js'
import {mapAnchors, relink, type AnchorMap} from '../../transforms/relink.js'
import {atDepth} from '../../transforms/render.js'
import {groupBy} from '../collections.js'
import {isMarker} from '../document/blocks.js'
import {isSeparator, type Fragment} from '../document/fragments.js'
import {isPointer} from '../document/phrases.js'
import {templateHazards} from '../document/template.js'
import type {ParsedFile} from '../layout/sources.js'
import type {Note} from '../note.js'
import {nameOf} from '../workspace/paths.js'
import {removals} from './edits.js'
import {earlierFragments} from './revisions.js'
import {depthOf, finderIn, spotsIn, type Spot} from './spots.js'

export interface Sides {
  base: ParsedFile
  theirs: ParsedFile
  roots: ParsedFile[]
  skills: ParsedFile[]
  /** If not, `theirs` is the root and stays, and only its rewordings are carried. */
  isWhole: boolean
}

export interface Carried {
  edits: Map<ParsedFile, Edit[]>
  /** New and reworded text that went to a skill alone. */
  onDemand: Fragment[]
  /** New text that has no neighbour to go with, such as a new section. */
  homeless: Fragment[]
  notes: Note[]
}

/** The anchors of the branch's file, which lead to wherever their headings are now. */
function anchorsFor({theirs, roots, skills}: Sides): AnchorMap {
  const found = mapAnchors(
    [...roots, ...skills].map((file) => ({path: file.path, pieces: wholeBlocks(file, file.document.blocks)}))
  )
  return new Map(
    [...found].flatMap(([key, place]) =>
      typeof key === 'string' ? [[key.replace(/^[^#]*/, () => theirs.path), place] as const] : []
    )
  )
}

/** A fragment as it must be written in another file. Undefined if Claude Code would substitute part of it there. */
function writtenFor(file: ParsedFile, fragment: Fragment, path: string, anchors: AnchorMap): string | undefined {
  const slice: Slice = {file, block: fragment.block, span: fragment}
  const all = nameOf(path) === 'SKILL.md' ? templateHazards(fragment.block) : []
  const hazards = all.filter(({start}) => fragment.start <= start && start < fragment.end)
  const escapes = hazards.map(({start}) => ({start, end: start, text: '\\'}))
  return hazards.every(({escapable}) => escapable)
    ? applyEdits(slice, [...escapes, ...relink(slice, path, anchors)])
    : undefined
}

/** Of the text that the branch deleted, all but the headings under which our side still has something. */
function deletable({document: {fragments}}: ParsedFile, deleted: Set<Fragment>, edits: Edit[]): Fragment[] {
  return fragments.flatMap((fragment, at) => {
    const depth = depthOf(fragment)
    if (!deleted.has(fragment) || !depth) return deleted.has(fragment) ? [fragment] : []
    const end = fragments.findIndex((other, down) => down > at && ((depthOf(other) ?? 7) <= depth || other.block.pin))
    const below = fragments.slice(at, end < 0 ? undefined : end)
    const isEmptied = below.every(
      (other) => deleted.has(other) || isPointer(other.text) || isMarker(other.block) || isSeparator(other)
    )
    return isEmptied && !edits.some(({start}) => fragment.start <= start && start <= (below.at(-1) as Fragment).end)
      ? below
      : []
  })
}

export function carry(sides: Sides): Carried {
  const {base, theirs, roots, skills, isWhole} = sides
  const homes = [...roots.flatMap((file) => spotsIn(file, true)), ...skills.flatMap((file) => spotsIn(file, false))]
  const [findOld, findNew] = [finderIn(homes, spotsIn(base, true)), finderIn(homes, spotsIn(theirs, true))]
  const [earlier, anchors] = [earlierFragments(base, theirs), anchorsFor(sides)]
  const carried: Carried = {
    edits: new Map([...roots, ...skills].map((file) => [file, []])),
    onDemand: [],
    homeless: [],
    notes: []
  }
  const spotsOf = (fragment: Fragment): Spot[] => {
    const old = earlier.has(fragment) ? findOld(earlier.get(fragment) as Fragment) : []
    return old.length > 0 ? old : findNew(fragment)
  }
  const mainOf = (fragment: Fragment): Spot | undefined => spotsOf(fragment).at(-1)
  const all = theirs.document.fragments
  const placed = new Map<Fragment, {file: ParsedFile; at: number}>()

  const reword = (fragment: Fragment, spots: Spot[]): boolean => {
    const texts = spots.map(({file}) => writtenFor(theirs, fragment, file.path, anchors))
    if (texts.includes(undefined)) return false
    for (const [at, {file, fragment: old}] of spots.entries()) {
      const [text, depth, bullet] = [texts[at] as string, depthOf(old), /^ *[-*+] /.exec(old.text)?.[0]]
      const own = depth ? atDepth(text, depth) : bullet ? text.replace(/^ *\d+[.)] /, bullet) : text
      carried.edits.get(file)?.push({start: old.start, end: old.end, text: own})
    }
    return true
  }
  /** Next to its nearest neighbour in its section, above if there is one. */
  const insert = (fragment: Fragment, at: number): ParsedFile | undefined => {
    const isNear = (other: Fragment): boolean =>
      other.section === fragment.section && (placed.has(other) || Boolean(mainOf(other)))
    const [above, below] = [all.slice(0, at).findLast(isNear), all.slice(at + 1).find(isNear)]
    const isFirstItem = below?.block === fragment.block && above?.block !== fragment.block
    const goesAbove = below && (isFirstItem || !above || depthOf(above))
    const [neighbour, spot] = goesAbove ? [below, mainOf(below)] : [above, above && mainOf(above)]
    if (
      !neighbour ||
      depthOf(fragment) ||
      (fragment.node.type === 'tableRow' &&
        !isFirstItem &&
        above?.block !== fragment.block &&
        fragment.start > fragment.block.start)
    )
      return undefined
    const isItem = neighbour.block === fragment.block
    const span = spot && (isItem ? spot.fragment : spot.fragment.block)
    const place =
      (!goesAbove && placed.get(neighbour)) ||
      (spot && span && {file: spot.file, at: goesAbove ? span.start : span.end})
    const text = place && writtenFor(theirs, fragment, place.file.path, anchors)
    if (!place || text === undefined) return undefined
    const isTight = (other: Fragment | undefined): boolean =>
      other?.block === fragment.block && !('spread' in fragment.block.node && fragment.block.node.spread)
    const edit = goesAbove ? text + (isTight(all[at + 1]) ? '\n' : '\n\n') : (isTight(neighbour) ? '\n' : '\n\n') + text
    carried.edits.get(place.file)?.push({start: place.at, end: place.at, text: edit})
    if (!goesAbove) placed.set(fragment, place)
    return place.file
  }

  for (const [at, fragment] of all.entries()) {
    const old = earlier.get(fragment)
    if (old?.text === fragment.text || fragment.block.pin === 'generated' || isPointer(fragment.text)) continue
    const spots = old ? findOld(old) : []
    const isReworded = spots.length > 0 && reword(fragment, spots)
    if (!isReworded && (!isWhole || findNew(fragment).length > 0)) continue
    const files = isReworded ? spots.map(({file}) => file) : [insert(fragment, at) ?? []].flat()
    if (files.length === 0) carried.homeless.push(fragment)
    else if (files.every((file) => skills.includes(file))) carried.onDemand.push(fragment)
    const message = `Both sides changed this passage, so both wordings are in ${files[0]?.path ?? 'the root and its skills'}. Keep one.`
    if (old && !isReworded) carried.notes.push({file: theirs.path, line: fragment.line, message})
  }

  const kept = new Set(earlier.values())
  const deleted = isWhole
    ? base.document.fragments.filter(
        (fragment) => !kept.has(fragment) && !isSeparator(fragment) && !fragment.block.pin && !isMarker(fragment.block)
      )
    : []
  // Text that the branch has only moved stays where it is.
  const stays = new Set(all.filter((fragment) => !earlier.has(fragment)).flatMap(findNew))
  for (const [file, spots] of groupBy(
    deleted.flatMap(findOld).filter((spot) => !stays.has(spot)),
    (spot) => spot.file
  )) {
    const edits = carried.edits.get(file) as Edit[]
    edits.push(...removals(file, deletable(file, new Set(spots.map(({fragment}) => fragment)), edits)))
  }
  for (const {text} of deleted.filter((fragment) => findOld(fragment).length === 0).slice(0, 1))
    carried.notes.push({
      file: theirs.path,
      message: `The branch deleted text that has changed since, such as "${text.slice(0, 60)}". Its new wording stays.`
    })
  return carried
}
