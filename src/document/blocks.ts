import type {RootContent} from 'mdast'
import {importedFile, importsIn, looksLikeFile} from './imports.js'
import {isUnclosedFence, isUnclosedHtml, swallowsSections} from './lines.js'
import {lineOf, spanOf, type Span} from './markdown.js'
import type {Pair} from './pairs.js'

/** Why a block stays in its file when its section moves. */
export type Pin = 'front-matter' | 'generated' | 'region' | 'wrapper' | 'footer' | 'import' | 'unclosed'

/** A top-level node with the whole lines that it stands on. */
export interface Block extends Span {
  node: RootContent
  text: string
  index: number
  line: number
  pin?: Pin
  /** Inside an example or a generated block, where a heading starts no section. */
  quoted?: boolean
}

export type Marker = 'keep' | 'move'

export const markerPattern = /<!--\s*skillshift:\s*(keep|move)\s*-->/i
/** An index line, a rebased link or a skill's headings may break these rules where the author's text did not. */
export const lintMarker = '<!-- markdownlint-disable-file MD013 MD024 MD025 MD041 -->'
export const canaryMarker = '<!-- skillshift:canary -->'
const signOff = /^[\s*_>]*(?:last (?:updated|modified|reviewed)|copyright|©|maintained by|generated (?:by|with|on))/i
const longestFooter = 600

export function isMarker({node}: Block): boolean {
  return node.type === 'html' && node.value.replace(markerPattern, '').trim() === ''
}

export function isHeading(block: Block): boolean {
  return block.node.type === 'heading' && !block.quoted
}

export function blocksOf(nodes: readonly RootContent[], text: string): Block[] {
  let floor = 0
  return nodes.map((node, index) => {
    const span = spanOf(node)
    // A setext heading below a definition claims the definition's lines too.
    const start = Math.max(floor, span.start === 0 ? 0 : text.lastIndexOf('\n', span.start - 1) + 1)
    let last = span.end
    while (last > start && /\s/.test(text[last - 1] as string)) last--
    const newline = text.indexOf('\n', last)
    const end = newline < 0 ? text.length : newline
    floor = end + 1
    return {node, index, start, end, text: text.slice(start, end), line: lineOf(node)}
  })
}

function pinPairs(blocks: Block[], pairs: Pair[]): void {
  const reached = {generated: -1, region: -1, example: -1}
  for (const {kind, open, close} of pairs) {
    if (kind === 'wrapper') continue
    for (const block of blocks.slice(Math.max(open, reached[kind] + 1), close + 1)) {
      if (kind !== 'example') block.pin ??= kind
      if (kind !== 'region') block.quoted = true
    }
    reached[kind] = Math.max(reached[kind], close)
  }
  let headings = 0
  const headingsBefore = blocks.map((block) => (isHeading(block) ? ++headings : headings))
  for (const {kind, open, close} of pairs) {
    if (kind !== 'wrapper' || headingsBefore[open] === headingsBefore[close]) continue
    for (const block of [blocks[open], blocks[close]]) if (block) block.pin ??= 'wrapper'
  }
}

function pinFooter(blocks: Block[]): void {
  const body = blocks.filter(({pin, node}) => !pin && !/definition/i.test(node.type))
  const rule = body.findLastIndex(({node}) => node.type === 'thematicBreak' || node.type === 'heading')
  const tail = body.slice(rule)
  const isShort = (tail.at(-1)?.end ?? 0) - (tail[0]?.start ?? 0) < longestFooter
  const isFooter = tail[0]?.node.type === 'thematicBreak' && tail.length > 1 && isShort
  for (const block of isFooter ? tail : tail.slice(-1).filter(({text}) => signOff.test(text))) block.pin = 'footer'
}

/** `exists` says whether an `@path` names a file. */
export function pinBlocks(blocks: Block[], pairs: Pair[], text: string, exists: (file: string) => boolean): void {
  pinPairs(blocks, pairs)
  for (const block of blocks) {
    const {type} = block.node
    const imports = block.text.includes('@') ? importsIn(block.node, text) : []
    if (type === 'paragraph' && block.text.trimEnd().endsWith(canaryMarker)) block.pin = 'generated'
    if (type === 'yaml') block.pin = 'front-matter'
    if (
      type === 'code'
        ? isUnclosedFence(block.text) || swallowsSections(block.text)
        : type === 'html' && isUnclosedHtml(block.text)
    )
      block.pin = 'unclosed'
    if (imports.some(({target}) => looksLikeFile(target) || exists(importedFile(target)))) block.pin ??= 'import'
  }
  pinFooter(blocks)
}
