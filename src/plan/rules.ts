import {groupBy} from '../collections.js'
import type {Fragment} from '../document/fragments.js'
import type {Passage} from '../document/passages.js'
import {wordsOf} from '../document/titles.js'
import type {Rule} from '../judge/rules.js'
import type {JudgedSource} from './judged.js'
import type {Plan} from './plan.js'

/** What must stay of one source under a plan, and what the user has let go. */
export interface SourceRules {
  rules: Rule[]
  /** The passages that those rules stand in or speak for. */
  passages: Set<Passage>
  waived: Set<Fragment>
  /** An agent chose them, so there are few and each can afford its context. */
  byAgent: boolean
}

/** The fragment on a line, given as plans and answers number it. */
export function fragmentAt(source: JudgedSource, number: number): Fragment | undefined {
  return source.document.fragments.find(({line, lastLine}) => {
    const first = source.numberOf(line)
    return first <= number && number <= first + lastLine - line
  })
}

export function waivedBy(waivers: string[]): (rule: Pick<Rule, 'text'>) => boolean {
  const keys = new Set(waivers.map((text) => wordsOf(text).join(' ')))
  return ({text}) => keys.size > 0 && keys.has(wordsOf(text).join(' '))
}

/** The judge's rules and the plan's own, less those that are waived. An agent's plan takes only the floor from the judge. */
export function rulesUnder(plan: Plan, source: JudgedSource): SourceRules {
  const {statements} = source.judgement
  const {passagesAt} = source.document
  const statementsIn = groupBy(statements, ({fragment}) => fragment)
  const named = (plan.rules ?? []).flatMap(({file, line, waived = false}) => {
    const fragment = file === source.name ? fragmentAt(source, line) : undefined
    return fragment ? [{fragment, line: fragment.line + line - source.numberOf(fragment.line), waived}] : []
  })
  const wholeOf = (fragment: Fragment): Fragment[] => [
    fragment,
    ...(passagesAt.get(fragment) ?? []).flatMap(({fragments}) => fragments)
  ]
  const released = new Set(named.filter(({waived}) => waived).flatMap(({fragment}) => wholeOf(fragment)))
  const isWaived = waivedBy(plan.waivers)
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
  const found = statements.filter(({isRule, isHazard}) => (plan.judge === undefined ? isRule : isHazard))
  const rules = [...new Set([...found, ...added])]
    .filter((rule) => !isWaived(rule) && !released.has(rule.fragment))
    .sort((a, b) => a.line - b.line)
  const waived = new Set([...released, ...statements.filter(isWaived).map(({fragment}) => fragment)])
  const passages = new Set(
    rules
      .flatMap(({fragment}) => passagesAt.get(fragment) ?? [])
      .filter(({fragments}) => !released.has(fragments[0] as Fragment))
  )
  for (const {fragments} of passages) for (const fragment of fragments) waived.delete(fragment)
  return {rules, passages, waived, byAgent: plan.judge !== undefined}
}
