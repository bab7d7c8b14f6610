import {isMarker, type Block} from '../document/blocks.js'
import {isLeadIn} from '../document/cues.js'
import type {Document} from '../document/document.js'
import {readTitle} from '../document/sections.js'

const guidance = /\b(?:guidance|instructions|context) (?:to|for) \[?Claude\b|Claude Code \(\[?claude\.ai\/code/i
const longestLine = 240

export function namesClaudeFile(title: Block | undefined): title is Block {
  return title !== undefined && /\bCLAUDE\.md\b/i.test(readTitle(title))
}

function isImportList(block: Block): boolean {
  const isImportLine = (line: string): boolean => line.length < longestLine && /(?:^|\s)@\S|:\**\s*$|^\s*$/.test(line)
  return block.pin === 'import' && block.node.type !== 'heading' && block.text.split('\n').every(isImportLine)
}

/** Finds a `# CLAUDE.md` title, and the opening line that says the file is for Claude Code. */
function findBlocksAddressedToClaude({blocks, sections, title}: Document): Block[] {
  const opening = blocks.slice(0, sections[0]?.heading.index)
  // A line that introduces something, such as a list, cannot be parted from it.
  const standsAlone = ({index}: Block): boolean => {
    const next = blocks[index + 1]
    return !next || /paragraph|heading|Break/.test(next.node.type) || next.text.startsWith('<!--')
  }
  const isGuidance = ({node, text}: Block): boolean =>
    /paragraph|blockquote/.test(node.type) && text.length < longestLine && guidance.test(text)
  const line = opening.find((block) => isGuidance(block) && standsAlone(block))
  return [...(namesClaudeFile(title) ? [title] : []), ...(line ? [line] : [])]
}

/** Finds the blocks of a CLAUDE.md that stay there: what only Claude Code understands, and what other tools keep there. */
export function findClaudeOnlyBlocks(document: Document): Set<Block> {
  const {blocks, pairs, passages, sections} = document
  const isLead = (block: Block): boolean => isLeadIn(block) && block.node.type === 'paragraph'
  const imports = passages.filter(
    ({blocks: own, section}) =>
      isImportList(own.at(-1) as Block) && (!section || own.every((block) => isImportList(block) || isLead(block)))
  )
  // An import among a section's other text is read under that heading, so it stays there.
  const apart = imports.filter(({section}) => section?.passages.every((other) => imports.includes(other)) ?? true)
  // In the opening, the title's own text may stand right above an import.
  const found = new Set(
    apart.flatMap(({blocks: own, section}) =>
      own.slice(section ? 0 : own.findLastIndex((block) => !isImportList(block) && !isLead(block)) + 1)
    )
  )
  // A table of contents belongs with the headings that it lists.
  for (const {open, close} of pairs.filter(({kind, name}) => kind === 'region' && !/toc$/.test(name))) {
    for (const block of blocks.slice(open, close + 1)) found.add(block)
  }
  for (const {blocks: own, heading, children} of sections.toReversed()) {
    const head = own.filter((block) => block === heading || isMarker(block))
    const content = [...own.filter((block) => !head.includes(block)), ...children.map((child) => child.heading)]
    if (content.length > 0 && content.every((block) => found.has(block))) for (const block of head) found.add(block)
  }
  return new Set([...found, ...findBlocksAddressedToClaude(document)])
}
