import type {List, ListItem} from 'mdast'
import {lineOf} from '../../document/markdown.js'
import {plainText} from '../text.js'
import {hasComparison, isFigure} from './comparisons.js'
import {parseCondition, type PolicyRow, type Term} from './condition.js'
import {NotUnderstood, type BranchStep} from './model.js'
import {everything} from './regions.js'
import {otherwise, thereafter} from './words.js'

interface Halves {
  condition: string
  outcome: string
}

/** The ways people join a condition to its outcome, surest first. */
const joints = [
  /^(?<condition>.+?)(?::(?: |$)| ?(?:→|⇒|->|=>) ?)(?<outcome>.*)$/,
  /^(?<condition>.+?)(?: [-–—=] (?![$€£]?[\d.,]+ ?\w* [-–—] )|(?<!\d)—|—(?!\d))(?<outcome>.+)$/,
  /^(?<condition>(?:if|when|otherwise,? if|else if) .+?),? then (?<outcome>.+)$/i,
  /^(?<condition>(?:(?:otherwise|else),? )?(?:if|when|for) (?:[^,]|,\d)+), (?<outcome>(?:[^,]|,\d)+)$/i,
  /^(?<condition>otherwise|else|(?:in|for) (?:all|any) other \w+),? (?<outcome>.+)$/i,
  /^(?<condition>.+?) (?<outcome>(?:gets?|receives?|pays?|ships?|needs?|requires?|earns?|incurs?|qualif(?:y|ies) for|(?:is|are) (?:charged|free)|costs? (?=[$€£]))\b.*|costs? [$€£].*)$/i,
  /^(?<outcome>.+?),? (?:if|when|for) (?<condition>.+)$/i,
  /^(?<outcome>[^,]+?),? (?<condition>otherwise)$/i
]

const deepest = 3

/** Whether most items put a comparison before an outcome, which ordinary lists do not. */
export function looksLikeRules(list: List): boolean {
  const conditions = leavesOf(list, [], 1)
  const isCompared = (part: string): boolean => hasComparison(part) && !isFigure(part)
  const isCompanion = (part: string): boolean =>
    otherwise.test(part) || thereafter.test(part) || /^\d+(?: \w+){0,2}$/.test(part)
  const compared = conditions.filter((parts) => parts.some(isCompared)).length
  const alike = conditions.filter((parts) => parts.some(isCompared) || isCompanion(parts.at(-1) ?? '')).length
  return compared > 0 && alike >= 2 && alike * 2 >= conditions.length
}

export function rowsOfList(list: List, parent?: Pick<PolicyRow, 'text' | 'path' | 'terms'>): PolicyRow[] {
  const rows: PolicyRow[] = []
  let previous: Term[] = []
  for (const [index, item] of list.children.entries()) {
    const line = lineOf(item)
    const own = ownText(item)
    const [, nested, ...others] = item.children
    const halves = halvesOf(item)
    if (!halves || others.length > 0 || (nested && (nested.type !== 'list' || halves.outcome))) {
      throw new NotUnderstood(line, 'this item is not one condition followed by one outcome')
    }
    const condition = halves.condition.replace(otherwise, '')
    const step: BranchStep = {index, otherwise: condition !== halves.condition}
    if (!condition && index < list.children.length - 1)
      throw new NotUnderstood(line, 'the default is not the last item')
    const path = [...(parent?.path ?? []), step]
    if (path.length > deepest) throw new NotUnderstood(line, 'the list is nested too deeply')

    const text = parent ? `${parent.text} ${own}` : own
    let alternatives: Term[][] = [[]]
    if (thereafter.test(condition)) alternatives = [beyond(previous, line)]
    else if (condition) alternatives = parseCondition(condition, line)
    for (const alternative of alternatives) {
      const terms = [...(parent?.terms ?? []), ...alternative]
      if (nested?.type === 'list') rows.push(...rowsOfList(nested, {text: text.replace(/:?$/, ':'), path, terms}))
      else rows.push({line, text, path, terms, outcome: halves.outcome, amount: {text: halves.outcome, header: ''}})
      previous = alternative
    }
  }
  return rows
}

/** "After that" starts where the item before it ended. */
function beyond(previous: Term[], line: number): Term[] {
  const [term, ...others] = previous
  if (term?.kind !== 'measure' || others.length > 0 || !Number.isFinite(term.range.max)) {
    throw new NotUnderstood(line, 'it is unclear what this item comes after')
  }
  const range = {...everything, min: term.range.max, includesMin: !term.range.includesMax}
  return [{...term, range, minUnit: term.maxUnit, bare: false}]
}

function leavesOf(list: List, above: string[], depth: number): string[][] {
  return list.children.flatMap((item) => {
    const conditions = [...above, halvesOf(item)?.condition ?? '']
    const nested = item.children[1]
    return nested?.type === 'list' && depth <= deepest ? leavesOf(nested, conditions, depth + 1) : [conditions]
  })
}

function ownText(item: ListItem): string {
  return item.children[0]?.type === 'paragraph' ? plainText(item.children[0]) : ''
}

function halvesOf(item: ListItem): Halves | undefined {
  const text = ownText(item).replace(/[.;]$/, '')
  if (!text || text.length > 400) return undefined
  if (item.children[1]?.type === 'list' && !/: /.test(text)) return {condition: text.replace(/:$/, ''), outcome: ''}
  for (const joint of joints) {
    const {condition, outcome} = joint.exec(text)?.groups ?? {}
    if (condition && outcome) return {condition: condition.trim(), outcome: outcome.trim()}
  }
  return undefined
}
