import type {Code, Root} from 'mdast'
import {Cache} from '../../cache.js'
import {groupBy, unique} from '../../collections.js'
import {walk} from '../../document/markdown.js'
import {runs, splitCommands} from '../../triggers/shell.mjs'
import {toPlainText} from '../text.js'
import {forbidsItems, readParagraphs, splitRuleSentences} from './sentences.js'
import {negation} from './words.js'

export interface Prescribed {
  /** Whether the text says to run what a pattern matches. */
  runs(pattern: string): boolean
  /** The text says to edit these files. */
  edits: string[]
}

/** Finds what the texts tell the agent to do. In doubt a command counts, since a missing hook costs less than a wrong one. */
export function findPrescribed(trees: Root[]): Prescribed {
  const lines: string[] = []
  const sentences: string[] = []
  for (const tree of trees) {
    for (const paragraph of readParagraphs(tree)) {
      if (!paragraph.isItem || !forbidsItems(paragraph.leads.at(-1) ?? '')) sentences.push(...paragraph.sentences)
    }
    walk(tree, (node) => {
      if (node.type === 'code') lines.push(...listFencedCommands(node))
      if (node.type === 'tableCell') sentences.push(...splitRuleSentences(toPlainText(node, '`')))
    })
  }

  const edits: string[] = []
  for (const sentence of sentences) {
    for (const {1: code = '', index} of sentence.matchAll(/`([^`]+)`/g)) {
      const before = sentence.slice(Math.max(0, index - 300), index).replace(/`[^`]*`/g, '_')
      const clause = before.split(/[;–—]| --? |[,:(] ?(?=(?:but |always )?(?:use|run)\b)/).at(-1) ?? ''
      if (negation.test(clause)) continue
      if (/(?<!\b(?:will|that|which) )\b(?:edit|update|modify|add\b.{1,40} (?:to|in)) $/i.test(clause)) edits.push(code)
      if (code.includes(' ') || /\b(?:use|run) $/i.test(clause)) lines.push(code)
    }
  }
  const commands = unique(lines.filter((line) => line.length < 2000)).flatMap(splitCommands)
  const byProgram = groupBy(commands, ([program]) => program)
  const isRun = (pattern: string): boolean =>
    (byProgram.get(pattern.split(' ')[0]) ?? []).some((command) => runs(command, pattern))
  const cache = new Cache()
  return {runs: (pattern) => cache.get(isRun, pattern), edits: unique(edits)}
}

/** Lists a fence's commands, less those under or beside a comment such as "# Wrong". */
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
