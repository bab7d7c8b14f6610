import {memoize, sum} from '../collections.js'
import {isMarker, type Block} from '../document/blocks.js'
import type {Document} from '../document/document.js'
import {walk} from '../document/markdown.js'
import type {Section} from '../document/sections.js'
import {countTokens} from '../tokens/count.js'
import {folded} from './guardrails.js'
import {audience, software} from './heading-words.js'
import {rulesOf} from './rules.js'
import {statementsOf} from './statements.js'

/** What the signals read from a section's own blocks, those that cannot move aside. */
export interface Measure {
  tokens: number
  /** Of the rules that would stay behind if it moved. */
  ruleTokens: number
  codeTokens: number
  steps: number
  /** Lower-case, with code in backticks. */
  sentences: string[]
}

function movableBlocks({blocks}: Section): Block[] {
  return blocks.filter((block) => (!block.pin || block.pin === 'wrapper') && !isMarker(block))
}

function stepsIn({node}: Block): number {
  let steps = 0
  walk(node, (inner) => {
    if (inner.type === 'list' && inner.ordered) steps += inner.children.length
    return inner.type === 'blockquote'
  })
  return steps
}

export const measuresOf = memoize((document: Document): Map<Section, Measure> => {
  const [statements, rules] = [statementsOf(document), rulesOf(document)]
  const measure = (section: Section): Measure => {
    const blocks = movableBlocks(section)
    const body = blocks.filter((block) => block !== section.heading)
    return {
      tokens: sum(blocks.map(({text}) => countTokens(text))),
      ruleTokens: sum(blocks.flatMap((block) => rules.get(block) ?? []).map(({text}) => countTokens(text) + 6)),
      codeTokens: sum(
        body.filter(({node}) => node.type === 'code' || node.type === 'table').map(({text}) => countTokens(text))
      ),
      steps: sum(body.map(stepsIn)),
      sentences: body
        .flatMap((block) => statements.get(block) ?? [])
        .flatMap(({sentences}) => sentences.map(({text}) => folded(text)))
    }
  }
  return new Map(document.sections.map((section) => [section, measure(section)]))
})

/** A prompt for an agent that serves people, where a section is a topic that a conversation may or may not touch. */
export const isHandbook = memoize(({blocks}: Document): boolean => {
  const own = blocks.filter(({pin}) => pin !== 'generated')
  const text = own
    .map((block) => block.text)
    .join('\n')
    .toLowerCase()
  const count = (pattern: RegExp): number => text.match(new RegExp(pattern, 'g'))?.length ?? 0
  const technical =
    count(software) + count(/`[^`\n]*[/ ][^`\n]*`/) + 3 * own.filter(({node}) => node.type === 'code').length
  // A vet has tests and a bank has branches, so a few such words prove nothing.
  const isPlainProse =
    text.length > 1000 && !text.includes('`') && technical <= text.length / 1500 && count(audience) >= technical
  const servesPeople = count(audience) > Math.min(4, count(/\b(?:user|client)s?\b/))
  return isPlainProse || (servesPeople && count(audience) > 3 * technical)
})
