import {posix} from 'node:path'
import type {Document} from './document.js'
import type {Fragment} from './fragments.js'
import type {Section} from './sections.js'

/** An anchor among the files that a migration writes, which changes as their headings move. */
const movesWithText = /^#|(?:^|\/)(?:(?:SKILL|CLAUDE|AGENTS|GEMINI)\.md|(?:references|rules)\/[^/]*)#/i

const inlineLink = /\[([^[\]]*)\]\((?:<([^<>]*)>|((?:\\.|[^()\s\\]|\([^()\s]*\))*))((?: "[^"]*")?)\)/g
const otherTarget = /(?<=\s(?:href|src)=["'])[^"'\s]+|(?<=^\[[^^\]][^\]]*\]: )\S+/g

/** Equal for a fragment of the file at `path` and what a move makes of it: marks, padding, escapes and links aside. */
export function makeTextKey({node, text}: Pick<Fragment, 'node' | 'text'>, path: string): string {
  if (node.type === 'code') return `code ${node.lang} ${node.meta} ${node.value}`
  const follow = (target: string): string => {
    if (/^[a-z]+:|^\//i.test(target)) return ` ${target}`
    return movesWithText.test(target) ? '' : ` ${posix.join(path, '..', target)}`
  }
  const plain = text
    .replace(inlineLink, (_, words, bracketed, bare, title) => words + follow(bracketed ?? bare) + title)
    .replace(otherTarget, follow)
    .replace(/\\(?=[$!])|[ \t]+$/gm, '')
  if (node.type === 'heading') return `# ${plain.replace(/^ *#+\s*|\s+#+$|\n[-= ]+$/g, '')}`
  if (node.type === 'tableRow') return plain.replace(/ *\| */g, '|').replace(/-{2,}/g, '-')
  return node.type === 'listItem' ? plain.replace(/^ *[-*+]\s+/, '- ') : plain
}

/** The author's own text of a section or, without one, of the opening. */
export function listOwnText(document: Document, section: Section | undefined): Fragment[] {
  const passages = section?.passages ?? document.passages.filter((passage) => !passage.section)
  return passages.flatMap(({fragments}) => fragments)
}

/** Equal for two sections only if they have the same words in the same order. */
export function makeSectionKey(
  {document, path}: {document: Document; path: string},
  section: Section | undefined
): string {
  return listOwnText(document, section)
    .map((fragment) => makeTextKey(fragment, path))
    .join('\n\n')
}
