import type {Root} from 'mdast'
import {longBlock} from '../document/chunks.js'
import {maskDense} from '../document/dense.js'
import {lenientView, restoreFromView} from '../document/lenient.js'
import {linesOf} from '../document/lines.js'
import {frontMatterOf} from '../document/markdown.js'
import {withTablesAndFootnotes} from '../document/parser.js'

/** In characters. */
const longestText = 150_000

/** Whether remark-parse takes a text whole in reasonable time. It is quadratic in lists, and in a paragraph's marks. */
export function isOrdinary(text: string): boolean {
  if (text.length > longestText) return false
  const lines = linesOf(text)
  let run = 0
  const hasLongBlock = lines.some(({text: line, fenced}) => (run = fenced || !line.trim() ? 0 : run + 1) >= longBlock)
  return !hasLongBlock && maskDense(lines).every((line, at) => line === lines[at])
}

/** The whole text in one call to remark-parse. It shares with the rewrite only how `##Heading` and XML tags are read. */
export function parseWhole(text: string): Root {
  const lines = linesOf(text)
  const frontMatter = frontMatterOf(lines, text)
  const skipped = frontMatter?.position?.end.line ?? 0
  const view = lenientView(lines).map((line, at) => (at < skipped ? ' '.repeat(line.text.length) : line.text))
  const tree = withTablesAndFootnotes.parse(view.join('\n'))
  restoreFromView(tree, lines, text)
  if (frontMatter) tree.children.unshift(frontMatter)
  return tree
}
