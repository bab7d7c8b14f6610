import type {Heading, Root} from 'mdast'
import type {Line} from './lines.js'

// Authors mean some things that CommonMark does not read. The parser gets a view of the text in which they are spelled
// correctly. The view has the same length, so its offsets are the source's.

const tagLine = /^<\/?([a-z][\w:.-]*)(?:\s[^<>]*)?>\s*$/i
const unspacedHeading = /^#{2,6}[^#\s!{]/
const htmlTags = new Set(
  `a b blockquote br center code dd details div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p picture pre script source
   span strong style sub summary sup table tbody td textarea th thead tr ul`.split(/\s+/)
)

/** Whether a line is one XML tag and nothing else. */
export function isCustomTag(text: string): boolean {
  const name = tagLine.exec(text)?.[1]
  return name !== undefined && !htmlTags.has(name.toLowerCase())
}

function isUnspacedHeading({text, fenced, start}: Line): boolean {
  return !fenced && (unspacedHeading.test(text) || (start === 0 && /^#\p{L}/u.test(text)))
}

export function lenientView(lines: Line[]): Line[] {
  return lines.map((line) => {
    if (line.fenced) return line
    const text = line.text.replaceAll('\u00a0', ' ')
    if (isCustomTag(line.text)) {
      // An instruction is an HTML block that ends with its line.
      return {...line, text: text.length === 3 ? '<?>' : `<?${'x'.repeat(text.length - 4)}?>`}
    }
    if (!isUnspacedHeading({...line, text})) return {...line, text}
    return {...line, text: text.replace(/^#{2,}|^#./, (marks) => '#'.padEnd(marks.length))}
  })
}

/** Puts back what the view disguised. */
export function restoreFromView(tree: Root, lines: Line[], text: string): void {
  for (const node of tree.children) {
    const line = lines[(node.position?.start.line ?? 1) - 1]
    if (node.type === 'html') node.value = text.slice(node.position?.start.offset, node.position?.end.offset)
    if (node.type !== 'heading' || !line?.text.startsWith('#')) continue
    if (node.position?.end.line !== node.position?.start.line) continue
    node.depth = Math.min(6, line.text.search(/[^#]|$/)) as Heading['depth']
    if (/^#\p{L}/u.test(line.text)) node.children = [{type: 'text', value: line.text.slice(1), position: node.position}]
  }
}
