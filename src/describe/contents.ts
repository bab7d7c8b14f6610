import type {Nodes} from 'mdast'
import {groupBy, sum} from '../collections.js'
import type {Block} from '../document/blocks.js'
import type {Document} from '../document/document.js'
import {listOwnText} from '../document/gist.js'
import type {Section} from '../document/sections.js'
import {readProse, splitSentences} from '../document/sentences.js'
import {listMainTerms} from './entries.js'

/** What a skill's text holds below its headings. */
export interface Contents {
  /** The terms that start its rows, items or labelled paragraphs, or else the names in its prose. */
  entries: string[]
  /** The first sentences. */
  opening: string[]
  /** What most of its text is. */
  form: 'steps' | 'commands' | 'list' | 'prose'
  /** Its text is about code, which it names in backticks. */
  isAboutCode: boolean
  /** The prose of its file, which shows how a word is spelled in mid-sentence. */
  prose: string
}

function findMainForm(blocks: Block[]): Contents['form'] {
  const byForm = groupBy(blocks, ({node}): Contents['form'] => {
    if (node.type === 'code') return /^(?:ba|z)?sh$|^(?:shell|console)$/.test(node.lang ?? '') ? 'commands' : 'prose'
    return node.type === 'list' && node.ordered
      ? 'steps'
      : node.type === 'list' || node.type === 'table'
        ? 'list'
        : 'prose'
  })
  const measure = (some: Block[]): number => sum(some.map(({text}) => text.length))
  return [...byForm].find(([, some]) => measure(some) > measure(blocks) / 2)?.[0] ?? 'prose'
}

const proseByDocument = new WeakMap<Document, string>()

/** The paragraphs at the start of a document, without their code. */
function joinProse(document: Document): string {
  const listParagraphs = (node: Nodes): string[] =>
    node.type === 'paragraph' ? [readProse(node)] : 'children' in node ? node.children.flatMap(listParagraphs) : []
  const prose =
    proseByDocument.get(document) ??
    document.fragments
      .slice(0, 600)
      .flatMap(({node}) => listParagraphs(node))
      .join('. ')
      .replace(/`[^`]*`/g, '')
  proseByDocument.set(document, prose)
  return prose
}

/** `top` is the section that covers all the others, if one does. */
export function readContents(document: Document, sections: Section[], top: Section | undefined): Contents {
  const blocks = sections.flatMap((section) => section.blocks).filter(({node}) => node.type !== 'heading')
  const paragraph = top?.passages[0]?.blocks[0]?.node
  const sentences = paragraph?.type === 'paragraph' ? splitSentences(paragraph, document.text) : []
  return {
    entries: listMainTerms(sections.flatMap((section) => listOwnText(document, section))),
    opening: sentences.slice(0, 3).map(({text}) => text),
    form: findMainForm(blocks),
    isAboutCode: sum(blocks.map(({node, text}) => (node.type === 'code' ? 0 : text.split('`').length >> 1))) > 2,
    prose: joinProse(document)
  }
}
