import type {Nodes, Paragraph, Parent, Root} from 'mdast'
import {walk} from '../../document/markdown.js'
import {toPlainText} from '../text.js'
import {exception} from './words.js'

export interface HookParagraph {
  node: Paragraph
  /** Code keeps its backticks in these. */
  sentences: string[]
  /** It stands under these: its headings, then the paragraphs that introduce its lists. */
  leads: string[]
  /** These are the headings alone. The first is the file's title, or empty. */
  headings: string[]
  /** This is the paragraph above it, or above its list. */
  above: string
  /** This text stands below it, and may qualify it. */
  below: string[]
  /** These are the first paragraph below each of its headings. */
  introductions: string[]
  isQuoted: boolean
  isStep: boolean
  isItem: boolean
}

/** Lists the text that may qualify a paragraph: the rest of its item, an item that names an exception, and what follows. */
function listTextBelow(node: Paragraph, parents: readonly Nodes[]): string[] {
  const chain = [...parents, node]
  return chain.slice(1).flatMap((inner, at) => {
    const siblings = (chain[at] as Parent).children as Nodes[]
    const below = siblings.slice(siblings.indexOf(inner) + 1)
    if (inner.type === 'listItem')
      return below
        .map((item) => toPlainText(item))
        .filter((text) => /^\W*(?:exception|except|unless|however|but)\b/i.test(text))
    if (chain[at]?.type === 'listItem') return inner === node ? below.map((child) => toPlainText(child, '`')) : []
    const text = below[0] && /paragraph|blockquote|list/.test(below[0].type) ? toPlainText(below[0], '`') : ''
    return text.endsWith(':') && !exception.test(text) ? [] : splitRuleSentences(text).slice(0, 2)
  })
}

export function readParagraphs(tree: Root): HookParagraph[] {
  const paragraphs: HookParagraph[] = []
  const [titles, openings]: [string[], string[]] = [[], []]
  const listLeads = new Map<Nodes, string>()
  let [previous, above] = ['', '']
  walk(tree, (node, parents) => {
    if (node.type === 'heading') {
      titles.length = openings.length = node.depth - 1
      titles[node.depth - 1] = toPlainText(node)
      above = ''
    }
    if (node.type === 'list' && (parents.at(-1)?.type === 'listItem' || /:$|^[^.]{1,30}$/.test(previous))) {
      listLeads.set(node, previous)
    }
    if (node.type === 'paragraph') {
      const sentences = splitRuleSentences(toPlainText(node, '`'))
      const headings = Array.from(titles, (title) => title ?? '')
      const path = [...parents]
      const isItem = parents.at(-1)?.type === 'listItem'
      paragraphs.push({
        node,
        sentences,
        headings,
        leads: [...headings, ...parents.flatMap((parent) => listLeads.get(parent) ?? [])],
        above,
        get below() {
          return listTextBelow(node, path)
        },
        introductions: [...openings.slice(1).filter(Boolean), ...(isItem ? [above] : [])],
        isQuoted: parents.some(({type}) => type === 'blockquote'),
        isStep: parents.some((parent) => parent.type === 'list' && parent.ordered),
        isItem
      })
      previous = sentences.at(-1) ?? ''
      if (!isItem) above = sentences.join(' ')
      if (!isItem && titles.length > 0) openings[titles.length - 1] ??= above
    } else if (['heading', 'code', 'table', 'listItem'].includes(node.type)) previous = ''
    return !['paragraph', 'heading', 'table'].includes(node.type)
  })
  return paragraphs
}

export function splitRuleSentences(text: string): string[] {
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
export function dropDecoration(sentence: string): string {
  return sentence
    .replaceAll('’', "'")
    .replace(/^[^\p{L}`]+/u, '')
    .replace(
      /^(?:important|critical|warning|note|rule|mandatory|git|formatting|package manager|safety)(?:[:!]| [-–—]) */i,
      ''
    )
}

/** Whether a heading or an introduction forbids each item below it. */
export function forbidsItems(lead: string): boolean {
  return /^(?:you must |you should )?(?:never|do not|don't|must not)(?: do)?(?: (?:this|these|the following))?:?$/i.test(
    dropDecoration(lead)
  )
}
