import {matchesHeading} from '../config/patterns.js'
import type {Marker} from '../document/blocks.js'
import {mistypedMarkerIn} from '../document/markers.js'
import {isPointer} from '../document/phrases.js'
import type {Section} from '../document/sections.js'
import {judgementOf, type JudgedPackage, type JudgedSource} from './judged.js'
import type {Options} from './plan.js'
import {pathScopeOf} from './scope.js'

/** A decision that no judge made. It holds for the subsections too, unless they have their own. */
export interface Ruling {
  decision: Marker
  reason: string
}

/** Under `--rules`, a section about one folder goes to a scoped rule unless it is this small or this surely needed. */
const scoped = {tokens: 45, chance: 0.1}

const placeholder = /(?<!\\)\$(?:\d|ARGUMENTS)|\$\{CLAUDE_|(?:^|\s)!`|(?:```|~~~)!/

/** Keep wins. */
function patternRuling({path}: Section, options: Options): Ruling | undefined {
  if (!options.keep && !options.move) return undefined
  for (const decision of ['keep', 'move'] as const) {
    const glob = options[decision]?.find((pattern) => matchesHeading(pattern, path))
    if (glob) return {decision, reason: `matches the ${decision} pattern "${glob}"`}
  }
  return undefined
}

/** What the options say of a section, whatever marker it has. */
export function optionRuling(
  {bridged, layout}: JudgedPackage,
  source: JudgedSource,
  section: Section,
  options: Options
): Ruling | undefined {
  const byPattern = patternRuling(section, options)
  const {tokens, chanceAlone} = judgementOf(source, section)
  if (byPattern || !options.rules || tokens < scoped.tokens || chanceAlone < scoped.chance) return byPattern
  const scope = pathScopeOf(bridged, layout.folder, [section])
  return scope?.isStated ? {decision: 'move', reason: `is about ${scope.paths.join()}`} : undefined
}

/** The sections that have a ruling of their own. A marker wins over the options. */
export function rulingsIn(judgedPackage: JudgedPackage, source: JudgedSource, options: Options): Map<Section, Ruling> {
  const rulings = new Map<Section, Ruling>()
  for (const section of source.document.sections) {
    const {marker, heading} = section
    const ruling: Ruling | undefined =
      heading.pin === 'region'
        ? {decision: 'keep', reason: 'another tool manages it'}
        : judgedPackage.layout.kind === 'skill' && section.blocks.some((block) => placeholder.test(block.text))
          ? {decision: 'keep', reason: 'has a placeholder that works only in SKILL.md'}
          : marker
            ? {decision: marker, reason: `has a ${marker} marker`}
            : optionRuling(judgedPackage, source, section, options)
    if (ruling) rulings.set(section, ruling)
  }
  return rulings
}

export function rulingOver(section: Section | undefined, rulings: ReadonlyMap<Section, Ruling>): Ruling | undefined {
  return section && (rulings.get(section) ?? rulingOver(section.parent, rulings))
}

/** Why a section's own text stays, unless a marker on it or a plan says otherwise. */
export function obstacleOf({blocks, marker}: Section): string | undefined {
  if (marker === 'move') return undefined
  if (blocks.some(({node, text}) => node.type === 'paragraph' && isPointer(text)))
    return 'is what an earlier run left of a section'
  if (blocks.some((block) => mistypedMarkerIn(block))) return 'has a marker that is not understood'
  return blocks.some(({pin}) => pin === 'unclosed') ? 'has a fence or comment that is never closed' : undefined
}
