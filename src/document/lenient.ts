import type {Heading, Root} from 'mdast'
import type {Line} from './lines.js'

// Authors mean some things that CommonMark does not read. The parser gets a view of the text in which they are spelled
// correctly. The view has the same length, so its offsets are the source's.

const tagLine = /^<(\/?)([a-z][\w:.-]*)(?:\s[^<>]*)?>\s*$/i
const unspacedHeading = /^#{2,6}[^#\s!{]/
const htmlTags = new Set(
  `a b blockquote br center code dd details div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p picture pre script source
   span strong style sub summary sup table tbody td textarea th thead tr ul`.split(/\s+/)
)

function customTag({text, fenced}: Line): 'open' | 'close' | undefined {
  const [, slash, name] = (!fenced && tagLine.exec(text)) || []
  if (!name || htmlTags.has(name.toLowerCase())) return undefined
  return slash ? 'close' : 'open'
}

function isUnspacedHeading({text, fenced, start}: Line): boolean {
  return !fenced && (unspacedHeading.test(text) || (start === 0 && /^#\p{L}/u.test(text)))
}

export function lenientView(lines: Line[]): Line[] {
  const headsSection = (line: Line, at: number): boolean =>
    customTag(line) === 'open' && /^#{1,6}\s/.test(lines[at + 1]?.text ?? '')
  // One tag directly above a heading is an HTML block, as CommonMark says. Several are how the file is organised.
  const organisedByTags = lines.filter(headsSection).length > 1
  return lines.map((line, at) => {
    if (line.fenced) return line
    const text = line.text.replaceAll('\u00a0', ' ')
    const tag = customTag(line)
    if (tag === 'close' || (tag === 'open' && (organisedByTags || !lines[at + 1]?.text.trim()))) {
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
