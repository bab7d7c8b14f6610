import {scanComparisons, slot, type Comparison} from './comparisons.js'
import {NotUnderstood, type BranchStep} from './model.js'
import {stem} from './units.js'
import {families, fillers, measures, qualifiers, unreadable} from './words.js'

export interface Measure extends Comparison {
  kind: 'measure'
  /** The words before it that name the quantity: "weight". */
  subject?: string
  /** The words after it that say from when or what it is counted: "before departure". */
  anchor?: string
  header?: string
  /** The whole condition that it is part of. */
  source: string
}

export interface Phrase {
  kind: 'phrase'
  words: string[]
  /** The words as written, not stemmed. */
  written: string
  negated: boolean
  /** It stands right before a comparison, so it may name the thing measured instead of qualifying it. */
  attached: boolean
  /** It is a whole condition, such as one item of a nested list. */
  alone?: boolean
}

export interface ChoiceTest {
  kind: 'choice'
  name: string
  values: string[]
}

export type Term = Measure | Phrase | ChoiceTest

/** One case of a list or table: it applies where all of its terms hold. */
export interface PolicyRow {
  line: number
  text: string
  path: BranchStep[]
  terms: Term[]
  outcome: string
  /** The part of the outcome that may be an amount, and the header above it. */
  amount: {text: string; header: string}
}

const anchorPattern =
  /^(?:'s? |' )?(?:(?:of )?(notice|late|overdue|past due|early|old|ago|long|away|in advance|ahead)|(?:(of|since|from|after)|before|prior to|ahead of|in advance of) ((?:[a-z-]+ ?){1,4})|(before))$/

/** Reads a condition as alternatives, each a list of terms that must all hold. */
export function parseCondition(text: string, line: number, header?: string): Term[][] {
  const refuse = (): never => {
    throw new NotUnderstood(line, `the condition "${text.slice(0, 80)}" is not fully understood`)
  }
  if (text.length > 160) refuse()
  const {rest, comparisons} = scanComparisons(text)
  const clean = rest
    .replace(new RegExp(` ?${slot} ?`, 'g'), ` ${slot} `)
    .replace(/\(([^()]*)\)/g, ', $1,')
    .replace(/n't\b/g, ' not')
  if (!new RegExp(`^(?:[a-z ,&'${slot}-]|_\\d)*$`).test(clean)) refuse()

  const alternatives = clean.split(/\bor\b/).map((alternative) =>
    alternative.split(/,|&|\b(?:and|but|with)\b|(?=\bwithout\b)/).flatMap((clause) => {
      const terms = parseClause(clause, comparisons, {header, source: text.toLowerCase()})
      return terms ?? refuse()
    })
  )
  // How far "or" reaches is clear only between single terms.
  const isPlain = (terms: Term[]): boolean => terms.length === 1 && !(terms[0]?.kind === 'phrase' && terms[0].negated)
  if (alternatives.length > 1 && !alternatives.every(isPlain)) refuse()
  if (alternatives.some((terms) => terms.length === 0)) refuse()
  return alternatives.map((terms) =>
    terms.map((term) => (term.kind === 'phrase' ? {...term, alone: terms.length === 1} : term))
  )
}

export function isQualifier(word: string): boolean {
  return qualifiers.has(word) || /^[a-z]{2,}[^e]ed$/.test(word) || [...families.values()].some((all) => all.has(word))
}

function parseClause(
  clause: string,
  comparisons: Comparison[],
  origin: Pick<Measure, 'header' | 'source'>
): Term[] | undefined {
  const [before = '', ...afters] = clause.split(slot).map((part) => part.trim())
  const lead = parsePhrase(before, afters.length > 0)
  // "Not returned within 30 days" denies the comparison.
  if (!lead || (afters.length > 0 && /\b(?:not|no)\b/.test(before))) return undefined
  const isSubject = afters.length > 0 && !lead.negated && measures.has(lead.words.at(-1) ?? '')
  if (isSubject && lead.words.slice(0, -1).some(isQualifier)) return undefined
  const isTotal = /\btotal\b/.test(before) && lead.words.length === 0
  const subject = isSubject ? lead.words.join(' ') : isTotal ? 'total' : undefined
  const terms: Term[] = lead.words.length > 0 && !isSubject ? [lead] : []

  for (const after of afters) {
    const comparison = comparisons.shift()
    const [anchored, state, since, event, bareBefore] = anchorPattern.exec(after) ?? []
    const trail = parsePhrase(anchored ? (event ?? '') : after, false)
    if (!comparison || !trail) return undefined
    let anchor = state ?? bareBefore
    if (event) {
      if (trail.negated || trail.words.some(isQualifier) || / (?:for|on|in|by|if) /.test(event)) return undefined
      anchor = `${since ? 'since' : 'before'} ${event.replace(/^(?:the|an?) | date$/g, '')}`
    } else if (trail.words.length > 0) {
      if (!trail.words.some(isQualifier) && !trail.negated && !/^(?:for|to|in) /.test(after)) return undefined
      terms.push(trail)
    }
    terms.push({kind: 'measure', ...comparison, subject, anchor, ...origin})
  }
  return terms
}

function parsePhrase(text: string, attached: boolean): Phrase | undefined {
  const all = text
    .replace(/\bnon-?(?=[a-z]{3})/g, 'non ')
    .split(' ')
    .filter((word) => word && !fillers.has(word) && !fillers.has(stem(word)))
  const negated = /^(?:not|no|non|without|un[a-z]{2,}ed|unpaid)$/.test(all[0] ?? '') && all[0] !== 'united'
  if (negated) all.splice(0, 1, ...(all[0]?.startsWith('un') ? [all[0].slice(2)] : []))
  if (all.length > 3 || all.some((word) => unreadable.has(word) || word === 'non' || !/^[a-z]/.test(word)))
    return undefined
  // "Unopened electronics" does not deny "opened electronics" as a whole.
  if (negated && (all.length === 0 || (all.length > 1 && !/^(?:no|without) /.test(text)))) return undefined
  return {
    kind: 'phrase',
    written: all.join(' '),
    words: all.map((word) => (word === 'overseas' ? word : stem(word))),
    negated,
    attached
  }
}
