import type {RootContent} from 'mdast'
import {importedFile, findImportLinks, looksLikeFile} from './imports.js'
import {isCustomTag} from './lenient.js'
import {isUnclosedFence, isUnclosedHtml, swallowsSections} from './lines.js'
import type {Link} from './links.js'
import {getLine, getSpan, type Span} from './markdown.js'
import type {Pair} from './pairs.js'

/** Why a block stays in its file when its section moves. */
export type Pin =
  'front-matter' | 'generated' | 'region' | 'template' | 'wrapper' | 'footer' | 'import' | 'comment' | 'unclosed'

/** A top-level node with the whole lines that it stands on. */
export interface Block extends Span {
  node: RootContent
  text: string
  index: number
  line: number
  pin?: Pin
  /** Its `@path`s that name a file. Others, such as `@types/node`, are only words. */
  imports?: Link[]
  /** Inside an example or a generated block, where a heading starts no section. */
  quoted?: boolean
}

export type Marker = 'keep' | 'move'

export const markerPattern = /<!--\s*skillshift:\s*(keep|move)\s*-->/i
/** An index line, a rebased link or a skill's headings may break these rules where the author's text did not. */
export const lintMarker = '<!-- markdownlint-disable-file MD013 MD024 MD025 MD041 -->'
export const canaryMarker = '<!-- skillshift:canary -->'
/** The sections that a run has left in the root on purpose, so that a later one does not judge them again. */
export const staysPattern = /^<!-- skillshift:stays (?:.*: )?(.*) -->$/m
export const signOff =
  /^[\s*_>]*(?:last (?:updated|modified|reviewed)|copyright|©|maintained by|generated (?:by|with|on))/i
const longestFooter = 600

export function isMarker({node}: Block): boolean {
  return node.type === 'html' && node.value.replace(markerPattern, '').trim() === ''
}

export function isHeading(block: Block): boolean {
  return block.node.type === 'heading' && !block.quoted
}

export function makeBlocks(nodes: readonly RootContent[], text: string): Block[] {
  let floor = 0
  return nodes.map((node, index) => {
    const span = getSpan(node)
    // A setext heading below a definition claims the definition's lines too.
    const start = Math.max(floor, span.start === 0 ? 0 : text.lastIndexOf('\n', span.start - 1) + 1)
    let last = span.end
    while (last > start && /\s/.test(text[last - 1] as string)) last--
    const newline = text.indexOf('\n', last)
    const end = newline < 0 ? text.length : newline
    floor = end + 1
    const line = getLine(node) + text.slice(span.start, start).split('\n').length - 1
    return {node, index, start, end, text: text.slice(start, end), line}
  })
}

function pinPairs(blocks: Block[], pairs: Pair[]): void {
  const reached = {generated: -1, region: -1, template: -1, example: -1}
  const hasHeading = ({open, close}: Pair): boolean => blocks.slice(open, close).some(isHeading)
  for (const pair of pairs) {
    const {kind, open, close} = pair
    if (kind === 'wrapper' || kind === 'tag' || (kind === 'template' && !hasHeading(pair))) continue
    for (const block of blocks.slice(Math.max(open, reached[kind] + 1), close + 1)) {
      if (kind !== 'example') block.pin ??= kind
      if (kind === 'example' || kind === 'generated') block.quoted = true
    }
    reached[kind] = Math.max(reached[kind], close)
  }
  for (const pair of pairs) {
    const ends = [blocks[pair.open], blocks[pair.close]] as Block[]
    const isBare = ends.every(({text}) => isCustomTag(text))
    if (pair.kind === 'wrapper' && hasHeading(pair)) for (const block of ends) block.pin ??= 'wrapper'
    // A tag that shares its line with text cannot go with a section alone, so all that it surrounds is one passage.
    if (pair.kind === 'tag' && !isBare) for (const block of blocks.slice(pair.open, pair.close + 1)) block.quoted = true
  }
}

/** A comment that a program reads, and that belongs with the text below it. */
const directive = /^\s*<!--\s*\/?(?:skillshift|markdownlint|prettier|textlint|vale|cspell|spell-?checker|-->)/i

/** Whether a block is commented out. Claude Code leaves that out of an always-on file, but not out of a skill. */
export function isCommentedOut(text: string): boolean {
  return /^ {0,3}<!--/.test(text) && !directive.test(text)
}

function pinFooter(blocks: Block[], pairs: Pair[]): void {
  const body = blocks.filter(({pin, node}) => !pin && !/definition/i.test(node.type))
  const rule = body.findLastIndex(({node}) => node.type === 'thematicBreak' || node.type === 'heading')
  const tail = body.slice(rule)
  const isShort = (tail.at(-1)?.end ?? 0) - (tail[0]?.start ?? 0) < longestFooter
  const isInPair = pairs.some(({kind, close}) => kind !== 'wrapper' && tail.some(({index}) => index === close))
  const isFooter = tail[0]?.node.type === 'thematicBreak' && tail.length > 1 && isShort && !isInPair
  for (const block of isFooter ? tail : tail.slice(-1).filter(({text}) => signOff.test(text))) block.pin = 'footer'
}

/** `exists` says whether an `@path` names a file. */
export function pinBlocks(blocks: Block[], pairs: Pair[], text: string, exists: (file: string) => boolean): void {
  pinPairs(blocks, pairs)
  for (const block of blocks) {
    const {type} = block.node
    const mentions = block.text.includes('@') ? findImportLinks(block.node, text) : []
    block.imports = mentions.filter(({target}) => looksLikeFile(target) || exists(importedFile(target)))
    if (type === 'paragraph' && block.text.trimEnd().endsWith(canaryMarker)) block.pin = 'generated'
    if (type === 'html' && staysPattern.test(block.text)) block.pin = 'generated'
    if (type === 'yaml') block.pin = 'front-matter'
    if (
      type === 'code'
        ? isUnclosedFence(block.text) || swallowsSections(block.text)
        : type === 'html' && isUnclosedHtml(block.text)
    )
      block.pin = 'unclosed'
    if (block.imports.length > 0) block.pin ??= 'import'
    if (isCommentedOut(block.text)) block.pin ??= 'comment'
  }
  pinFooter(blocks, pairs)
}
