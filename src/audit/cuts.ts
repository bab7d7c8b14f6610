import type {Cache} from '../cache.js'
import {isHeading} from '../document/blocks.js'
import {readDocument} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {limitPassed} from '../document/limits.js'
import {readTitle} from '../document/sections.js'
import {findGuardrails} from '../judge/rules.js'
import {nameSome} from '../note.js'
import type {ContextFile} from '../runtimes/runtime.js'
import {findLine, quoteText} from './finding.js'

/** Text that a client's limit keeps from the model. */
export interface Cut {
  path: string
  /** The first line that does not arrive whole, and the last. */
  line: number
  lastLine: number
  /** It is given in the client's own unit, such as "32,768 bytes". */
  limit: string
  headings: string[]
  guardrails: string[]
}

export function findCut({path, text: saved, cut, droppedFor}: ContextFile, cache: Cache): Cut[] {
  if (!cut || droppedFor || saved.slice(cut.start, cut.end).trim() === '') return []

  const lost = saved.slice(cut.start, cut.end)
  const line = findLine(saved, cut.end - lost.trimStart().length)
  const lastLine = findLine(saved, cut.start + lost.trimEnd().length)
  const document = readDocument(limitPassed(saved) ? '' : normalize(saved), cache)
  const isLost = (item: {line: number}): boolean => item.line >= line && item.line <= lastLine
  const headings = document.blocks.filter(isHeading).filter(isLost).map(readTitle)
  const guardrails = findGuardrails(document).filter(isLost)
  return [{path, line, lastLine, limit: cut.limit, headings, guardrails: guardrails.map(({text}) => text)}]
}

export function describeLoss({line, lastLine, headings, guardrails}: Cut): string {
  const named = Object.entries({heading: headings, guardrail: guardrails})
    .filter(([, items]) => items.length > 0)
    .map(([noun, items]) => `the ${noun}${items.length > 1 ? 's' : ''} ${nameSome(items.map(quoteText), 5)}`)
  return `The model never sees lines ${line} to ${lastLine}${named.length > 0 ? `, which hold ${named.join(' and ')}` : ''}.`
}
