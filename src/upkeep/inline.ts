// A skill as one text again: each reference and each program stands where the skill points to it.
import type {Paragraph} from 'mdast'
import {applyEdits, wholeBlocks, type Edit, type Piece, type Slice} from '../../transforms/page.js'
import {relink} from '../../transforms/relink.js'
import {lintMarker, type Block} from '../document/blocks.js'
import {spanOf, walk} from '../document/markdown.js'
import {fillingOf, phrases, type Phrases} from '../document/phrases.js'
import {proseOf} from '../document/sentences.js'
import {parseFile, type ParsedFile} from '../layout/sources.js'
import {folderOf, join} from '../workspace/paths.js'
import {fileAt, type Snapshot} from '../workspace/snapshot.js'

const languages: Record<string, string> = {sh: 'bash', py: 'python', js: 'js', mjs: 'js', cjs: 'js'}

/** What stands in the gap of one of our phrases, in any language. */
export function saidBy(key: 'readNow' | 'readPages' | 'runScript', prose: string): string | undefined {
  const match = ({[key]: phrase}: Phrases): string | undefined =>
    key === 'readPages' ? (prose === phrase ? '' : undefined) : fillingOf(phrase, prose)
  return Object.values(phrases)
    .map(match)
    .find((filling) => filling !== undefined)
}

const ownBlocks = ({document}: ParsedFile): Block[] =>
  document.blocks.filter(({pin, text}) => pin !== 'front-matter' && text !== lintMarker)

/** `used` gains the files that are taken in. */
export function inlined(
  snapshot: Snapshot,
  skill: ParsedFile,
  used: Set<string>,
  file: ParsedFile = skill,
  top?: number
): Piece[] {
  const take = (path: string): ParsedFile | undefined => {
    const found = path.startsWith(`${folderOf(skill.path)}/`) && !used.has(path) ? fileAt(snapshot, path) : undefined
    return found?.path === path && !found.fault && used.add(path) ? parseFile(snapshot, found) : undefined
  }
  // A line that someone has added words to stays, with its file.
  const pageAt = (paragraph: Paragraph): ParsedFile | undefined => {
    const [link, prose] = [paragraph.children.find((node) => node.type === 'link'), proseOf(paragraph)]
    const isBare = link && (saidBy('readNow', prose) ?? prose) === proseOf(link)
    return isBare ? take(join(folderOf(file.path), link.url)) : undefined
  }
  const programOf = (prose: string): string | undefined => {
    const [, name, extension = ''] =
      /^`?\w+ (?!-).*\/scripts\/([\w.-]+\.(\w+))(?: <arguments>)?`?$/.exec(saidBy('runScript', prose) ?? '') ?? []
    const code = name && take(`${folderOf(skill.path)}/scripts/${name}`)?.document.text
    const fence = '`'.repeat(Math.max(2, ...(code?.match(/`+/g) ?? []).map((run) => run.length)) + 1)
    return code && `${fence}${languages[extension] ?? ''}\n${code.replace(/\n?$/, '\n')}${fence}`
  }
  const editsIn = (block: Block): Edit[] => {
    const edits: Edit[] = []
    walk(block.node, (node, parents) => {
      const {start, end} = spanOf(node)
      if (node.type === 'text')
        for (const {index} of file.document.text.slice(start, end).matchAll(/(?<!\\)\\(?=\$(?:\d|ARGUMENTS))/g))
          edits.push({start: start + index, end: start + index + 1, text: ''})
      if (node.type !== 'paragraph' || parents.some(({type}) => type === 'blockquote')) return true
      const page = parents.length > 0 && saidBy('readNow', proseOf(node)) ? pageAt(node) : undefined
      const own =
        page &&
        wholeBlocks(page, ownBlocks(page)).map((slice) => applyEdits(slice, relink(slice, file.path, new Map())))
      const text = own?.join('\n\n') ?? programOf(proseOf(node))
      const indent = ' '.repeat(start - file.document.text.lastIndexOf('\n', start - 1) - 1)
      if (text)
        edits.push({
          start,
          end,
          text:
            own?.length === 1 && page?.document.blocks[0]?.node.type === 'paragraph'
              ? text
              : text.replace(/\n(?=.)/g, `\n${indent}`)
        })
      return !text
    })
    return edits
  }
  const blocks = ownBlocks(file)
  const depths = blocks.flatMap(({node, quoted}) => (node.type === 'heading' && !quoted ? [node.depth] : []))
  const shift = top === undefined ? 0 : top - Math.min(...depths)
  let [above, pageDepth] = [0, 0]
  return blocks.flatMap((block, at): Piece[] => {
    const {node} = block
    const isPageList = (list: Block | undefined, lead: Block | undefined): boolean =>
      list?.node.type === 'list' &&
      lead?.node.type === 'paragraph' &&
      saidBy('readPages', proseOf(lead.node)) !== undefined
    if (isPageList(blocks[at + 1], block)) return []
    if (node.type === 'list' && isPageList(block, blocks[at - 1])) {
      // A page stands beside the headings around it, or one below the only heading.
      pageDepth ||=
        Math.min(...depths.filter((depth, nth) => nth > 0 || depth > 1), Math.max(above - shift, 1) + 1) + shift
      return node.children.flatMap(({children: [first, ...rest], ...item}): Piece[] => {
        const page = first?.type === 'paragraph' && rest.length === 0 ? pageAt(first) : undefined
        return page
          ? inlined(snapshot, skill, used, page, pageDepth)
          : [{file, block, span: spanOf({...item, children: []})}]
      })
    }
    const page = node.type === 'paragraph' && saidBy('readNow', proseOf(node)) ? pageAt(node) : undefined
    if (page) return inlined(snapshot, skill, used, page)
    const slice: Slice = {file, block, edits: editsIn(block)}
    return [node.type === 'heading' && !block.quoted ? {...slice, depth: (above = node.depth + shift)} : slice]
  })
}
