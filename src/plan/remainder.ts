import {unique} from '../collections.js'
import {isMarker} from '../document/blocks.js'
import {isLeadIn} from '../document/cues.js'
import {isDefinition, isSeparator, type Fragment} from '../document/fragments.js'
import type {Passage} from '../document/passages.js'
import {fill, joinWith} from '../document/phrases.js'
import type {Reference} from '../document/references.js'
import {familyOf, type Section} from '../document/sections.js'
import {numberIn} from '../document/titles.js'
import type {Surroundings} from './excerpt.js'
import type {JudgedSource} from './judged.js'
import {keptOf, textOfPassage} from './kept.js'
import type {Move} from './resolved.js'
import type {SourceRules} from './rules.js'

/** Where a plan sends each section and passage. Those that are missing stay. */
export type Homes = ReadonlyMap<Section | Passage, Move[]>

export interface Division {
  source: JudgedSource
  homes: Homes
  rules: SourceRules
  references: Reference[]
  surroundings: Surroundings
}

/** Text that makes sense only under its heading. */
function needsHeading(fragment: Fragment): boolean {
  return !isDefinition(fragment) && !/^(?:footer|wrapper|generated)$/.test(fragment.block.pin ?? '')
}

/** The author's text that stays for its own sake: what is not sent anywhere, and the rules of what is. */
function stayingText({source: {document}, homes, rules}: Division): Fragment[] {
  const isGone = (section: Section | undefined): boolean =>
    section !== undefined && familyOf(section).some((member) => homes.has(member))
  const fixed = document.fragments.filter((fragment) => {
    const {block, section} = fragment
    if (block === section?.heading)
      return Boolean(block.pin) || (section.children.length + section.passages.length === 0 && !homes.has(section))
    if (block.pin === 'wrapper') return !section
    // A move marker has done its work once any of its section has gone.
    if (isMarker(block) && !block.pin && !block.quoted) return section?.marker !== 'move' || !isGone(section)
    return Boolean(block.pin) || (!document.passagesAt.has(fragment) && !isSeparator(fragment) && !isGone(section))
  })
  const kept = document.sections
    .filter(({passages}) => passages.some((passage) => homes.has(passage)))
    .flatMap((section) =>
      [...keptOf(section, rules.passages, rules.byAgent)].filter((fragment) => !rules.waived.has(fragment))
    )
  const unsent = document.passages.filter((passage) => !homes.has(passage)).flatMap(textOfPassage)
  return [
    ...fixed,
    ...kept,
    ...unsent,
    ...rules.rules.map(({fragment}) => fragment).filter((fragment) => !document.passagesAt.get(fragment)?.length)
  ]
}

/** The fragments that stay in a source, and the sections that keep a heading only so that a reference finds them. */
export function remainingText(
  division: Division,
  sent: ReadonlySet<Fragment>
): {fragments: Fragment[]; stubs: Set<Section>} {
  const {source, rules, references, surroundings} = division
  const {fragments: all} = source.document
  const staying = new Set(stayingText(division))
  const shown = new Set<Section>()
  const show = (section: Section | undefined): void => {
    if (!section || shown.has(section)) return
    shown.add(section)
    for (const fragment of [surroundings.headingOf(section), ...surroundings.conditionsOf(section)]) {
      if (!rules.waived.has(fragment) || fragment.block === section.heading) staying.add(fragment)
    }
    show(section.parent)
  }
  const stubs = new Set<Section>()
  const isStep = ({title, parent}: Section): boolean =>
    parent !== undefined && numberIn(title) !== undefined && numberIn(parent.title) === undefined
  // A set is visited in order of arrival, so this reaches what `show` adds too.
  for (const fragment of staying) {
    if (needsHeading(fragment)) show(fragment.section)
    for (const {targets} of references.filter((one) => one.by === 'count' && one.fragment === fragment)) {
      for (const target of targets) show(stubs.add(target) && target)
    }
  }
  // Steps that go 5, 7 would hide that there is a sixth, so each keeps its heading and a line that leads to it.
  for (const {children} of source.document.sections) {
    const steps = children.filter(isStep)
    if (steps.filter((step) => shown.has(step)).length * 2 >= steps.length)
      for (const step of steps.filter((one) => !shown.has(one))) show(stubs.add(step) && step)
  }
  // What no skill has taken, such as a tag around nothing, is not to be lost.
  const untaken = all.filter(
    (fragment) => !sent.has(fragment) && !isSeparator(fragment) && !isMarker(fragment.block) && !staying.has(fragment)
  )
  for (const fragment of untaken) if (staying.add(fragment) && needsHeading(fragment)) show(fragment.section)
  const fragments = surroundings.complete(staying)
  const end = all.findLastIndex((fragment) => !isSeparator(fragment))
  return {fragments: all[end] === fragments.at(-1) ? [...fragments, ...all.slice(end + 1)] : fragments, stubs}
}

function pointerTo(moves: Move[], {phrases}: JudgedSource): string {
  const areSkills = moves.every(({destination}) => destination === 'skill')
  const names = moves.map(({name, indexPath}) => `\`${areSkills ? name : indexPath}\``)
  const [one, several, files] = phrases.more
  return fill(areSkills ? (moves.length > 1 ? several : one) : files, joinWith(phrases.and, names, phrases))
}

const leadsOn = (fragment: Fragment): boolean =>
  isLeadIn(fragment) || /\b(?:below|following|these)\b/i.test(fragment.text)

/** A line for each section that has lost text and is still there, or that introduces only subsections that have gone. */
export function pointersIn(
  {source, homes, rules}: Division,
  fragments: Fragment[],
  stubs: ReadonlySet<Section>
): Map<Section, string> {
  const left = new Set(fragments)
  const shown = new Set(
    fragments.flatMap(({section, block}) => (section && block === section.heading ? [section] : []))
  )
  const pointers = new Map<Section, string>()
  for (const section of shown) {
    const lost = section.passages.filter((passage) =>
      passage.fragments.some((fragment) => !left.has(fragment) && !isDefinition(fragment))
    )
    const own = section.passages
      .flatMap((passage) => textOfPassage(passage))
      .filter((fragment) => left.has(fragment) && needsHeading(fragment))
    const isLeaf = !section.children.some((child) => shown.has(child))
    if (own.length === 0 && !isLeaf && !(rules.byAgent && lost.length > 0)) continue
    const introduces =
      own.length === 0 ||
      stubs.has(section) ||
      homes.has(section) ||
      isLeadIn(own.at(-1) as Fragment) ||
      (own.length === 1 && own[0]?.node.type === 'paragraph')
    // Its text leads up to its first subsection, so the reader must learn where that is.
    const losesFirst = own.length > 0 && !shown.has(section.children[0] as Section) && own.some(leadsOn)
    const below = (isLeaf && introduces) || losesFirst ? familyOf(section).filter((member) => !shown.has(member)) : []
    const moves = unique([...lost, ...below].flatMap((part) => homes.get(part) ?? []))
    if (moves.length > 0) pointers.set(section, pointerTo(moves, source))
  }
  return pointers
}
