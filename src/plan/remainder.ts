// What is left of a source reads as a whole: no heading without its text, and no text without its headings.
import {groupBy, unique} from '../collections.js'
import {isMarker} from '../document/blocks.js'
import {isLeadIn} from '../document/cues.js'
import {getBounds} from '../document/document.js'
import {inOrder, isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import {makeTextKey} from '../document/gist.js'
import {listFragments, type Part} from '../document/parts.js'
import {listAncestors, listFamily, type Section} from '../document/sections.js'
import type {Division} from './division.js'
import {addSeparators, listConditions} from './excerpt.js'
import {listParts} from './judged.js'
import {isRepeat} from './moves.js'
import type {Plan} from './plan.js'
import type {Move, Remainder} from './resolved.js'

/** Whether a fragment that is in no passage makes sense only under its heading. */
function needsHeading(fragment: Fragment): boolean {
  const {pin} = fragment.block
  const hasProse = /\p{L}/u.test(fragment.text.replace(/<!--.*?-->|<[^<>]*>/gs, ''))
  return !isDefinition(fragment) && pin !== 'footer' && pin !== 'generated' && (hasProse || isMarker(fragment.block))
}

/** The fragments that stay. `sent` are those that some skill gets, or has. */
function findStaying({source, homes, kept}: Division, plan: Plan, sent: ReadonlySet<Fragment>): Set<Fragment> {
  const {document} = source
  const hasGone = (section: Section): boolean =>
    listFamily(section).some((member) => listParts(source, member).some((part) => homes.has(part)))
  const staying = new Set<Fragment>()
  const shown = new Set<Section>()
  const show = (section: Section | undefined): void => {
    if (!section || shown.has(section)) return
    shown.add(section)
    for (const fragment of getBounds(document, section)) staying.add(fragment)
    for (const fragment of section.parent ? listConditions(source, section.parent, plan) : []) staying.add(fragment)
    show(section.parent)
  }
  const keep = (fragment: Fragment, isPlaced: boolean = true): void => {
    staying.add(fragment)
    if (isPlaced) show(fragment.section)
  }
  for (const section of [undefined, ...document.sections]) {
    const parts = listParts(source, section)
    const own = listFragments(parts.filter((part) => !homes.has(part) || kept.has(part)))
    // An introduction that each skill below it repeats has no purpose in the root, unless a subsection stays too.
    const isIntroduction =
      section &&
      section.children.length > 0 &&
      !parts.some((part) => homes.has(part)) &&
      own.every((one) => sent.has(one))
    const hasRule = (fragment: Fragment): boolean =>
      source.judgement.statements.some((one) => one.fragment === fragment && one.isRule)
    if (!isIntroduction || own.some(hasRule)) for (const fragment of own) keep(fragment)
    if (
      section &&
      parts.length + section.children.length === 0 &&
      !sent.has(getBounds(document, section)[0] as Fragment)
    )
      show(section)
  }
  const bounds = new Set(document.sections.flatMap((section) => getBounds(document, section)))
  for (const fragment of document.fragments) {
    const {block, section} = fragment
    if (
      document.passageByFragment.has(fragment) ||
      (bounds.has(fragment) && !block.pin) ||
      (isSeparator(fragment) && !block.pin)
    )
      continue
    // A move marker has done its work once any of its section has gone.
    if (!isMarker(block) || block.pin || section?.marker !== 'move' || !hasGone(section))
      keep(fragment, needsHeading(fragment) || bounds.has(fragment))
  }
  return staying
}

const leadsOn = (fragment: Fragment): boolean => isLeadIn(fragment) || /\b(?:below|following)\b/i.test(fragment.text)

/** A pointer stands where text has left a section that still has some, or below a lead-in whose subsections have gone. */
function choosePointerPlaces(
  {source, homes, kept}: Division,
  staying: ReadonlySet<Fragment>,
  moves: Move[]
): Remainder['pointers'] {
  const movesByPart = groupBy(
    moves.flatMap((move) => move.parts.map((part) => ({part, move}))),
    ({part}) => part
  )
  const findMoves = (parts: Part[]): Move[] =>
    unique(parts.flatMap((part) => (movesByPart.get(part) ?? []).slice(0, 1).map(({move}) => move)))
  const pointers: Remainder['pointers'] = new Map()
  for (const section of source.document.sections) {
    const parts = listParts(source, section)
    const left = listFragments(parts).filter((fragment) => staying.has(fragment))
    const lost = parts.filter((part) => homes.has(part) && !part.fragments.every((fragment) => staying.has(fragment)))
    const last = left.at(-1)
    if (!last) continue
    const gone = section.children.filter((child) => !staying.has(getBounds(source.document, child)[0] as Fragment))
    // Where the first subsection stays, the lead-in still leads to something.
    const isDangling = leadsOn(last) && (section.children.length === 0 || gone[0] === section.children[0])
    const introduced = isDangling ? gone.flatMap(listFamily).flatMap((member) => listParts(source, member)) : []
    // Where only a rule is left, the pointer follows it. Otherwise it marks the gap, so that `restore` can fill that.
    const isRemnant = parts.some((part) => kept.has(part))
    const above =
      isRemnant || lost.length === 0
        ? last
        : left.findLast(({block}) => block.start <= (lost[0]?.fragments[0]?.block.start ?? 0))
    const place =
      above && isLeadIn(above) && above !== last
        ? last
        : (above ?? getBounds(source.document, section).find(({block}) => block === section.heading))
    const targets = findMoves([...lost, ...introduced])
    const needed = new Set(isRemnant || isDangling ? targets : [])
    if (place && targets.length > 0)
      pointers.set(
        place,
        targets.map((move) => ({move, isNeeded: needed.has(move)}))
      )
  }
  return pointers
}

/** For each fragment that goes as a repeat, its twin in the skill or in the first root, where one can be told. */
function findRepeats({source}: Division, moves: Move[], isGone: (fragment: Fragment) => boolean): Remainder['repeats'] {
  const gone = source.document.fragments.filter(
    (fragment) => isGone(fragment) && !isSeparator(fragment) && !isMarker(fragment.block)
  )
  const files =
    gone.length > 0
      ? moves.flatMap(({host, excerpts}) => [
          ...(host?.pages ?? []).map((page) => ({path: page.path, fragments: page.document.fragments})),
          ...excerpts.map((excerpt) => ({path: excerpt.source.path, fragments: excerpt.fragments}))
        ])
      : []
  const keyOf = (fragment: Fragment, path: string): string =>
    `${fragment.section?.path.slice(-2).join('\n')}\n${makeTextKey(fragment, path)}`
  const twins = new Map(
    files.flatMap(({path, fragments}) => fragments.map((fragment) => [keyOf(fragment, path), fragment] as const))
  )
  return new Map(gone.map((fragment) => [fragment, twins.get(keyOf(fragment, source.path))]))
}

export function makeRemainder(
  division: Division,
  plan: Plan,
  moves: Move[]
): Pick<Remainder, 'source' | 'fragments' | 'copies' | 'links' | 'pointers' | 'repeats'> {
  const {source, homes} = division
  const {document} = source
  const written = new Set(
    moves.flatMap(({excerpts}) => excerpts.flatMap((excerpt) => (excerpt.source === source ? excerpt.fragments : [])))
  )
  // A heading without text of its own goes only if a skill gets its twin. Otherwise the first root keeps that too.
  const taken = new Set(
    moves.flatMap(({excerpts}) => excerpts.flatMap(({fragments}) => fragments.map(({section}) => section)))
  )
  const isLeaving = (section: Section): boolean =>
    listParts(source, section).some((part) => homes.has(part)) ||
    (homes.has(section) && taken.has(source.twins.get(section) ?? section))
  const repeated = document.sections.filter((section) => isRepeat(source, section) && isLeaving(section))
  // The introductions above a twin go wherever those of the first root do.
  const above = repeated
    .filter((section) => source.twins.has(section))
    .flatMap(listAncestors)
    .filter((section) => source.twins.has(section))
  const held = [
    ...repeated.flatMap((section) => getBounds(document, section)),
    ...above.flatMap((section) => listConditions(source, section, plan))
  ]
  const staying = findStaying(division, plan, new Set([...written, ...held]))
  const fragments = addSeparators(document, inOrder(staying))
  const end = document.fragments.findLastIndex((fragment) => !isSeparator(fragment))
  const moved = new Set(
    moves.flatMap(({excerpts}) => excerpts.flatMap(({fragments: all, copies}) => all.filter((one) => !copies.has(one))))
  )
  return {
    source,
    fragments:
      document.fragments[end] === fragments.at(-1) ? [...fragments, ...document.fragments.slice(end + 1)] : fragments,
    copies: new Set(fragments.filter((fragment) => moved.has(fragment) && !isSeparator(fragment))),
    links: [],
    pointers: choosePointerPlaces(division, staying, moves),
    repeats: findRepeats(division, moves, (fragment) => !staying.has(fragment) && !written.has(fragment))
  }
}
