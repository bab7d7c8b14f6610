// What a leaf says and where its links lead, in a form that is the same wherever the leaf stands.
import Slugger from 'github-slugger'
import type {Token} from 'markdown-it'
import {placeholderTarget} from '../document/links.js'
import {folderOf, join, findPackageFolder} from '../workspace/paths.js'
import {kindAt, type Snapshot} from '../workspace/snapshot.js'
import {parser, type Leaf, type Outline} from './leaves.js'

/** The project before or after the changes, as the verifier reads it. */
export interface Side {
  snapshot: Snapshot
  read(path: string): Outline
  /** The files among which text may have moved, so that an anchor in one stands for that in any. */
  edited: ReadonlySet<string>
  /** Those of them that are gone afterwards. */
  deleted: ReadonlySet<string>
}

const htmlTarget = /(?<=\s(?:href|src)=["'])[^"'\s]+/g

function parseInline({content, file}: Leaf): Token[] {
  const tokens: Token[] = []
  parser.inline.parse(content, parser, file.env, tokens)
  return tokens
}

function spellToken({type, content, markup, meta, attrs}: Token): string {
  const title = attrs?.find(([name]) => name === 'title')?.[1] ?? ''
  if (type === 'link_open' || type === 'link_close') return String(title)
  if (type === 'footnote_ref') return `^${(meta as {label?: string}).label}`
  if (type === 'code_inline') return `\`${content}\``
  if (type.endsWith('break')) return ' '
  return (type === 'image' ? '!' : '') + (content || markup).replace(htmlTarget, '') + title
}

export function readWords(leaf: Leaf): string {
  const {kind, file} = leaf
  // Only a skill knows its own folder by this name.
  const content = leaf.content.replaceAll(
    '${CLAUDE_SKILL_DIR}',
    file.path.endsWith('/SKILL.md') ? folderOf(file.path) : '$&'
  )
  if (kind === 'code' || kind === 'front-matter') return `${kind} ${content}`
  if (kind === 'html') return `html ${content.replace(htmlTarget, '')}`
  if (kind === 'definition') return `definition ${content.replace(/(?<=\]:)\s*(?:<[^>]*>|\S+)/, '')}`
  const words = parseInline({...leaf, content})
    .map(spellToken)
    .join('')
  // The way to an imported file changes with the folder. That the file still loads is checked apart.
  return `${kind} ${words.replace(/[[\]]|(?<=(?:^|\s)@)\S*\//g, '').replace(/\s+/g, ' ')}`
}

/** Each anchor of a file, with what it marks. */
function findAnchors({leaves}: Outline): Map<string, string> {
  const [slugger, anchors] = [new Slugger(), new Map<string, string>()]
  for (const leaf of leaves) {
    for (const id of (leaf.kind !== 'code' && leaf.content.match(/(?<=\s(?:id|name)=["'])[^"']+/g)) || [])
      anchors.set(id.toLowerCase(), id)
    if (leaf.kind !== 'heading') continue
    const words = parseInline(leaf).map(({type, content}) => (type === 'html_inline' ? '' : content))
    anchors.set(slugger.slug(words.join('')), new Slugger().slug(words.join('')))
  }
  return anchors
}

/** Undefined for a link to an anchor that is not there, or to a file that is about to go. */
function followLink(side: Side, path: string, url: string): string | undefined {
  const decoded = parser.normalizeLinkText(url)
  // Cursor's own scheme starts at the project's own folder.
  const [, scheme, rest = ''] = /^(mdc:)?(.*)/s.exec(url) ?? []
  if (!scheme && (placeholderTarget.test(decoded) || /^(?:[a-z][a-z\d+.-]*:|[/~${<]|www\.|#?$)/i.test(decoded)))
    return url
  const [, file = '', fragment = ''] = (/^([^#?]*)[^#]*#?(.*)/s.exec(rest) ?? []).map((part) =>
    parser.utils.lib.mdurl.decode(part, '')
  )
  const target = file ? join(scheme ? findPackageFolder(path) : folderOf(path), file) : path
  if (!fragment) return side.deleted.has(target) ? undefined : file ? target : url
  if (!side.edited.has(target)) return kindAt(side.snapshot, target) && `${target}#${fragment.toLowerCase()}`
  const marked = side.snapshot.cache.get(findAnchors, side.read(target)).get(fragment.toLowerCase())
  return marked === undefined ? undefined : `#${marked}`
}

/** Where the links of a leaf lead, in order. */
export function readLinks(side: Side, leaf: Leaf): (string | undefined)[] {
  const {kind, content, file} = leaf
  if (kind === 'code' || kind === 'front-matter' || kind === 'definition' || !/[[<]/.test(content)) return []
  const findUrls = (token: Token): string[] => {
    if (token.type === 'footnote_ref') return [`footnote:${spellToken(token)}`]
    const url = token.attrGet('href') ?? token.attrGet('src')
    return url === null ? (token.type === 'html_inline' && token.content.match(htmlTarget)) || [] : [String(url)]
  }
  const urls = kind === 'html' ? (content.match(htmlTarget) ?? []) : parseInline(leaf).flatMap(findUrls)
  return urls.map((url) => followLink(side, file.path, url))
}
