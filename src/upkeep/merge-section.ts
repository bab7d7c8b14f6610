// The three-way merge of one section, in which our side is spread over a root and its skills.
import {diff3MergeRegions} from 'node-diff3'
import {isMarker, lintMarker, type Block} from '../document/blocks.js'
import {getBounds, getFragments} from '../document/document.js'
import {isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import {isPointer} from '../document/pointers.js'
import {listFamily, type Section} from '../document/sections.js'
import {templateHazards} from '../document/template.js'
import type {Slice} from '../edits/edits.js'
import {isClaudeSkillFile} from '../edits/escapes.js'
import type {FileEditor} from '../edits/file-editor.js'
import type {ParsedFile} from '../edits/parsed-file.js'
import {readPageLink} from './inline-skill.js'
import {makeMergeKey} from './merge-definitions.js'

/** A section, or the opening, of one version of the text. */
export interface Version {
  file: ParsedFile
  section?: Section
}

/** A place where our side has a section now. */
export interface Home {
  editor: FileEditor
  section?: Section
}

/** Whether a block belongs to its whole file, and not to the section that it stands in. */
const isFileWide = (block: Block): boolean =>
  block.pin === 'generated' || block.text === lintMarker || isDefinition(block)

/** Lists all that the author wrote in a section, but for its heading and its definitions. */
export function listText({file: {document}, section}: Version): Fragment[] {
  const bounds = section ? getBounds(document, section) : []
  const isText = (fragment: Fragment): boolean =>
    !isSeparator(fragment) &&
    !isMarker(fragment.block) &&
    !isPointer(fragment.text) &&
    !isFileWide(fragment.block) &&
    !/^@\S*AGENTS\.md$/i.test(fragment.text)
  return document.fragments.filter(
    (fragment) => fragment.section === section && !bounds.includes(fragment) && isText(fragment)
  )
}

export const listTextKeys = (version: Version): string[] =>
  listText(version).map((fragment) => makeMergeKey(version.file, fragment))
const readHome = ({editor, section}: Home): Version => ({file: editor.file, section})

/** Some fragments of one side, with the keys by which they are compared. */
interface Stretch {
  fragments: Fragment[]
  keys: string[]
}

function readStretch(version: Version, isWanted: (fragment: Fragment, key: string) => boolean = () => true): Stretch {
  const makeKey = (fragment: Fragment): string => makeMergeKey(version.file, fragment)
  const fragments = listText(version).filter((fragment) => isWanted(fragment, makeKey(fragment)))
  return {fragments, keys: fragments.map(makeKey)}
}

interface Merged {
  /** Each fragment that the branch adds, with the number of ours above it. */
  added: [Fragment, number][]
  kept: Set<Fragment>
}

/** Gives undefined if both sides changed the same place. */
function mergeStretches(ours: Stretch, base: Stretch, theirs: Stretch): Merged | undefined {
  const {added, kept}: Merged = {added: [], kept: new Set()}
  let next = 0
  for (const region of diff3MergeRegions(ours.keys, base.keys, theirs.keys)) {
    if (!region.stable && region.aContent.join('\n') !== region.bContent.join('\n')) return undefined
    if (region.stable && region.buffer === 'b') {
      const incoming = theirs.fragments.slice(region.bufferStart, region.bufferStart + region.bufferLength)
      for (const fragment of incoming) added.push([fragment, next])
      continue
    }
    for (const key of region.stable ? region.bufferContent : region.aContent) {
      next = ours.keys.indexOf(key, next) + 1
      kept.add(ours.fragments[next - 1] as Fragment)
    }
  }
  return {added, kept}
}

/** Sorts the homes by how much they have of what the branch has touched, and then of the whole section. */
function rankHomes(base: string[], theirs: string[], homes: Home[]): Home[] {
  const removed = base.filter((key) => !theirs.includes(key))
  const aboveAdded = theirs.filter((_, at) => at + 1 < theirs.length && !base.includes(theirs[at + 1] as string))
  const count = (home: Home, keys: string[]): number =>
    listTextKeys(readHome(home)).filter((key) => keys.includes(key)).length
  const touched = removed.length > 0 ? removed : aboveAdded
  return homes.toSorted((a, b) => count(b, touched) - count(a, touched) || count(b, base) - count(a, base))
}

function applyMerge({editor, section}: Home, own: Fragment[], theirs: ParsedFile, {added, kept}: Merged): void {
  const top = own[0] ? editor.findPlace(own[0]) : section ? editor.findPlaceBelow(section) : 0
  const removed = own.filter((fragment) => !kept.has(fragment))
  editor.drop('branch', removed)
  for (const [fragment, at] of added) {
    const slice: Slice = {kind: 'move', file: theirs, fragment, joinsList: fragment.start > fragment.block.start}
    editor.add(at > 0 ? editor.findPlace(own[at - 1] as Fragment) + 1 : top, [slice])
    // Our next item or row still belongs to the list that the branch has added to.
    const below = own.slice(at).find((one) => kept.has(one))
    if (below && fragment.end < fragment.block.end && below.node.type === fragment.node.type) editor.joinToList(below)
  }
}

const worksOnlyInRoot = (fragment: Fragment): boolean =>
  fragment.block.pin !== undefined || templateHazards(fragment).some(({escapable}) => !escapable)

/**
 * Carries the branch's changes of one section to the home that has the text which they touch. A rule that another home
 * repeats goes if the branch has changed it. It gives the fragments taken, or undefined if both sides changed the same.
 */
export function carrySection(
  base: Version,
  theirs: Version,
  homes: Home[]
): {home: Home; taken: Fragment[]} | undefined {
  const [inBase, inTheirs] = [listTextKeys(base), listTextKeys(theirs)]
  const [home, ...others] = rankHomes(inBase, inTheirs, homes)
  if (!home) return undefined
  const ours = readStretch(readHome(home), ({node}, key) => inBase.includes(key) || readPageLink(node) === undefined)
  // What the split has put in another file is not something that our side has deleted.
  const elsewhere = others.flatMap((other) => listTextKeys(readHome(other)))
  const isHere = (_: Fragment, key: string): boolean =>
    ours.keys.includes(key) || ![elsewhere, inBase, inTheirs].every((keys) => keys.includes(key))
  const merged = mergeStretches(ours, readStretch(base, isHere), readStretch(theirs, isHere))
  const taken = merged?.added.map(([fragment]) => fragment) ?? []
  if (!merged || (isClaudeSkillFile(home.editor.file.path) && taken.some(worksOnlyInRoot))) return undefined
  applyMerge(home, ours.fragments, theirs.file, merged)
  for (const other of others) {
    const stale = readStretch(readHome(other), (_, key) => inBase.includes(key) && !inTheirs.includes(key))
    other.editor.drop('branch', stale.fragments)
  }
  return {home, taken}
}

/** Deletes a section that the branch has deleted, wherever our side has not added to it. Says whether that was everywhere. */
export function deleteSection(base: Version, homes: Home[]): boolean {
  const inBase = new Set(listTextKeys(base))
  const unchanged = homes.filter((home) => listTextKeys(readHome(home)).every((key) => inBase.has(key)))
  for (const {editor, section} of unchanged) {
    const own = (member: Section | undefined): Fragment[] => listText({file: editor.file, section: member})
    editor.drop('branch', own(section))
    const family = section ? listFamily(section) : []
    if (!family.flatMap(own).every((fragment) => editor.isRemoved(fragment))) continue
    const blocks = family.flatMap((member) => member.blocks).filter((block) => !isFileWide(block))
    for (const fragment of getFragments(editor.file.document, blocks))
      editor.drop(isPointer(fragment.text) ? 'generated' : 'branch', [fragment])
  }
  return unchanged.length === homes.length
}
