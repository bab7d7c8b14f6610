import {sum} from '../collections.js'
import type {Marker} from '../document/blocks.js'
import type {Document} from '../document/document.js'
import {ancestorsOf, familyOf, type Section} from '../document/sections.js'
import {holdCloseCalls} from './close-calls.js'
import {isMixed} from './cut.js'
import {plainTitle} from './headings.js'
import {manualPages} from './manual.js'
import {isHandbook, measuresOf, type Measure} from './measure.js'
import {decides, signals, type Signal, type SignalName, type Unit} from './signals.js'
import {bias, sizes, weights} from './weights.js'

export const kinds = ['always-on', 'procedure', 'reference', 'logic'] as const
export type Kind = (typeof kinds)[number]

/** A decision made outside the classifier: by a marker, a pattern, the budget or the user. */
export interface Ruling {
  decision: Marker | 'cut'
  reason: string
  confidence?: number
  /** Its subsections are judged on their own. */
  ownTextOnly?: boolean
}

export interface Verdict {
  section: Section
  /** The sections that it covers: the whole family, or the section's own text if it was cut. */
  members: Section[]
  moves: boolean
  kind: Kind
  /** From 0.5 to 1. */
  confidence: number
  reasons: string[]
  tokens: number
  /** Tokens that moving it would take out of the root, before its index line. */
  saving: number
  /** The classifier's log-odds for moving. */
  score: number
  isRuled: boolean
}

/** Whether a verdict is on a section's own text alone, its subsections having verdicts of their own. */
export function wasCut({section, members}: Verdict): boolean {
  return members.length === 1 && section.children.length > 0
}

function combine(measures: Measure[]): Measure {
  const total = (key: Exclude<keyof Measure, 'sentences'>): number => sum(measures.map((measure) => measure[key]))
  const sentences = measures.flatMap((measure) => measure.sentences)
  return {
    tokens: total('tokens'),
    ruleTokens: total('ruleTokens'),
    codeTokens: total('codeTokens'),
    steps: total('steps'),
    sentences
  }
}

interface Vote {
  name: SignalName
  strength: number
  /** Positive for moving. */
  weight: number
}

/** Why a unit cannot move, whatever the signals say. */
function obstacleOf({section, members}: Unit, ruling: Ruling | undefined): string | undefined {
  if (section.heading.pin === 'region') return 'another tool manages it'
  const hasUnclosed = members.some(({blocks}) => blocks.some(({pin}) => pin === 'unclosed'))
  if (hasUnclosed && !ruling) return 'has a fence or comment that is never closed'
  const isEmpty = members.every(({blocks, heading}) => blocks.every((block) => block === heading || block.pin))
  return isEmpty ? 'has no text of its own to move' : undefined
}

/** The strongest signals on the side that won. Shortness says the least, so it comes last. */
function reasonsFor(unit: Unit, votes: Vote[], moves: boolean): string[] {
  const force = ({name, weight}: Vote): number => (name === 'short' ? 0 : Math.abs(weight))
  const reasons = votes
    .filter(({weight}) => (moves ? weight : -weight) > 0.25)
    .sort((a, b) => force(b) - force(a))
    .map(({name}) => (signals[name] as Signal).reason)
    .map((reason) => (typeof reason === 'string' ? reason : reason(unit)))
  if (reasons.length > 0) return reasons.slice(0, 3)
  return [moves ? 'few tasks seem to need it' : 'nothing ties it to one kind of task']
}

function movingKind(votes: Vote[]): Kind {
  const has = (...names: SignalName[]): boolean =>
    votes.some(({name, strength}) => strength > 0 && names.includes(name))
  if (has('procedureParts', 'taskHeading', 'summary', 'handbookTopic')) return 'procedure'
  return has('steps') && !has('referenceHeading', 'lookupHeading') ? 'procedure' : 'reference'
}

function judge(unit: Unit, ruling: Ruling | undefined): Verdict {
  const {section, members, tokens} = unit
  const votes = (Object.keys(signals) as SignalName[]).map((name): Vote => {
    const strength = signals[name].strength(unit)
    return {name, strength, weight: strength * weights[name]}
  })
  const score = bias + sum(votes.map(({weight}) => weight))
  const saving = tokens - unit.ruleTokens
  // A subsection or a manual's page can share a skill, and so its cost.
  const pays =
    decides(unit) || manualPages(unit.document).has(section) || saving >= sizes.paysAlone / (unit.parentTokens ? 2 : 1)
  const obstacle = obstacleOf(unit, ruling)
  const moves = !obstacle && (ruling ? ruling.decision === 'move' : score > 0 && pays)
  const given =
    obstacle ?? ruling?.reason ?? (score > 0 && !pays ? 'is too small to pay for its index line' : undefined)
  return {
    section,
    members,
    moves,
    kind: moves ? movingKind(votes) : 'always-on',
    confidence: given ? (ruling?.confidence ?? 1) : Math.round(100 / (1 + Math.exp(-Math.abs(score)))) / 100,
    reasons: given ? [given] : reasonsFor(unit, votes, moves),
    tokens,
    saving,
    score,
    isRuled: Boolean(obstacle ?? ruling)
  }
}

/** The units that a document is judged in, in source order. Each section is a member of exactly one. */
function unitsOf(document: Document, rulings: ReadonlyMap<Section, Ruling>): {unit: Unit; ruling?: Ruling}[] {
  const [measures, inHandbook] = [measuresOf(document), isHandbook(document)]
  const measure = (sections: Section[]): Measure => combine(sections.map((section) => measures.get(section) as Measure))
  const ownRuling = (section: Section): Ruling | undefined =>
    section.marker ? {decision: section.marker, reason: `has a ${section.marker} marker`} : rulings.get(section)
  const holdsRuling = new Set(
    document.sections.filter((section) => ownRuling(section) ?? section.heading.pin === 'region').flatMap(ancestorsOf)
  )
  const visit = (
    section: Section,
    rank: number,
    parentTokens: number,
    inherited?: Ruling
  ): ReturnType<typeof unitsOf> => {
    const own = ownRuling(section)
    const ruling = own?.decision === 'cut' ? inherited : (own ?? inherited)
    const family = familyOf(section)
    const whole = measure(family)
    const isCut =
      own?.decision === 'cut' ||
      own?.ownTextOnly ||
      holdsRuling.has(section) ||
      (!ruling && isMixed(section, document, whole.tokens, inHandbook))
    const unit = {section, document, rank, parentTokens, inHandbook, title: plainTitle(section.title).toLowerCase()}
    if (!isCut) return [{unit: {...unit, ...whole, members: family}, ruling}]
    const handedDown = own?.ownTextOnly ? inherited : ruling
    const below = section.children.flatMap((child, at) =>
      section.depth === 1 ? visit(child, rank + at, 0, handedDown) : visit(child, rank, whole.tokens, handedDown)
    )
    return [{unit: {...unit, ...measure([section]), members: [section]}, ruling}, ...below]
  }
  return document.sections.filter(({parent}) => !parent).flatMap((section, rank) => visit(section, rank, 0))
}

export function classify(document: Document, rulings: ReadonlyMap<Section, Ruling> = new Map()): Verdict[] {
  return holdCloseCalls(
    document,
    unitsOf(document, rulings).map(({unit, ruling}) => judge(unit, ruling))
  )
}
