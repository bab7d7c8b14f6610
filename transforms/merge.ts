// Merging never interleaves. A section that both files have is kept once, and any other stays whole, after the base's.
import {mayBeCondition} from '../src/document/cues.js'
import {getBounds} from '../src/document/document.js'
import {isDefinition, isSeparator, type Fragment} from '../src/document/fragments.js'
import {listOwnText, makeSectionKey, makeTextKey} from '../src/document/gist.js'
import {findConditions} from '../src/document/passages.js'
import {listFamily, type Section} from '../src/document/sections.js'
import {insert, move, type Drop, type Piece, type Slice} from '../src/edits/edits.js'
import {escapeProse, writeHeading} from '../src/edits/markdown.js'
import type {ParsedFile} from '../src/edits/parsed-file.js'
import {findTwins, hasOwnSubject} from '../src/layout/twins.js'
import type {Note} from '../src/note.js'
import {nameOf} from '../src/workspace/paths.js'
import {findEnd, refuseOpenEnd} from './places.js'

export interface Merge {
  /** All that the base is to hold. */
  pieces: Piece[]
  drops: Drop[]
  notes: Note[]
}

/** Finds the fragments that the base has too, each with its twin there. */
function findRepeats(file: ParsedFile, base: ParsedFile): Map<Fragment, Fragment | undefined> {
  const twins = findTwins(file, base)
  const repeats = new Map<Fragment, Fragment | undefined>()
  const isShared = (section: Section): boolean => listFamily(section).every((member) => twins.has(member))
  for (const [section, twin] of twins) {
    // A subsection that differs needs the headings above it, and any text there that may limit it.
    if (!isShared(section) && findConditions(section, false).length > 0) continue
    const own = isShared(section)
      ? file.document.fragments.filter((one) => one.section === section && !isDefinition(one))
      : listOwnText(file.document, section)
    const theirs = new Map(getBounds(base.document, twin).map((one) => [makeTextKey(one, base.path), one]))
    for (const fragment of own) repeats.set(fragment, theirs.get(makeTextKey(fragment, file.path)))
  }
  const isOpeningShared = `\n\n${makeSectionKey(base, undefined)}\n\n`.includes(
    `\n\n${makeSectionKey(file, undefined)}\n\n`
  )
  const opening = file.document.fragments.filter(({section, block}) => !section && block !== file.document.title)
  const hasRest = file.document.sections.some((section) => !isShared(section))
  const isLimit = hasRest && opening.some(mayBeCondition) && twins.size === 0
  const inBase = new Set(base.document.fragments.map((fragment) => makeTextKey(fragment, base.path)))
  const isText = (fragment: Fragment): boolean => file.document.passageByFragment.has(fragment)
  for (const fragment of opening)
    if (isText(fragment) ? isOpeningShared && !isLimit : inBase.has(makeTextKey(fragment, file.path)))
      repeats.set(fragment, undefined)
  for (const fragment of file.document.fragments)
    if (isDefinition(fragment) && inBase.has(makeTextKey(fragment, file.path))) repeats.set(fragment, undefined)
  return repeats
}

function describeAdditions(file: ParsedFile, base: ParsedFile, kept: Slice[]): Note[] {
  const fragments = kept.map(({fragment}) => fragment)
  const sections = new Set(
    fragments.filter((one) => file.document.passageByFragment.has(one)).map(({section}) => section)
  )
  return [...sections].map((section) => {
    const pair = section && base.document.sections.find(({path}) => path.join('\n') === section.path.join('\n'))
    const message = pair
      ? `"${section.title}" differs from the section at ${base.path}:${pair.heading.line}, so both versions are kept. Make them one.`
      : `${section ? `"${section.title}"` : 'The text above the first section'} is in this file alone, and is added to ${base.path}.`
    return {file: file.path, line: section?.heading.line ?? 1, message}
  })
}

/** Puts the added text under a title of its own, unless it is only sections that are peers of the base's. */
function addTitle(file: ParsedFile, base: ParsedFile, slices: Slice[], subject: string | undefined): Piece[] {
  const {title, fragments} = file.document
  const depths = slices.flatMap(({fragment: {block, section}}) => (section?.heading === block ? [section.depth] : []))
  const isTitled = base.text ? hasOwnSubject(file.document, base.document) : title !== undefined
  const lastTop = base.document.sections.findLast(({parent}) => !parent)?.depth ?? 6
  const arePeers = slices[0]?.fragment.section && (depths[0] ?? 0) <= lastTop && lastTop > 1
  if (!isTitled && !subject && (arePeers || !base.text)) return slices
  const shift = base.text && depths.includes(1) ? 1 : 0
  const lowered = slices.map((slice) => {
    const {section, block} = slice.fragment
    return shift > 0 && section?.heading === block ? {...slice, depth: section.depth + shift} : slice
  })
  const name = subject ?? `From ${nameOf(file.path)}`
  if (!isTitled) return [insert('title', writeHeading(1, escapeProse(name)), {heading: name}), ...lowered]
  const own = move(
    file,
    fragments.filter(({block}) => block === title)
  ).map((slice) => ({...slice, depth: 1}))
  return [...own, ...(subject ? [insert('description', escapeProse(subject))] : []), ...lowered]
}

/**
 * Merges `slices` of a file into the base. The caller looks after the rest of that file, its title included.
 * `subject` is what the file's front matter said that its text is about.
 */
export function mergeInto(base: ParsedFile, file: ParsedFile, slices: Slice[], subject?: string): Merge {
  const repeats = findRepeats(file, base)
  const kept = slices.filter(({fragment}) => !repeats.has(fragment))
  while (kept[0] && isSeparator(kept[0].fragment)) kept.shift()
  if (kept.length > 0) refuseOpenEnd(base)
  const added = kept.length > 0 ? addTitle(file, base, kept, subject) : []
  return {
    pieces: (move(base) as Piece[]).toSpliced(findEnd(base.document), 0, ...added),
    drops: slices.flatMap(({fragment}) =>
      repeats.has(fragment) ? [{reason: 'repeat', file, fragment, twin: repeats.get(fragment)} as const] : []
    ),
    notes: describeAdditions(file, base, kept)
  }
}
