// The verifier reads Markdown with another parser than the operations do, so that one mistake cannot fool both.
import MarkdownIt, {type Env, type StateBlock, type Token} from 'markdown-it'
import footnotes from 'markdown-it-footnote'
import {canaryMarker, signOff} from '../document/blocks.js'
import {isCustomTag} from '../document/lenient.js'
import {countFrontMatterLines} from '../document/markdown.js'
import {quotingTag} from '../document/pairs.js'

/** A paragraph, heading, table row, fence, HTML block or definition, with all that it is read under. */
export interface Leaf {
  kind: 'heading' | 'paragraph' | 'row' | 'code' | 'html' | 'definition' | 'front-matter'
  content: string
  file: Outline
  line: number
  lastLine: number
  /** The quotes and list items around it, with the number or bullet of each item that it starts. */
  nesting: string
  /** The leaves of its top-level block, such as a whole list. */
  block: Leaf[]
  /** Its block is a table or a numbered list. */
  isSeries: boolean
  depth?: number
  headings: Leaf[]
  /** The XML tags around it. */
  tags: string[]
  /** The paragraph right above its list, table or fence. */
  lead?: Leaf
  /** What stands right below a paragraph, unless that is a heading. */
  leadsTo?: Leaf
  /** It means the same under any heading, as a definition or a footer does. */
  isFree?: boolean
  /** It stands between two of our markers. */
  isGenerated?: boolean
}

export interface Outline {
  path: string
  text: string
  leaves: Leaf[]
  title?: Leaf
  /** The parser's record of the link definitions. */
  env: Env
}

