import {findGuardrails} from '../classify/guardrails.js'
import {isHeading} from '../document/blocks.js'
import {readDocument} from '../document/document.js'
import {normalize} from '../document/endings.js'
import {limitPassed} from '../document/limits.js'
import {titleOf} from '../document/sections.js'
import type {Source} from '../runtimes/runtime.js'

/** Text that a client's limit keeps from the model. */
export interface Cut {
  path: string
  /** The first line that does not arrive whole, and the last. */
  line: number
  lastLine: number
  /** In the client's own unit, such as "32,768 bytes". */
  limit: string
  headings: string[]
  guardrails: string[]
}

export function cutIn({path, text: saved, cut}: Source): Cut[] {
  if (!cut || saved.slice(cut.start, cut.end).trim() === '') return []
  const lineAt = (offset: number): number => normalize(saved.slice(0, offset)).split('\n').length
  const lost = saved.slice(cut.start, cut.end)
  const line = lineAt(cut.end - lost.trimStart().length)
  const lastLine = lineAt(cut.start + lost.trimEnd().length)
  const document = readDocument(limitPassed(saved) ? '' : normalize(saved))
  const isLost = (item: {line: number}): boolean => item.line >= line && item.line <= lastLine
  const headings = document.blocks.filter(isHeading).filter(isLost).map(titleOf)
  const guardrails = findGuardrails(document).filter(isLost)
  return [{path, line, lastLine, limit: cut.limit, headings, guardrails: guardrails.map(({text}) => text)}]
}
