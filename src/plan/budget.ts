import {sum} from '../collections.js'
import type {Section} from '../document/sections.js'
import {coverageOf, type Coverage} from './entries.js'
import {judgementOf, ownSources, type JudgedPackage, type JudgedSource} from './judged.js'
import {savingsIn} from './kept.js'
import {takenNames} from './names.js'
import type {Options, Plan, PlanSection} from './plan.js'
import {entryFor, sectionKindOf, wordsFor} from './propose.js'
import {rulesUnder} from './rules.js'
import {obstacleOf, rulingOver, rulingsIn} from './rulings.js'

/** In tokens, on the high side: what one more skill costs in the index, in any client's listing and in pointers. */
const overhead = 140
const leastSaving = 170
/** The heading and lead of a first index. */
const indexFrame = 50

interface Candidate {
  source: JudgedSource
  members: Section[]
  saving: number
  chance: number
}

/** From the bottom up, each section that pays together with the small ones below it. With all gone, none is left. */
function candidatesIn(
  judgedPackage: JudgedPackage,
  source: JudgedSource,
  plan: Plan,
  coverage: Coverage,
  options: Options
): Candidate[] {
  const savings = savingsIn(source, rulesUnder(plan, source).passages)
  const rulings = rulingsIn(judgedPackage, source, options)
  const isFree = (section: Section): boolean =>
    !rulingOver(section, rulings) &&
    !obstacleOf(section) &&
    (savings.get(section) ?? 0) > 0 &&
    section.passages.every((passage) => (coverage.passages.get(passage)?.destination ?? 'root') === 'root')
  const candidates: Candidate[] = []
  const smallOnes = (section: Section): Section[] => {
    const members = [...(isFree(section) ? [section] : []), ...section.children.flatMap(smallOnes)]
    const saving = sum(members.map((member) => savings.get(member) ?? 0))
    if (saving < leastSaving) return members
    const chance =
      sum(members.map((member) => judgementOf(source, member).chance * (savings.get(member) ?? 0))) / saving
    candidates.push({source, members, saving, chance})
    return []
  }
  for (const section of source.document.sections) if (!section.parent) smallOnes(section)
  return candidates
}

/** The plan with the next most movable sections moved too, enough of them to save `excess` tokens. */
export function moveMore(judgedPackage: JudgedPackage, plan: Plan, options: Options, excess: number): Plan {
  const coverage = coverageOf(judgedPackage, plan)
  const sources = ownSources(judgedPackage)
  const candidates = sources.flatMap((source) => candidatesIn(judgedPackage, source, plan, coverage, options))
  const taken = new Set([
    ...takenNames(judgedPackage.bridged, judgedPackage.layout),
    ...plan.sections.flatMap(({name}) => name ?? [])
  ])
  const added = new Map<Section, PlanSection>()
  let left = excess + indexFrame
  for (const {source, members, saving} of candidates.sort((a, b) => b.chance - a.chance)) {
    if (left <= 0) break
    left -= saving - overhead
    const words = wordsFor(judgedPackage, source, members, taken)
    const reasons = [`is the next to go under a budget of ${options.budget}`]
    for (const [at, member] of members.entries()) {
      const entry = {
        ...entryFor(source, [member]),
        kind: sectionKindOf(source, [member], options),
        confidence: 1,
        reasons
      }
      added.set(member, {...entry, destination: 'skill', ...(at === 0 ? words : {name: words.name})})
    }
  }
  const entriesOf = new Map<Section, PlanSection[]>()
  for (const [entry, {section}] of coverage.places) entriesOf.set(section, [...(entriesOf.get(section) ?? []), entry])
  const sections = sources.flatMap((source) =>
    source.document.sections.flatMap((section): PlanSection[] => {
      const [entry, earlier] = [added.get(section), entriesOf.get(section) ?? []]
      if (entry) return [entry]
      // A subsection that is not to go would otherwise follow its parent's new entry.
      const wouldFollow = section.parent && added.has(section.parent) && earlier.every(({lines}) => lines)
      return wouldFollow ? [entryFor(source, [section]), ...earlier] : earlier
    })
  )
  return {...plan, sections}
}
