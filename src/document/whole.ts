import type {Root, RootContent} from 'mdast'
import {longBlock} from './chunks.js'
import {maskDense} from './dense.js'
import {lenientView, restoreFromView} from './lenient.js'
import {linesOf, type Line} from './lines.js'
import {parseText} from './parser.js'

/** In characters. */
const longestText = 150_000

export function frontMatterOf(lines: Line[], text: string): RootContent | undefined {
  const fence = lines[0]?.text.trimEnd()
  // A rule with a blank line and a heading or prose below it only looks like front matter.
  if (
    (fence !== '---' && fence !== '+++') ||
    !/^\s*(?:#.*\n\s*)*(?:[\w"'[][^\n]*[:=\]]|---|\+\+\+)/.test(text.slice(4, 2000))
  )
    return undefined
  const at = lines.findIndex((line, index) => index > 0 && line.text.trimEnd() === fence)
  const last = lines[at]
  if (!last) return undefined
  const end = {line: at + 1, column: last.text.length + 1, offset: last.start + last.text.length}
  return {
    type: 'yaml',
    value: text.slice(lines[1]?.start, last.start - 1),
    position: {start: {line: 1, column: 1, offset: 0}, end}
  }
}

/** Whether remark-parse takes a text whole in reasonable time. It is quadratic in lists, and in a paragraph's marks. */
export function isOrdinary(text: string): boolean {
  if (text.length > longestText) return false
  const lines = linesOf(text)
  let run = 0
  const hasLongBlock = lines.some(({text: line, fenced}) => (run = fenced || !line.trim() ? 0 : run + 1) >= longBlock)
  return !hasLongBlock && maskDense(lines).every((line, at) => line === lines[at])
}

/** The whole text in one call to remark-parse. Only `##Heading` and XML tags are read leniently. */
export function parseWhole(text: string): Root {
  const lines = linesOf(text)
  const frontMatter = frontMatterOf(lines, text)
  const skipped = frontMatter?.position?.end.line ?? 0
  const view = lenientView(lines).map((line, at) => (at < skipped ? ' '.repeat(line.text.length) : line.text))
  const tree = parseText(view.join('\n'))
  restoreFromView(tree, lines, text)
  if (frontMatter) tree.children.unshift(frontMatter)
  return tree
}
