import type {Root} from 'mdast'
import type {Cache} from '../cache.js'
import {groupBy} from '../collections.js'
import {makeBlocks, pinBlocks, type Block} from './blocks.js'
import {cutIntoFragments, type Fragment} from './fragments.js'
import {parseMarkdown} from './markdown.js'
import {findPairs, type Pair} from './pairs.js'
import {cutIntoPassages, type Passage} from './passages.js'
import {readDepth, findLevel, findSections, findSectionTags, findTitle, type Section} from './sections.js'

export interface Document {
  /** With LF endings and no BOM. */
  text: string
  tree: Root
  blocks: Block[]
  pairs: Pair[]
  title?: Block
  /** Every section in source order, subsections included. */
  sections: Section[]
  sectionsByTitle: Map<string, Section[]>
  fragments: Fragment[]
  passages: Passage[]
  /** A heading, a separator, a marker and text that a tool manages are in no passage. */
  passageByFragment: Map<Fragment, Passage>
  fragmentsByBlock: Map<Block, Fragment[]>
  /** The heading depth at which the file is organised. */
  level: number
}

/** The blocks of the index or the list of rules that an earlier run wrote, markers included. */
export function findGeneratedBlocks({blocks, pairs}: Pick<Document, 'blocks' | 'pairs'>, name: string): Block[] {
  const pair = pairs.find((other) => other.kind === 'generated' && other.name === name)
  return pair ? blocks.slice(pair.open, pair.close + 1) : []
}

export function getFragments({fragmentsByBlock}: Document, blocks: Block[]): Fragment[] {
  return blocks.flatMap((block) => fragmentsByBlock.get(block) ?? [])
}

/** The fragments that make a section one: its heading with any anchor above it, or its two tags. */
export function getBounds(document: Document, {blocks, heading, closingTag}: Section): Fragment[] {
  const anchors = blocks.filter(({index, text}) => index < heading.index && text.startsWith('<a'))
  return getFragments(document, [...anchors, heading, ...(closingTag ? [closingTag] : [])])
}

/**
 * Reads text with LF endings. `exists` says whether an `@path` in it names a file. In a skill the first heading is
 * not the name of the file but of its text, and so starts a section like any other.
 */
export function readDocument(
  text: string,
  cache?: Cache,
  exists: (file: string) => boolean = () => false,
  isSkill: boolean = false
): Document {
  const tree = parseMarkdown(text, cache)
  const blocks = makeBlocks(tree.children, text)
  const pairs = findPairs(tree.children, text)
  pinBlocks(blocks, pairs, text, exists)
  const tags = findSectionTags(blocks, pairs, isSkill)
  const title = isSkill ? undefined : findTitle(blocks, tags)
  const sections = findSections(blocks, pairs, tags, title)
  const indexHeading = findGeneratedBlocks({blocks, pairs}, 'index').find(({node}) => node.type === 'heading')
  const level = indexHeading ? readDepth(indexHeading) : findLevel(sections)
  const fragments = cutIntoFragments(blocks, sections)
  const fragmentsByBlock = groupBy(fragments, ({block}) => block)
  const passages = cutIntoPassages(fragmentsByBlock, pairs)
  for (const passage of passages) passage.section?.passages.push(passage)
  return {
    text,
    tree,
    blocks,
    pairs,
    title,
    sections,
    sectionsByTitle: groupBy(sections, (section) => section.title),
    fragments,
    passages,
    passageByFragment: new Map(passages.flatMap((passage) => passage.fragments.map((one) => [one, passage] as const))),
    fragmentsByBlock,
    level
  }
}
