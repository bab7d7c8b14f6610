import {posix} from 'node:path'
import type {Fragment} from './fragments.js'

/** An anchor among the files that a migration writes, which changes as their headings move. */
const movesWithText = /^#|(?:^|\/)(?:(?:SKILL|CLAUDE|AGENTS|GEMINI)\.md|(?:references|rules)\/[^/]*)#/i

/** A program as a fence has it and as its script does. */
export function gistOfProgram(code: string): string {
  return `code ${code.replace(/^#!.*\n/, '').trim()}`
}

/** Equal for a fragment of the file at `path` and what a move makes of it: marks, padding, escapes and links aside. */
export function gistOf({node, text}: Pick<Fragment, 'node' | 'text'>, path: string): string {
  if (node.type === 'code') return gistOfProgram(node.value)
  const linked = (_: string, words: string, target: string): string =>
    /^[a-z]+:|^\//i.test(target)
      ? `${words} ${target}`
      : movesWithText.test(target)
        ? words
        : `${words} ${posix.join(path, '..', target)}`
  const plain = text.replace(/\[([^[\]]*)\]\(([^()\s]*)\)/g, linked).replace(/\\(?=[$!])|[ \t]+$/gm, '')
  if (node.type === 'heading') return `# ${plain.replace(/^ *#+\s*|\s+#+$|\n[-= ]+$/g, '')}`
  if (node.type === 'tableRow') return plain.replace(/ *\| */g, '|').replace(/-{2,}/g, '-')
  return node.type === 'listItem' ? plain.replace(/^ *(?:[-*+]|\d+[.)])\s+/, '- ') : plain
}
