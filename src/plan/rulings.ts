import {matchesHeading} from '../config/patterns.js'
import type {Marker} from '../document/blocks.js'
import {findMistypedMarker} from '../document/markers.js'
import {isPointer} from '../document/pointers.js'
import {listAncestors, type Section} from '../document/sections.js'
import type {JudgedPackage, JudgedSource} from './judged.js'
import type {Options} from './plan.js'
import {proposeWhen} from './words.js'

/** A decision that no judge made. It holds for the subsections too, unless they have their own. */
export interface Ruling {
  decision: Marker
  reason: string
}

const placeholder = /(?<!\\)\$(?:\d|ARGUMENTS)|\$\{CLAUDE_|(?:^|\s)!`|(?:```|~~~)!/

/** A marker wins over the options, and a keep pattern over a move pattern. */
function findRuling(
  judged: JudgedPackage,
  source: JudgedSource,
  section: Section,
  options: Options
): Ruling | undefined {
  const {marker, heading, blocks, path, title} = section
  if (heading.pin === 'region') return {decision: 'keep', reason: 'is managed by another tool'}
  if (heading.pin === 'template') return {decision: 'keep', reason: "is inside a template's condition or loop"}
  if (judged.layout.kind === 'skill' && blocks.some(({text}) => placeholder.test(text)))
    return {decision: 'keep', reason: 'has a placeholder that works only in SKILL.md'}
  if (marker) return {decision: marker, reason: `has a ${marker} marker`}
  for (const decision of ['keep', 'move'] as const) {
    const glob = options[decision]?.find((pattern) => matchesHeading(pattern, path))
    if (glob) return {decision, reason: `matches the ${decision} pattern "${glob}"`}
  }
  const isScoped = options.rules && /\/|\*\.\w/.test(title) && proposeWhen(judged, source, [section]).paths.length > 0
  return isScoped ? {decision: 'move', reason: 'has a heading that names its files'} : undefined
}

/** The sections that have a ruling of their own. */
export function findRulings(judged: JudgedPackage, source: JudgedSource, options: Options): Map<Section, Ruling> {
  const found = source.document.sections.map(
    (section) => [section, findRuling(judged, source, section, options)] as const
  )
  return new Map(found.filter((entry): entry is [Section, Ruling] => entry[1] !== undefined))
}

export function findRulingOver(
  section: Section | undefined,
  rulings: ReadonlyMap<Section, Ruling>
): Ruling | undefined {
  return section && (rulings.get(section) ?? findRulingOver(section.parent, rulings))
}

/** Why a section's own text stays, whoever would move it. */
export function explainWhyFixed({holders, oddPairs}: JudgedSource, section: Section): string | undefined {
  const {blocks, marker} = section
  const holder = holders.get(section)
  if (blocks.some(({pin}) => pin === 'unclosed')) return 'has a fence or comment that is never closed'
  if ([...listAncestors(section), section].some((one) => oddPairs.has(one)))
    return 'stands where a tag ends above a deeper heading, which can be read in two ways'
  if (blocks.some(({node, text}) => node.type !== 'code' && isPointer(text)) && (marker !== 'move' || holder))
    return 'is what an earlier run left of a section'
  if (holder && !holder.isSame)
    return `is in the skill ${holder.host.name} too, in other words. Keep the newer version there, and delete this`
  return marker !== 'move' && blocks.some((block) => findMistypedMarker(block))
    ? 'has a marker that is not understood'
    : undefined
}
