import type {Root} from 'mdast'
import type {Cache} from '../cache.js'
import {blocksOf, pinBlocks, type Block} from './blocks.js'
import {cutIntoFragments, type Fragment} from './fragments.js'
import {parseMarkdown} from './markdown.js'
import {findPairs, type Pair} from './pairs.js'
import {cutIntoPassages, passagesByFragment, type Passage} from './passages.js'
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
  fragments: Fragment[]
  passages: Passage[]
  /** The passages that a fragment speaks for. */
  passagesAt: Map<Fragment, Passage[]>
  /** The heading depth at which the file is organised. */
  level: number
}

/** The blocks of the index or the list of rules that an earlier run wrote, markers included. */
export function generatedBlocks({blocks, pairs}: Pick<Document, 'blocks' | 'pairs'>, name: string): Block[] {
  const pair = pairs.find((other) => other.kind === 'generated' && other.name === name)
  return pair ? blocks.slice(pair.open, pair.close + 1) : []
}

/** Reads text with LF endings. `exists` says whether an `@path` in it names a file. */
export function readDocument(text: string, cache?: Cache, exists: (file: string) => boolean = () => false): Document {
  const tree = parseMarkdown(text, cache)
  const blocks = blocksOf(tree.children, text)
  const pairs = findPairs(tree.children, text)
  pinBlocks(blocks, pairs, text, exists)
  const title = findTitle(blocks)
  const sections = findSections(blocks, pairs, title)
  const indexHeading = generatedBlocks({blocks, pairs}, 'index').find(({node}) => node.type === 'heading')
  const level = indexHeading ? depthOf(indexHeading) : findLevel(sections)
  const fragments = cutIntoFragments(blocks, sections)
  const passages = cutIntoPassages(fragments, pairs)
  for (const passage of passages) passage.section?.passages.push(passage)
  return {
    text,
    tree,
    blocks,
    pairs,
    title,
    sections,
    fragments,
    passages,
    passagesAt: passagesByFragment(fragments, passages),
    level
  }
}