/** Authors mean `##Title` as a heading, and a line with one XML tag as no more than that line. */
function readLeniently(state: StateBlock, line: number, _: number, isSilent: boolean): boolean {
  const text = state.src.slice(state.bMarks[line], state.eMarks[line])
  const [, marks, title] = (line === 0 ? /^(#{1,6})([^#\s!{].*)/ : /^(#{2,6})([^#\s!{].*)/).exec(text) ?? []
  const isLineStart = state.src[(state.bMarks[line] ?? 0) - 1] !== ' '
  if (!isLineStart || state.sCount[line] !== 0 || (!marks && !(text.startsWith('<') && isCustomTag(text)))) return false
  if (isSilent) return true
  const token = state.push(marks ? 'heading_open' : 'html_block', `h${marks?.length}`, 0)
  Object.assign(token, {map: [line, line + 1], content: text})
  if (title) state.push('inline', '', 0).content = title.replace(/\s+#+\s*$/, '')
  state.line = line + 1
  return true
}

export const parser = MarkdownIt({html: true, maxNesting: 300}).use(footnotes)
parser.validateLink = () => true
parser.block.ruler.before('html_block', 'lenient', readLeniently, {alt: ['paragraph', 'reference', 'blockquote']})
// Words are only read where two texts differ or have links, and definitions are to stay where they stand.
parser.core.ruler.disable(['inline', 'text_join', 'footnote_tail', 'strip_references'])

const kinds: Record<string, Leaf['kind']> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  tr_open: 'row',
  fence: 'code',
  code_block: 'code',
  html_block: 'html',
  reference_definition: 'definition'
}

function readContent(tokens: Token[], at: number, lines: string[]): string {
  const {type, info, content, map} = tokens[at] as Token
  if (kinds[type] === 'code') return `${info.trim()}\n${content.replace(/\n?$/, '\n')}`
  // A row is read as it is written, since the parser drops the cells that its header lacks.
  if (type === 'tr_open' || type === 'reference_definition')
    return lines
      .slice(map?.[0], map?.[1])
      .join('\n')
      .replace(/^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)*/, '')
  return (type === 'html_block' ? content : (tokens[at + 1]?.content ?? '')).trim()
}

/** Gives the lines of the thematic breaks. */
function readLeaves(file: Outline): number[] {
  const lines = file.text.replaceAll('\u00a0', ' ').split('\n')
  const skipped = countFrontMatterLines(file.text)
  const tokens = parser.parse(lines.map((line, at) => (at < skipped ? '' : line)).join('\n'), file.env)
  let [block, isSeries]: [Leaf[], boolean] = [[], false]
  const breaks: number[] = []
  const marks: string[] = []
  const add = (kind: Leaf['kind'], content: string, [from, to]: [number, number], more: Partial<Leaf> = {}): void => {
    const [line, nesting] = [from + 1, marks.join('')]
    const leaf = {kind, content, file, line, lastLine: to, nesting, block, isSeries, headings: [], tags: [], ...more}
    block.push(leaf)
    file.leaves.push(leaf)
    // A number or a bullet belongs to the first leaf of its item alone.
    marks.forEach((mark, at) => (marks[at] = /^[>^]/.test(mark) ? mark : ' '))
  }
  if (skipped > 0) add('front-matter', lines.slice(0, skipped).join('\n'), [0, skipped], {isFree: true})
  for (const [at, {type, level, nesting, info, map, tag, meta}] of tokens.entries()) {
    if (level === 0 && nesting >= 0 && type !== 'inline') [block, isSeries] = [[], /^(?:ordered_list|table)/.test(type)]
    if (type === 'hr' && level === 0) breaks.push(map?.[0] ?? 0)
    if (type === 'blockquote_open') marks.push('>')
    if (type === 'list_item_open') marks.push(info ? `${info}.` : '-')
    if (type === 'footnote_reference_open') marks.push(`^${(meta as {label: string}).label}`)
    if (/^(?:blockquote|list_item|footnote_reference)_close$/.test(type)) marks.pop()
    const kind = kinds[type]
    const isFree = kind === 'definition' || marks.some((mark) => mark.startsWith('^'))
    const depth = kind === 'heading' && marks.length === 0 ? Number(tag.slice(1)) : undefined
    if (kind && map) add(kind, readContent(tokens, at, lines), map, {isFree, depth})
  }
  return breaks
}

/** For each leaf that opens a pair of tags or of our markers, the leaf that closes it. */
function pairLeaves(leaves: Leaf[]): Map<Leaf, {close: Leaf; name: string}> {
  const [pairs, waiting] = [new Map<Leaf, {close: Leaf; name: string}>(), new Map<string, Leaf[]>()]
  for (const leaf of leaves) {
    const html = leaf.kind === 'html' ? leaf.content : leaf.kind === 'paragraph' && /<[^<>]*>$/.exec(leaf.content)?.[0]
    const ends =
      /<!-- (\/?)(skillshift:(?:index|rules|guardrails)) -->|<!--.*?-->|<(\/?)([a-z][\w:.-]*)(?:\s[^<>]*)?(?<!\/)>/gis
    for (const end of html && !leaf.nesting ? html.matchAll(ends) : []) {
      const name = end[2] ?? end[4] ?? ''
      const stack = waiting.get(name) ?? []
      waiting.set(name, stack)
      const open = end[1] || end[3] ? stack.pop() : void stack.push(leaf)
      if (open && open !== leaf) pairs.set(open, {close: leaf, name})
    }
  }
  return pairs
}

/** Gives each leaf its headings and tags. A heading in an example counts for nothing, and one in a tag ends with it. */
function readScopes(file: Outline): void {
  const pairs = pairLeaves(file.leaves)
  let [headings, tags]: [Leaf[], {open: Leaf; close: Leaf}[]] = [[], []]
  let [quoteEnd, generatedEnd, isAfterTag] = [0, 0, false]
  for (const leaf of file.leaves) {
    const {close, name = ''} = pairs.get(leaf) ?? {}
    const isTag = close && isCustomTag(`<${name}>`) && !quotingTag.test(name)
    const isBare = close && isCustomTag(leaf.content) && isCustomTag(close.content)
    if (close && name.startsWith('skillshift:')) generatedEnd = close.line
    if (close && (quotingTag.test(name) || (isTag && !isBare))) quoteEnd = Math.max(quoteEnd, close.line)
    if (leaf.line <= quoteEnd) leaf.depth = undefined
    const {depth} = leaf
    const floor = tags.at(-1)?.open.line ?? 0
    const isFirstInTag = !headings.some(({line}) => line > floor)
    if (depth)
      headings = headings.filter((above) => (above.depth as number) < depth || (above.line < floor && !isFirstInTag))
    if (depth || isTag) isAfterTag = false
    Object.assign(leaf, {headings, tags: tags.map(({open}) => open.content), isGenerated: leaf.line <= generatedEnd})
    leaf.isFree ||=
      isAfterTag || (leaf.kind === 'html' && !/\p{L}/u.test(leaf.content.replace(/<!--.*?-->|<[^<>]*>/gs, '')))
    if (depth) headings = [...headings, leaf]
    if (isTag && isBare && leaf.line > quoteEnd) tags = [...tags, {open: leaf, close}]
    const closed = tags.find((tag) => tag.close === leaf)
    if (!closed) continue
    const outside = headings.filter(({line}) => line < closed.open.line)
    // Text between two tags that are sections belongs to neither. Around a remark in a section, the section goes on.
    isAfterTag = outside.length < headings.length || outside.every(({depth}) => depth === 1)
    headings = outside
    tags = tags.filter((tag) => tag !== closed)
  }
}

export const endsInColon = (leaf: Leaf): boolean => /[:：][*_\s]*$/.test(leaf.content)

function readLeads({leaves}: Outline, breaks: number[]): void {
  let [above, passed]: [Leaf | undefined, number] = [undefined, 0]
  for (const leaf of leaves) {
    for (; (breaks[passed] ?? Infinity) < leaf.line; passed++) above = undefined
    if (leaf !== leaf.block[0]) leaf.lead = leaf.block[0]?.lead
    // Only a colon reaches across a comment, which may be the end of another tool's text.
    if (leaf.isFree && leaf.kind === 'html' && above && !endsInColon(above)) above = undefined
    const isAside = leaf.isFree && (/html|definition|front/.test(leaf.kind) || leaf.nesting.startsWith('^'))
    if (leaf !== leaf.block[0] || isAside) continue
    const isProse = leaf.kind === 'paragraph' && !leaf.nesting
    if (above && !leaf.depth) above.leadsTo = leaf
    if (!isProse && !leaf.depth) leaf.lead = above
    above = isProse ? leaf : undefined
  }
}

/** A line that only opens or closes a merge conflict, or a template's condition around some sections. */
const regionEnd = /^(?:<{7}.*|\{%.*%\}|<%.*%>|\{#.*|\{\{!--.*|\{\{[-~]?\s*(?:[#^/]|(?:if|range|with|end)\b).*\}\})$/

const anchor = /^<a\s+(?:id|name)=[^<>]*>(?:<\/a>)?$/

/** A footer is what follows a break, with no heading between, to the end or to a comment that may start a tool's text. */
function freeFooters({leaves}: Outline, breaks: number[]): void {
  let [tail, passed]: [Leaf[] | undefined, number] = [undefined, 0]
  const footers: Leaf[] = []
  for (const leaf of leaves) {
    for (; (breaks[passed] ?? Infinity) < leaf.line; passed++) tail = []
    if (leaf.depth && !leaf.isGenerated) tail = undefined
    if (tail && leaf.kind === 'html' && /^<!--(?!\s*\/?skillshift)/.test(leaf.content)) footers.push(...tail.splice(0))
    tail?.push(leaf)
  }
  for (const leaf of [...footers, ...(tail ?? [])]) leaf.isFree = true
}

/** `text` has LF endings. */
export function readOutline(path: string, text: string): Outline {
  const file: Outline = {path, text, leaves: [], env: {}}
  const breaks = readLeaves(file)
  readScopes(file)
  const {leaves} = file
  const [first, ...rest] = leaves.filter(({depth, isGenerated}) => depth && !isGenerated)
  const hasBody = rest.length > 1 || leaves.some(({isGenerated}) => isGenerated)
  const isAboveAll = hasBody && rest.every(({depth = 0}) => depth > (first?.depth ?? 0))
  if (first?.depth === 1 || isAboveAll) file.title = first
  readLeads(file, breaks)
  freeFooters(file, breaks)
  for (const leaf of leaves) {
    const isApart =
      leaf.kind === 'paragraph' &&
      !leaf.isSeries &&
      [signOff, regionEnd, anchor].some((form) => form.test(leaf.content))
    leaf.isFree ||= isApart || leaf.content.endsWith(canaryMarker)
  }
  return file
}
