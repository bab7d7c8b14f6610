import {groupBy} from '../collections.js'
import {refersBack} from '../document/cues.js'
import type {Fragment} from '../document/fragments.js'
import type {Part} from '../document/parts.js'
import {listFamily} from '../document/sections.js'
import {listWords} from '../document/titles.js'
import type {Rule} from '../judge/rules.js'
import {listStayingRules} from './caution.js'
import {listParts, type JudgedSource} from './judged.js'
import {isAgentPlan, type Plan} from './plan.js'

/** What must stay of one source under a plan. */
export interface SourceRules {
  rules: Rule[]
  /** The text that those rules need in order to read alone. */
  parts: Set<Part>
}

/** The fragment on a line, given as plans and answers number it. */
export function findFragment(source: JudgedSource, number: number): Fragment | undefined {
  return source.document.fragments.find(({line, lastLine}) => {
    const first = source.numberOf(line)
    return first <= number && number <= first + lastLine - line
  })
}

export function waivedBy(waivers: string[]): (rule: Pick<Rule, 'text'>) => boolean {
  const keys = new Set(waivers.map((text) => listWords(text).join(' ')))
  return ({text}) => keys.size > 0 && keys.has(listWords(text).join(' '))
}

/** A heading speaks for its whole section, and an item under a lead-in would read as the whole list. */
export function findPartsOfRule(source: JudgedSource, fragment: Fragment): Part[] {
  const all = listParts(source, fragment.section)
  if (fragment.block === fragment.section?.heading)
    return all.length > 0 ? all : listFamily(fragment.section).flatMap((member) => listParts(source, member))
  const ofPassage = all.filter(({passage}) => passage === source.document.passageByFragment.get(fragment))
  const own = ofPassage.find(({fragments}) => fragments.includes(fragment))
  return own && own.lead.length === 0 && !refersBack(fragment) ? [own] : ofPassage
}

/** The judge's rules and the plan's own, less those that are waived. An agent's plan takes only the floor from the judge. */
export function findRules(plan: Plan, source: JudgedSource): SourceRules {
  const {statements} = source.judgement
  const statementsIn = groupBy(statements, ({fragment}) => fragment)
  const named = (plan.rules ?? []).flatMap(({file, line, waived = false}) => {
    const fragment = file === source.name ? findFragment(source, line) : undefined
    return fragment ? [{fragment, line: fragment.line + line - source.numberOf(fragment.line), waived}] : []
  })
  const released = new Set(named.flatMap(({fragment, waived}) => (waived ? findPartsOfRule(source, fragment) : [])))
  const isReleased = ({fragment}: Rule): boolean =>
    released.size > 0 && findPartsOfRule(source, fragment).some((part) => released.has(part))
  const added = named
    .filter(({waived}) => !waived)
    .map(({fragment, line}): Rule => {
      const there = (statementsIn.get(fragment) ?? []).filter((one) => one.line <= line && line <= one.lastLine)
      const [likeliest] = there.sort(
        (a, b) => b.chances.guardrail + b.chances.convention - a.chances.guardrail - a.chances.convention
      )
      return (
        likeliest ?? {
          kind: 'guardrail',
          text: fragment.text.split('\n')[line - fragment.line]?.trim() ?? '',
          line,
          fragment
        }
      )
    })
  const isWaived = waivedBy(plan.waivers)
  const found = !isAgentPlan(plan)
    ? [undefined, ...source.document.sections].flatMap((section) => listStayingRules(source, section))
    : statements.filter(({isHazard}) => isHazard)
  const rules = [...new Set([...found, ...added])]
    .filter((rule) => !isWaived(rule) && !isReleased(rule))
    .sort((a, b) => a.line - b.line)
  return {rules, parts: new Set(rules.flatMap(({fragment}) => findPartsOfRule(source, fragment)))}
}
