// An agent may propose to delete or replace text. Nothing of it is applied until the user accepts it.
import {isLeadIn} from '../document/cues.js'
import {getBounds} from '../document/document.js'
import {isTableHeader, type Fragment} from '../document/fragments.js'
import {listOwnText} from '../document/gist.js'
import {listFamily} from '../document/sections.js'
import type {Rewrite} from '../edits/edits.js'
import {isOverlapping} from './entries.js'
import {listOwnSources, type JudgedPackage, type JudgedSource} from './judged.js'
import type {Plan, PlanTidying} from './plan.js'
import type {Move, Tidying} from './resolved.js'
import {findRules} from './rules.js'

/** What would add structure or an import, or be run by a client, is no mere wording. */
const structure = /^\s*(?:#{1,6} |<[!/a-z])|```|~~~|(?:^|\s)@[.~\w]+\/|^@/im
/** In a skill, these would be substituted or lead elsewhere. */
const needsRoot = /\$(?:\d|ARGUMENTS|\{)|!`|\]\((?!https?:)/

/** The lines of a fragment that are within the range, with the text that takes their place. */
function rewriteLines(
  source: JudgedSource,
  fragment: Fragment,
  [first, last]: [number, number],
  text: string | undefined
): Rewrite | undefined {
  const lines = fragment.text.split('\n')
  const top = source.numberOf(fragment.line)
  // A brief numbers only the first line of a paragraph, a fence or an item, so that number stands for all of it.
  const [from, to] = [Math.max(0, first - top), last === top ? lines.length : Math.min(lines.length, last - top + 1)]
  if (from === 0 && to === lines.length && text === undefined) return undefined
  const offsetOf = (line: number): number => fragment.start + lines.slice(0, line).join('\n').length
  if (text !== undefined) return {start: offsetOf(from) + Number(from > 0), end: offsetOf(to), text}
  return {start: offsetOf(from), end: offsetOf(to) + Number(from === 0), text: ''}
}

/** A replacement for an item that comes without a bullet keeps the item's own. */
function fitReplacement(text: string, {node, text: old}: Fragment): string {
  const bullet = /^\s*(?:[-*+]|\d+[.)]) +/
  return (node.type === 'listItem' && !bullet.test(text) ? (bullet.exec(old)?.[0] ?? '') : '') + text.trimEnd()
}

function explainWhyNotTidied(
  source: JudgedSource,
  changes: Tidying['changes'],
  text: string | undefined,
  moves: Move[]
): string | undefined {
  const {document, judgement} = source
  const all = [...changes.keys()]
  const isGone = (fragment: Fragment): boolean => changes.has(fragment) && !changes.get(fragment)
  const isParted = (fragment: Fragment, at: number, passage: Fragment[]): boolean => {
    const rest = passage.slice(at + 1).filter(({block}) => block === passage[at + 1]?.block)
    if (isTableHeader(fragment)) return isGone(fragment) !== rest.every(isGone)
    return isLeadIn(fragment) && !changes.has(fragment) && rest.length > 0 && rest.every(isGone)
  }
  const passages = new Set(all.flatMap((fragment) => document.passageByFragment.get(fragment) ?? []))
  const isMoving = moves.some(({excerpts}) => excerpts.some(({fragments}) => fragments.includes(all[0] as Fragment)))
  if (all.length === 0) return 'there is no text there that can be replaced'
  if (judgement.statements.some(({fragment, isHazard}) => isHazard && changes.has(fragment)))
    return 'it holds a rule against a plain hazard'
  if (all.some(({block, section}) => block.pin ?? section?.marker === 'keep'))
    return 'that text is marked to stay as it is'
  if ([...passages].some(({fragments}) => fragments.some(isParted)))
    return 'it would leave a lead-in or a table without its other half'
  if (all.some((fragment) => fragment.node.type === 'code' && changes.get(fragment)?.text === ''))
    return 'it would cut a code fence'
  return text !== undefined && (structure.test(text) || (isMoving && needsRoot.test(text)))
    ? 'its new text is more than plain prose'
    : undefined
}

function resolveTidying(source: JudgedSource, proposal: PlanTidying, moves: Move[]): Tidying {
  const {document} = source
  const {lines, text} = proposal
  const within = document.fragments.filter(
    (fragment) => document.passageByFragment.has(fragment) && isOverlapping(source, fragment, lines)
  )
  const changes: Tidying['changes'] = new Map(
    within.map((fragment, at) => [
      fragment,
      rewriteLines(source, fragment, lines, at === 0 && text !== undefined ? fitReplacement(text, fragment) : undefined)
    ])
  )
  // A heading goes with the last of its text.
  for (const section of document.sections) {
    const below = listFamily(section).flatMap((member) => listOwnText(document, member))
    if (below.length > 0 && below.every((fragment) => changes.has(fragment) && !changes.get(fragment)))
      for (const fragment of listFamily(section).flatMap((member) => getBounds(document, member)))
        changes.set(fragment, undefined)
  }
  return {...proposal, source, changes, obstacle: explainWhyNotTidied(source, changes, text, moves)}
}

export function resolveTidyings(judged: JudgedPackage, plan: Plan, moves: Move[]): Tidying[] {
  const claimed = new Set<Fragment>()
  return (plan.tidy ?? []).flatMap((proposal) =>
    listOwnSources(judged)
      .filter(({name}) => name === proposal.file)
      .slice(0, 1)
      .map((source) => {
        const found = resolveTidying(source, proposal, moves)
        const fragments = [...found.changes.keys()]
        const isTwin = judged.sources.some(({twins}) =>
          [...twins].flat().some((section) => fragments.some((one) => one.section === section))
        )
        const clash = fragments.some((fragment) => claimed.has(fragment))
          ? 'another proposal changes the same text'
          : undefined
        const hasRule = findRules(plan, source).rules.some(({fragment}) => found.changes.has(fragment))
        const obstacle =
          (hasRule ? 'it holds a rule that must stay in its own words' : found.obstacle) ??
          clash ??
          (isTwin ? 'the other root has the same text' : undefined)
        if (!obstacle) for (const fragment of fragments) claimed.add(fragment)
        return {...found, obstacle}
      })
  )
}
