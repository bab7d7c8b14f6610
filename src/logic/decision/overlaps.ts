import {NotUnderstood, type Gap, type Obstacle, type Range, type Region, type Branch} from './model.js'
import {describe, intersect, isInside} from './regions.js'

/** How the text says that rules rank: in so many words, by numbering or a default, or not at all. */
export type Ranking = 'stated' | 'suggested' | 'none'

/** Puts the rules in the order in which the first match is right, with a doubt wherever the text does not say. */
export function resolveOverlaps(written: Branch[], ranking: Ranking): {rules: (Branch | Gap)[]; problems: Obstacle[]} {
  const problems: Obstacle[] = []
  const ordered: Branch[] = []
  for (const rule of written) {
    const wider = ordered.find((earlier) => !agree(earlier, rule) && isInside(rule.when, earlier.when))
    if (wider && (ranking === 'stated' || !isNextRung(wider, rule))) {
      throw new NotUnderstood(rule.line, `the rule on line ${wider.line} already covers every case of this one`)
    }
    if (wider) {
      problems.push({line: rule.line, message: `overlaps line ${wider.line}; the script applies the narrower rule`})
    }
    ordered.splice(wider ? ordered.indexOf(wider) : ordered.length, 0, rule)
  }

  const rules = ordered.flatMap((rule, index) => {
    const gaps = ordered.slice(index + 1).flatMap((later): Gap[] => {
      const both = intersect(rule.when, later.when)
      if (!both || ranking === 'stated' || agree(rule, later) || yields(later, rule)) return []
      if (isInside(rule.when, later.when) && !isMisfit(rule.when, later.when)) return []
      if (ordered.slice(0, index).some((earlier) => isInside(both, earlier.when))) return []
      const where = describe(both)
      // A later rule with no number in it, or with a kind of case of its own, reads as an exception and not as a fallback.
      const hasOwnCase = [...later.when].some(([name, limit]) => Array.isArray(limit) && !rule.when.has(name))
      const isRanked =
        ranking === 'suggested' && !hasOwnCase && rangesOf(later.when).length > 0 && !sameInputs(rule.when, later.when)
      const result = isRanked ? 'the script applies the first' : 'the script gives no answer there'
      const [first, second] = [rule.line, later.line].sort((a, b) => a - b)
      problems.push({line: second ?? 1, message: `overlaps line ${first} where ${where}; ${result}`})
      return isRanked
        ? []
        : [{when: both, reason: `Two rules apply where ${where}: "${rule.text}" and "${later.text}"`}]
    })
    return [...gaps, rule]
  })
  return {rules, problems}
}

function agree(a: Branch, b: Branch): boolean {
  return a.outcome.toLowerCase() === b.outcome.toLowerCase()
}

/** Whether `later` is under an "otherwise" that `earlier` is not under. */
function yields(later: Branch, earlier: Branch): boolean {
  return later.path.find((step, level) => step.index !== earlier.path[level]?.index)?.otherwise ?? false
}

/** "Over $50: 5% off" then "over $100: 10% off". With unlike outcomes, both might apply at once. */
function isNextRung(wider: Branch, rule: Branch): boolean {
  const shape = ({outcome}: Branch): string =>
    outcome
      .toLowerCase()
      .replace(/\d[\d.,]*/g, '0')
      .replace(/s\b/g, '')
  const isAlike =
    shape(wider) === shape(rule) || (wider.formula?.fixed !== undefined && rule.formula?.fixed !== undefined)
  return (
    isAlike && sameInputs(wider.when, rule.when) && !isInside(wider.when, rule.when) && !isMisfit(rule.when, wider.when)
  )
}

/** Thresholds nest by design. A range with two ends is meant to stand beside the others. */
function isMisfit(inner: Region, outer: Region): boolean {
  const isClosed = ({min, max}: Range): boolean => min > 0 && Number.isFinite(max)
  const differ = [...outer].filter(([name, limit]) => JSON.stringify(limit) !== JSON.stringify(inner.get(name)))
  return sameInputs(inner, outer) && rangesOf(new Map(differ)).some(isClosed)
}

function sameInputs(a: Region, b: Region): boolean {
  return a.size === b.size && [...a.keys()].every((name) => b.has(name))
}

function rangesOf(region: Region): Range[] {
  return [...region.values()].filter((limit): limit is Range => !Array.isArray(limit))
}
