import type {Code, Root} from 'mdast'
import {Cache} from '../../cache.js'
import {groupBy, unique} from '../../collections.js'
import {walk} from '../../document/markdown.js'
import {toPlainText} from '../text.js'
import {splitCommands, runs} from '../../triggers/shell.mjs'
import {forbidsItems, readParagraphs, splitSentences} from './sentences.js'
import {negation} from './words.js'

export interface Prescribed {
  /** Whether the text says to run what a pattern matches. */
  runs(pattern: string): boolean
  /** Files that the text says to edit. */
  edits: string[]
}

/** What the texts tell the agent to do. In doubt a command counts, since a missing hook costs less than a wrong one. */
export function findPrescribed(trees: Root[]): Prescribed {
  const lines: string[] = []
  const paragraphs: string[][] = []
  for (const tree of trees) {
    for (const {sentences, leads, isItem} of readParagraphs(tree)) {
      if (!isItem || !forbidsItems(leads.at(-1) ?? '')) paragraphs.push(sentences)
    }
    walk(tree, (node) => {
      if (node.type === 'code') lines.push(...listFencedCommands(node))
      if (node.type === 'tableCell') paragraphs.push(splitSentences(toPlainText(node, '`')))
    })
  }

  const edits: string[] = []
  for (const sentences of paragraphs.filter((some) => some.some((sentence) => sentence.includes('`')))) {
    const warns = sentences.some((sentence) => negation.test(sentence))
    for (const sentence of sentences) {
      for (const {0: span, index} of sentence.matchAll(/`[^`]+`/g)) {
        const before = sentence.slice(Math.max(0, index - 300), index).replace(/`[^`]*`/g, '_')
        const clause = before.split(/[;–—]| --? |[,:(] ?(?=(?:but |always )?(?:use|run)\b)/).at(-1) ?? ''
        const after = sentence.slice(index + span.length, index + span.length + 20)
        const isDescribed =
          warns && /^ (?:is|are|will|would|can|[a-z]{3,}s)\b/.test(after) && !/\b(?:use|run) $/i.test(clause)
        if (negation.test(clause) || isDescribed) continue
        if (/(?<!\b(?:will|that|which) )\b(?:edit|update|modify|add\b.{1,40} (?:to|in)) $/i.test(clause))
          edits.push(span.slice(1, -1))
        if (span.includes(' ') || /\b(?:use|run) $/i.test(clause)) lines.push(span.slice(1, -1))
      }
    }
  }
  const commands = unique(lines.filter((line) => line.length < 2000)).flatMap(splitCommands)
  const byProgram = groupBy(commands, ([program]) => program)
  const isRun = (pattern: string): boolean =>
    (byProgram.get(pattern.split(' ')[0]) ?? []).some((command) => runs(command, pattern))
  const cache = new Cache()
  return {runs: (pattern) => cache.get(isRun, pattern), edits: unique(edits)}
}

/** A fence's commands, less those under or beside a comment such as "# Wrong". */
function listFencedCommands(code: Code): string[] {
  if (!/^(?:|(?:ba|z)?sh|shell|console|shell-session|text|fish|powershell)$/i.test(code.lang ?? '')) return []
  const warning = /# *(?:never|do not|don't|wrong|bad|incorrect|avoid)\b|[❌🚫]/iu
  let isWarned = false
  return code.value
    .replaceAll('\\\n', ' ')
    .split('\n')
    .flatMap((line) => {
      if (/^\s*(?:#|$)/.test(line)) isWarned = warning.test(line)
      return isWarned || warning.test(line) ? [] : line.replace(/^\s*\$ /, '')
    })
}
