import {conditionsIn} from '../document/conditions.js'
import {isDefinition} from '../document/fragments.js'
import {gistOf} from '../document/gist.js'
import {ancestorsOf, familyOf, type Section} from '../document/sections.js'
import {movableText} from '../judge/section-features.js'
import {clearMoves, markerBar} from './clear-moves.js'
import {holdersIn} from './hosts.js'
import type {JudgedPackage, JudgedSource} from './judged.js'
import {offlineRules, savingsIn} from './kept.js'
import type {Options} from './plan.js'
import type {Homes} from './remainder.js'
import type {Excerpt, Remainder} from './resolved.js'
import {obstacleOf, optionRuling, rulingOver, rulingsIn} from './rulings.js'

/** The sections whose words a new skill gets in another way: as what its text leans on, or from an equal section. */
function twinsIn(source: JudgedSource, staying: Section[], excerpts: Excerpt[]): ReadonlyMap<Section, unknown> {
  const titles = new Set(staying.map(({title}) => title))
  const skills = excerpts
    .filter(({fragments}) => fragments.some(({section}) => section && titles.has(section.title)))
    .map((excerpt) => ({gists: new Set(excerpt.fragments.map((fragment) => gistOf(fragment, excerpt.source.path)))}))
  return holdersIn(source, skills)
}

/**
 * The sections that stay although a later run would move them. `hasIndex` says whether their root will have one; if
 * not, that run will make the same `proposed` moves as this one.
 */
export function sectionsToMark(
  judgedPackage: JudgedPackage,
  {source, fragments, pointers}: Pick<Remainder, 'source' | 'fragments' | 'pointers'>,
  options: Options,
  hasIndex: boolean,
  proposed: () => Section[],
  sent: Homes,
  excerpts: Excerpt[]
): Section[] {
  const left = new Set(fragments)
  const hasText = (section: Section): boolean =>
    movableText(section).some((fragment) => left.has(fragment) && !isDefinition(fragment))
  const markers = new Set(
    fragments.flatMap(({section, block}) => (/<!--\s*skillshift:\s*move/i.test(block.text) ? [section] : []))
  )
  const rulings = rulingsIn(judgedPackage, source, options)
  for (const section of rulings.keys()) {
    if (section.marker !== 'move' || markers.has(section)) continue
    const ruling = optionRuling(judgedPackage, source, section, options)
    if (ruling) rulings.set(section, ruling)
    else rulings.delete(section)
  }
  const isFixed = (section: Section): boolean =>
    (pointers.has(section) && !markers.has(section)) || (hasText(section) && obstacleOf(section) !== undefined)
  const shown = new Set(fragments.flatMap(({section, block}) => (block === section?.heading ? [section] : [])))
  const isDecided = (section: Section): boolean =>
    shown.has(section) && (isFixed(section) || rulingOver(section, rulings) !== undefined)
  const savings = savingsIn(source, offlineRules(source))
  const savingOf = (section: Section): number | undefined => (hasText(section) ? savings.get(section) : undefined)
  const ruled = source.document.sections.filter(
    (section) => hasText(section) && !isFixed(section) && rulingOver(section, rulings)?.decision === 'move'
  )
  const twins = twinsIn(
    source,
    source.document.sections.filter((section) => hasText(section) && !isDecided(section)),
    excerpts
  )
  const isRepeat = (section: Section): boolean =>
    source.holders.has(section) ||
    twins.has(section) ||
    section.passages.some(
      (passage) =>
        sent.has(passage) && passage.fragments.every((one) => left.has(one) && !conditionsIn(section).includes(one))
    )
  // A later run will leave it whole again.
  const isAtRest = (section: Section): boolean =>
    source.holders.has(section) &&
    section.passages.some((passage) => sent.has(passage)) &&
    movableText(section).every((fragment) => left.has(fragment))
  const repeats = source.document.sections.filter(
    (section) => hasIndex && savingOf(section) && !isDecided(section) && isRepeat(section) && !isAtRest(section)
  )
  const marked = new Set([
    ...ruled,
    ...repeats,
    ...(hasIndex ? clearMoves(source, {savingOf, isDecided}, markerBar) : proposed())
  ])
  // A marker above covers a subsection, unless that has a ruling of its own.
  return [...marked].filter(
    (section) =>
      familyOf(section).some(hasText) &&
      (rulings.has(section) || !ancestorsOf(section).some((above) => marked.has(above)))
  )
}
