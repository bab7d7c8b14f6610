import {groupBy} from '../../collections.js'
import type {Problem} from '../finding.js'
import {placeOf, quote, remarksIn} from '../remarks.js'
import type {Scope} from '../scope.js'
import {stancesOf, type Stance} from './stances.js'

/** Zero if they agree as far as both go: 3.12 and 3.12.1 are one version. */
function compareVersions(a: string, b: string): number {
  const others = b.split('.')
  const gaps = a.split('.').map((part, at) => Number(part) - Number(others[at] ?? part))
  return gaps.find((gap) => gap !== 0) ?? 0
}

function rulesOut(rule: Stance, other: Stance): boolean {
  if (rule.topic.endsWith(' version')) {
    const gap = compareVersions(rule.value, other.value)
    return gap > 0 ? rule.force === other.force || rule.force === 'minimum' : false
  }
  if (rule.job && other.job && rule.job !== other.job) return false
  if (rule.force === 'forbids') return other.force !== 'forbids' && other.value === rule.value
  return rule.force === 'chooses' && other.force !== 'forbids' && other.value !== rule.value
}

/** Two rules on one matter, for the same part of the project, that cannot both be followed. */
export function contradictions({pages}: Scope): Problem[] {
  const stances = pages.flatMap(remarksIn).flatMap(stancesOf)
  return [...groupBy(stances, ({topic, limits}) => `${topic}\n${limits}`).values()].flatMap((group) => {
    const kinds = [...groupBy(group, ({value, force, job}) => `${value} ${force} ${job}`).values()].flatMap((same) =>
      same.slice(0, 1)
    )
    for (const [at, later] of kinds.slice(0, 100).entries()) {
      const isElsewhere = ({remark}: Stance): boolean => placeOf(remark) !== placeOf(later.remark)
      const earlier = kinds.slice(0, at).find((it) => isElsewhere(it) && (rulesOut(it, later) || rulesOut(later, it)))
      if (!earlier) continue
      return {
        id: 'contradiction',
        file: later.remark.file,
        line: later.remark.line,
        message: `${quote(later.remark)} contradicts ${quote(earlier.remark)} at ${placeOf(earlier.remark)}.`,
        fix: 'Keep one, or say where each applies.'
      }
    }
    return []
  })
}
