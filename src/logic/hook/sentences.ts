import type {Nodes, Paragraph, Root} from 'mdast'
import {walk} from '../../document/markdown.js'
import {plainText} from '../text.js'

export interface HookParagraph {
  node: Paragraph
  /** With backticks around code. */
  sentences: string[]
  /** What it stands under: headings, then the paragraphs that introduce its lists. */
  leads: string[]
  isStep: boolean
  isItem: boolean
}

export function paragraphsOf(tree: Root): HookParagraph[] {
  const paragraphs: HookParagraph[] = []
  const headings: string[] = []
  const introductions = new Map<Nodes, string>()
  let previous = ''
  walk(tree, (node, parents) => {
    if (node.type === 'heading') {
      headings.length = node.depth
      headings[node.depth - 1] = plainText(node)
    }
    if (node.type === 'list' && (parents.at(-1)?.type === 'listItem' || /:$|^[^.]{1,30}$/.test(previous))) {
      introductions.set(node, previous)
    }
    if (node.type === 'paragraph') {
      const sentences = splitSentences(plainText(node, '`'))
      const leads = [...headings.filter(Boolean), ...parents.flatMap((parent) => introductions.get(parent) ?? [])]
      const isStep = parents.some((parent) => parent.type === 'list' && parent.ordered)
      paragraphs.push({node, sentences, leads, isStep, isItem: parents.at(-1)?.type === 'listItem'})
      previous = sentences.at(-1) ?? ''
    } else if (['heading', 'code', 'table', 'listItem'].includes(node.type)) previous = ''
    return !['paragraph', 'heading', 'table'].includes(node.type)
  })
  return paragraphs
}

export function splitSentences(text: string): string[] {
  const sentences: string[] = []
  let start = 0
  for (const match of text.matchAll(/`[^`]*`|(?<!\be\.g|\bi\.e|\betc)[.!?] /g)) {
    if (match[0].startsWith('`')) continue
    sentences.push(text.slice(start, match.index + 1))
    start = match.index + 2
  }
  return [...sentences, text.slice(start)].filter(Boolean)
}

/** Drops emoji and labels such as "IMPORTANT:", which add weight but no meaning. */
export function undecorated(sentence: string): string {
  return sentence
    .replaceAll('’', "'")
    .replace(/^[^\p{L}`]+/u, '')
    .replace(
      /^(?:important|critical|warning|note|rule|mandatory|git|formatting|package manager|safety)(?:[:!]| [-–—]) */i,
      ''
    )
}

/** A heading or introduction that forbids each item below it. */
export function forbidsItems(lead: string): boolean {
  return /^(?:you must |you should )?(?:never|do not|don't|must not)(?: do)?(?: (?:this|these|the following))?:?$/i.test(
    undecorated(lead)
  )
}
