import {isLabel, isLeadIn} from '../document/cues.js'
import type {Document} from '../document/document.js'
import {isTableHeader, type Fragment} from '../document/fragments.js'
import type {Section} from '../document/sections.js'
import {Features} from './model.js'
import {findStatements, type Statement} from './statements.js'
import {listPairs, listStems, roundSize} from './words.js'

/** A statement with all that it is read under. */
export interface PlacedStatement extends Statement {
  fragment: Fragment
  section?: Section
}

// These read lower case, since a pattern that ignores case in all scripts is slow.
const negation =
  /\b(?:never|not|no|nothing|avoid|without|forbidden|prohibited|cannot|nunca|não|jamais|nicht|niemals|kein\w*)\b|n['’]t\b|[❌🚫⛔]|(?<!\p{L})(?:не|нельзя|никогда|запрещ)|禁|ない|ません|不[要得可能允许]|勿|금지|않|말 것|마세요/u
const obligation =
  /\b(?:always|must|every|all|any|before|after|required?s?|only|siempre|sempre|toujours|immer)\b|всегда|必|前に|前|반드시|항상/u
const forbidding = new Set(listStems("never not don't no avoid without"))
const binding = new Set(listStems('must always only'))

/** Every statement of a document that a migration could move, in order. */
export function listStatements({fragments, passages, text}: Document): PlacedStatement[] {
  const leads = new Map<Fragment, Fragment>()
  for (const passage of passages) {
    let lead: Fragment | undefined
    for (const fragment of passage.fragments) {
      if (lead) leads.set(fragment, lead)
      if (fragment.node.type === 'paragraph') lead = isLeadIn(fragment) || isLabel(fragment) ? fragment : undefined
      else if (isTableHeader(fragment)) lead = fragment
    }
  }
  return fragments
    .filter(({block}) => block.pin !== 'generated' && block.pin !== 'front-matter')
    .flatMap((fragment) =>
      findStatements(fragment, text).map((statement) => {
        const lead = statement.lead || (leads.get(fragment)?.text.slice(-160) ?? '')
        return Object.assign(statement, {lead, fragment, section: fragment.section})
      })
    )
}

export function ruleFeatures({text, form, lead, previous, section}: PlacedStatement): Features {
  const features = new Features()
  const stems = listStems(text.slice(0, 600))
  const heading = form === 'heading' ? '' : (section?.title.slice(0, 200) ?? '')
  const lower = text.toLowerCase()
  const isLed = (): boolean => negation.test((lead || heading).toLowerCase())
  const mood = negation.test(lower) ? 'not' : isLed() ? 'led' : obligation.test(lower) ? 'must' : 'is'
  const size = roundSize(stems.length)
  for (const name of [
    `form:${form}`,
    `${mood}:${form}`,
    `size:${mood}${size}`,
    `first:${stems[0]}`,
    `start:${stems[0]} ${stems[1]}`
  ])
    features.set(name, 0.4)
  if (/\b[A-Z]{4,}\b/.test(text)) features.set(`loud:${mood}`, 0.3)
  features.set(`code:${Math.min(3, (text.split('`').length - 1) >> 1)}`, 0.3)
  // A short statement is not to count for more per word than one of ordinary length.
  const length = Math.min(1, Math.sqrt(stems.length / 8))
  features.addBag('word', stems, 1.2 * length)
  features.addBag('pair', listPairs(stems), length)
  features.addBag(mood === 'led' ? 'not' : mood, stems, 1.2 * length)
  features.addBag(
    'root',
    stems.map((stem) => stem.slice(0, 4)),
    0.6 * length
  )
  for (const [at, stem] of stems.entries()) {
    const sign = forbidding.has(stem) ? '-' : binding.has(stem) ? '+' : undefined
    for (const next of sign ? stems.slice(at + 1, at + 5) : []) features.set(`near:${sign}${next}`, 0.35)
  }
  // An order starts with its verb, perhaps after a label.
  for (const clause of text
    .slice(0, 200)
    .replace(/`[^`]*`/g, '')
    .split(/[:—;]/, 2))
    features.set(`verb:${listStems(clause)[0]}`, 0.4)
  features.addBag('lead', listStems(lead), 0.6)
  features.addBag('previous', listStems(previous.slice(-200)), 0.3)
  features.addBag('heading', listStems(heading), 0.4)
  features.addBag('parent', listStems(section?.parent?.title.slice(0, 200) ?? ''), 0.15)
  return features
}
