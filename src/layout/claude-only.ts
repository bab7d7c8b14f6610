import type {Block} from '../document/blocks.js'
import {isLeadIn} from '../document/cues.js'
import type {Document} from '../document/document.js'
import type {Fragment} from '../document/fragments.js'
import {titleOf} from '../document/sections.js'

const guidance = /\b(?:guidance|instructions|context) (?:to|for) \[?Claude\b|Claude Code \(\[?claude\.ai\/code/i
const longestLine = 240

export function namesClaudeFile(title: Block | undefined): title is Block {
  return title !== undefined && /\bCLAUDE\.md\b/i.test(titleOf(title))
}

function isImportList(block: Block): boolean {
  const isImportLine = (line: string): boolean => line.length < longestLine && /(?:^|\s)@\S|:\**\s*$|^\s*$/.test(line)
  return block.pin === 'import' && block.node.type !== 'heading' && block.text.split('\n').every(isImportLine)
}

/** A `# CLAUDE.md` title, and the opening line that says the file is for Claude Code. */
export function addressedToClaude({blocks, sections, title}: Document): Block[] {
  const opening = blocks.slice(0, sections[0]?.heading.index)
  const line = opening.find(
    ({node, text}) => /paragraph|blockquote/.test(node.type) && text.length < longestLine && guidance.test(text)
  )
  return [...(namesClaudeFile(title) ? [title] : []), ...(line ? [line] : [])]
}

/** The blocks of a CLAUDE.md that stay there: what only Claude Code understands, and what other tools keep there. */
export function claudeOnlyBlocks(document: Document): Set<Block> {
  const {blocks, pairs, passages, sections} = document
  const imports = passages.filter(({fragments}) => isImportList((fragments.at(-1) as Fragment).block))
  // An import among a section's other text is read under that heading, so it stays there.
  const apart = imports.filter(({section}) => section?.passages.every((other) => imports.includes(other)) ?? true)
  const found = new Set(
    apart.flatMap(({fragments, frame}) => [...frame.filter(isLeadIn), ...fragments]).map(({block}) => block)
  )
  // A table of contents belongs with the headings that it lists.
  for (const {open, close} of pairs.filter(({kind, name}) => kind === 'region' && !/toc$/.test(name))) {
    for (const block of blocks.slice(open, close + 1)) found.add(block)
  }
  for (const {blocks: own, heading, children} of sections.toReversed()) {
    const content = [...own.filter((block) => block !== heading), ...children.map((child) => child.heading)]
    if (content.length > 0 && content.every((block) => found.has(block))) found.add(heading)
  }
  return new Set([...found, ...addressedToClaude(document)])
}
