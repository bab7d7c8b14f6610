import {classify, type Ruling, type Verdict} from '../classify/classify.js'
import {sizes} from '../classify/weights.js'
import {subjectOf} from '../describe/subject.js'
import type {Section} from '../document/sections.js'
import type {Source, Survey} from '../layout/sources.js'
import {groupVerdicts, type Group} from './group.js'
import type {Options} from './plan.js'
import {patternRuling} from './rulings.js'
import {scopeOf} from './scope.js'

export type Rulings = ReadonlyMap<Section, Ruling>

export interface Decision {
  source: Source
  verdicts: Verdict[]
  groups: Group[]
}

/** Below this score a section stays even under `--rules`. */
const lowestScopedScore = -4.5

/** A cut section's own short opening has no purpose once all its subsections have gone, so it goes with the first. */
function followChildren(verdicts: Verdict[], groups: Group[]): void {
  const groupOf = new Map(groups.flatMap((group) => group.map((verdict) => [verdict.section, group] as const)))
  for (const verdict of verdicts.toReversed()) {
    const {section, members, tokens, isRuled} = verdict
    const first = groupOf.get(section.children[0] as Section)
    if (members.length > 1 || !first || groupOf.has(section) || !section.children.every((child) => groupOf.has(child)))
      continue
    const hasText = section.blocks.some(
      (block) => block !== section.heading && !block.pin && block.node.type !== 'thematicBreak'
    )
    if (hasText && !isRuled && tokens < sizes.paysAlone / 2)
      first.unshift(
        Object.assign(verdict, {moves: true, kind: 'reference', reasons: ['introduces subsections that move']})
      )
    if (!hasText || verdict.moves) groupOf.set(section, first)
  }
}

/** Which sections of each source move, and in which groups. */
export function decide({bridged, layout, sources}: Survey, options: Options, given: Rulings): Decision[] {
  return sources
    .filter(({shared}) => !shared)
    .map((source) => {
      const {document} = source
      const rulings = new Map<Section, Ruling>()
      for (const section of document.sections) {
        const ruling =
          ((options.keep ?? options.move) ? patternRuling(section, options) : undefined) ?? given.get(section)
        if (ruling) rulings.set(section, ruling)
      }
      const verdicts = classify(document, rulings)
      for (const verdict of options.rules ? verdicts : []) {
        if (
          verdict.moves ||
          verdict.isRuled ||
          verdict.saving < sizes.paysAlone / 2 ||
          verdict.score < lowestScopedScore
        )
          continue
        const scope = scopeOf(bridged, layout.folder, subjectOf(document, verdict.members))
        if (scope?.isStated)
          Object.assign(verdict, {
            moves: true,
            isRuled: true,
            kind: 'reference',
            reasons: [`is about ${scope.paths.join()}`]
          })
      }
      const groups = groupVerdicts(document, verdicts)
      const grouped = new Set(groups.flat())
      for (const verdict of verdicts) {
        if (verdict.moves && !grouped.has(verdict))
          Object.assign(verdict, {moves: false, kind: 'always-on', reasons: ['is too small to pay for its index line']})
      }
      followChildren(verdicts, groups)
      return {source, verdicts, groups}
    })
}
