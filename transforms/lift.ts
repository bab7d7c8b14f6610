import type {Lead} from '../src/classify/statements.js'
import {fill, type Phrases} from '../src/describe/phrases.js'
import type {Lift} from '../src/plan/lifts.js'
import {code} from './markdown.js'
import type {Piece, Slice} from './page.js'

/** On one line, and never the start of another kind of block. */
function flatten(text: string): string {
  return text
    .replace(/(?:\\| +)?\n[ \t>]*/g, ' ')
    .trim()
    .replace(/^\[[ x]\] |^\[!\w+\] /, '')
    .replace(/^(?:[#>+-]|\*(?= ))/, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2')
}

function indented(list: string, columns: number): string {
  const indent = /^[ \t]*/.exec(list)?.[0] ?? ''
  return list.replace(new RegExp(`^${indent}(?=.)`, 'gm'), ' '.repeat(columns))
}

function cells(row: string): string {
  return row
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll('\\|', '|'))
    .filter(Boolean)
    .join(' – ')
}

/** The items of the root's list of rules, in the author's words, each with the skill that has the rest. */
export function liftedItems(lifts: Lift[], phrases: Phrases): Piece[] {
  let openLead: Lead | undefined
  return lifts.flatMap(({move, source: file, statement, span, details, rules}): Slice[] => {
    const see = fill(phrases.see, code(move.name))
    // With what it introduces left in the skill, a closing colon would point at nothing.
    const own = (text: string): string =>
      flatten(statement.type === 'row' ? cells(text) : text).replace(/[:：](\**)$/, '$1')
    const lead = rules.find((rule) => rule.lead)?.lead
    const isOpen = lead && lead.start === openLead?.start && lead.block === openLead.block
    openLead = lead
    const item = {file, block: statement.block, span, glue: '\n'}
    const nested = details ? [{...item, span: details, wrap: (text: string) => indented(text, lead ? 4 : 2)}] : []
    if (!lead) return [{...item, wrap: (text) => `- ${own(text)} ${see}`}, ...nested]
    const leadItem: Slice = {
      file,
      block: lead.block,
      span: lead,
      glue: '\n',
      wrap: (text) => `- ${flatten(text).replace(/[:：](\**)$/, '$1')} ${see}:`
    }
    return [...(isOpen ? [] : [leadItem]), {...item, wrap: (text) => `  - ${own(text)}`}, ...nested]
  })
}
