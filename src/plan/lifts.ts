import {groupBy} from '../collections.js'
import {refersBack, remedy} from '../classify/rule-words.js'
import {folded, type Rule} from '../classify/guardrails.js'
import {wordsOf} from '../classify/headings.js'
import {rulesOf} from '../classify/rules.js'
import type {Statement} from '../classify/statements.js'
import type {Span} from '../document/markdown.js'
import type {Sentence} from '../document/sentences.js'
import type {Source} from '../layout/sources.js'
import type {Move} from './moves.js'

/** Text that is repeated in the root because the rules in it bind beyond their section. */
export interface Lift {
  move: Move
  source: Source
  statement: Statement
  span: Span
  /** The list nested below it, which comes along. */
  details?: Span
  rules: Rule[]
}

const shortItem = 240
const longestCompanion = 300

export function ruleKey(text: string): string {
  return wordsOf(text).join(' ')
}

/** The first and last sentence that a rule needs: its condition or referent above, and its remedy below. */
function reachOf({statement: {sentences, type}, at}: Rule, waived: ReadonlySet<string>): [number, number] {
  const isWaived = (index: number): boolean => waived.has(ruleKey(sentences[index]?.text ?? ''))
  const textAt = (index: number): string => folded(sentences[index]?.text ?? '')
  const isShort = (index: number): boolean =>
    textAt(index) !== '' && textAt(index).length < longestCompanion && !isWaived(index)
  const wordsAt = (index: number): number => textAt(index).split(' ').length
  const text = textAt(at)
  const followsLabel = at === 1 && type !== 'paragraph' && wordsAt(0) <= 3 && !textAt(0).includes(' the ')
  const needsAbove =
    followsLabel || refersBack.test(text.slice(0, 60)) || wordsAt(at) < 3 || /^(?:then|in that case|if so)\b/.test(text)
  const first = needsAbove && isShort(at - 1) ? at - 1 : at
  // What follows a rule in a short bullet explains it; in a step or a paragraph it may be the next thing to do.
  const isShortBullet =
    type === 'item' && first === 0 && (sentences.at(-1)?.end ?? 0) - (sentences[0]?.start ?? 0) < shortItem
  const isCompanion = (index: number): boolean =>
    isShort(index) &&
    (isShortBullet ||
      (index <= at + 2 && remedy.test(textAt(index))) ||
      (index === at + 1 && /^(?:it|they|this|that|doing so)\b/.test(textAt(index))))
  let last = at
  while (isCompanion(last + 1)) last++
  return [first, last]
}

function liftsIn(move: Move, source: Source, statement: Statement, rules: Rule[], waived: ReadonlySet<string>): Lift[] {
  const lifts: (Lift & {last: number})[] = []
  for (const rule of rules) {
    const [first, last] = reachOf(rule, waived)
    const [start, end] = [(statement.sentences[first] as Sentence).start, (statement.sentences[last] as Sentence).end]
    const above = lifts.at(-1)
    if (above && first <= above.last + 1)
      Object.assign(above, {
        last: Math.max(last, above.last),
        span: {start: above.span.start, end: Math.max(end, above.span.end)},
        rules: [...above.rules, rule]
      })
    else lifts.push({move, source, statement, span: {start, end}, rules: [rule], last})
  }
  return lifts.map(({last, ...lift}) =>
    last === statement.sentences.length - 1 ? {...lift, details: statement.details} : lift
  )
}

/** Spots a convention that is about the same code as an earlier one. A guardrail is always lifted in its own words. */
function restatements(): (rule: Rule) => boolean {
  const seen = new Set<string>()
  return ({kind, text}) => {
    const code = text.match(/`[^`]+`/)?.[0]
    const key = `${/^\W*(?:\w+: )?always/i.test(text)} ${code}`
    return kind === 'convention' && code !== undefined && (seen.has(key) || !seen.add(key))
  }
}

/** A rule inside the details of another is lifted with those. */
function foldDetails(lifts: Lift[]): Lift[] {
  const folded: Lift[] = []
  for (const lift of lifts) {
    const above = folded.at(-1)
    const isInside = above?.statement.block === lift.statement.block && lift.span.start < (above.details?.end ?? 0)
    if (isInside) above.rules.push(...lift.rules)
    else folded.push(lift)
  }
  return folded
}

/** Every rule that would leave the root with these moves, once, unless it is waived or also stays. */
export function liftsOf(sources: Source[], moves: Move[], waivers: string[]): Lift[] {
  const blocksOf = ({destination, source, parts}: Move): [Source, Rule[]][] =>
    destination === 'index'
      ? [[source, [...rulesOf(source.document).values()].flat().filter(({kind}) => kind === 'guardrail')]]
      : parts.map((part) => [
          part.source,
          part.section.blocks.flatMap((block) => (block.pin ? [] : (rulesOf(part.source.document).get(block) ?? [])))
        ])
  const leaving = new Set(moves.flatMap(blocksOf).flatMap(([, rules]) => rules))
  const staying = sources
    .filter(({shared}) => !shared)
    .flatMap(({document}) => [...rulesOf(document).values()].flat())
    .filter((rule) => !leaving.has(rule))
  const fullKey = ({lead, text}: Rule): string => ruleKey(`${lead?.text ?? ''} ${text}`)
  const said = new Set(staying.map(fullKey))
  const waived = new Set(waivers.map(ruleKey))
  // A lead-in comes along with its items.
  const leads = new Set([...leaving].flatMap(({lead}) => lead?.start ?? []))
  const isNew = (rule: Rule): boolean =>
    !waived.has(ruleKey(rule.text)) &&
    !leads.has(rule.statement.sentences[rule.at]?.start ?? -1) &&
    !said.has(fullKey(rule)) &&
    Boolean(said.add(fullKey(rule)))
  const isRestated = restatements()
  staying.forEach(isRestated)
  const lifts = moves.flatMap((move) =>
    blocksOf(move).flatMap(([source, rules]) => {
      const fresh = rules.filter((rule) => isNew(rule) && !isRestated(rule))
      return [...groupBy(fresh, ({statement}) => statement)].flatMap(([statement, some]) =>
        liftsIn(move, source, statement, some, waived)
      )
    })
  )
  return foldDetails(lifts)
}
