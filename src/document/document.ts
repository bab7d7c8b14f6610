import type {Root} from 'mdast'
import {blocksOf, pinBlocks, type Block} from './blocks.js'
import {parseMarkdown} from './markdown.js'
import {findPairs, type Pair} from './pairs.js'
import {depthOf, findLevel, findSections, findTitle, type Section} from './sections.js'

export interface Document {
  /** With LF endings and no BOM. */
  text: string
  tree: Root
  blocks: Block[]
  pairs: Pair[]
  title?: Block
  /** Every section in source order, subsections included. */
  sections: Section[]
  /** The heading depth at which the file is organised. */
  level: number
}

/** The blocks of the guardrail list or the index that an earlier run wrote, markers included. */
export function generatedBlocks({blocks, pairs}: Pick<Document, 'blocks' | 'pairs'>, name: string): Block[] {
  const pair = pairs.find((other) => other.kind === 'generated' && other.name === name)
  return pair ? blocks.slice(pair.open, pair.close + 1) : []
}

/** Reads text with LF endings. `exists` says whether an `@path` in it names a file. */
export function readDocument(text: string, exists: (file: string) => boolean = () => false): Document {
  const tree = parseMarkdown(text)
  const blocks = blocksOf(tree.children, text)
  const pairs = findPairs(tree.children)
  pinBlocks(blocks, pairs, text, exists)
  const title = findTitle(blocks)
  const sections = findSections(blocks, pairs, title)
  const indexHeading = generatedBlocks({blocks, pairs}, 'index').find(({node}) => node.type === 'heading')
  return {text, tree, blocks, pairs, title, sections, level: indexHeading ? depthOf(indexHeading) : findLevel(sections)}
}
