import type {List} from 'mdast'
import {groupBy} from '../src/collections.js'
import type {Block} from '../src/document/blocks.js'
import {spanOf} from '../src/document/markdown.js'
import {familyOf, type Section} from '../src/document/sections.js'
import type {ParsedFile} from '../src/layout/sources.js'
import {extentOf, type Slice} from './page.js'

/** What is compared: a block, or one item of a list. */
function partsOf(file: ParsedFile, blocks: Block[]): Slice[] {
  return blocks.flatMap((block): Slice[] => {
    if (block.node.type !== 'list') return [{file, block}]
    const starts = block.node.children.map((item) => file.document.text.lastIndexOf('\n', spanOf(item).start) + 1)
    return starts.map((start, at) => {
      const end = start + file.document.text.slice(start, starts[at + 1] ?? block.end).trimEnd().length
      return {file, block, span: {start, end}}
    })
  })
}

function keyOf(part: Slice): string {
  const {start, end} = extentOf(part)
  const text = part.file.document.text.slice(start, end).replace(/[ \t]+$/gm, '')
  return part.span ? text.replace(/^ *(?:[-*+]|\d+[.)])\s+/, '- ') : text
}

/** The whole of a list again where nothing came between its items, and tight items otherwise. */
function rejoin(parts: Slice[]): Slice[] {
  const joined: Slice[] = []
  for (const part of parts) {
    const above = joined.at(-1)
    const follows =
      above?.span &&
      part.span &&
      above.block === part.block &&
      !part.file.document.text.slice(above.span.end, part.span.start).trim()
    if (follows) above.span = {start: extentOf(above).start, end: extentOf(part).end}
    else joined.push({...part, glue: above?.span && part.span && !(part.block.node as List).spread ? '\n' : undefined})
  }
  return joined.map((part) =>
    part.span?.start === part.block.start && part.span.end === part.block.end ? {...part, span: undefined} : part
  )
}

function sectionKey({path, occurrence}: Section): string {
  return `${path.join('\n')}\n${occurrence}`
}

function openingOf({document}: ParsedFile): Block[] {
  return document.blocks.slice(0, document.sections[0]?.blocks[0]?.index)
}

/** All of `base`, with what `other` has besides put under the same headings. `isWanted` filters the blocks of `other`. */
export function mergeFiles(
  base: ParsedFile,
  other: ParsedFile,
  isWanted: (block: Block) => boolean
): {slices: Slice[]; added: Slice[]; unmatched: Slice[]} {
  const parts = partsOf(base, base.document.blocks)
  const byBlock = groupBy(parts, ({block}) => block)
  const anywhere = groupBy(parts, keyOf)
  const matched = new Set<Slice>()
  const below = new Map<Slice | undefined, Slice[]>()
  const lastOf = (blocks: Block[]): Slice | undefined =>
    byBlock.get(blocks.findLast(({pin}) => pin !== 'footer') as Block)?.at(-1)
  const put = (part: Slice, above: Slice | undefined): void =>
    void (below.get(above)?.push(part) ?? below.set(above, [part]))

  const mergeBlocks = (blocks: Block[], twins: Block[], end: Slice | undefined): void => {
    const own = groupBy(
      twins.flatMap((block) => byBlock.get(block) ?? []),
      keyOf
    )
    const incoming = partsOf(other, blocks.filter(isWanted))
    const take = (candidates: Slice[] = []): Slice | undefined => {
      const twin = candidates.find((candidate) => !matched.has(candidate))
      if (twin) matched.add(twin)
      return twin
    }
    const found = incoming.map((part) =>
      take(
        part.block.node.type === 'heading' && twins.length > 0
          ? byBlock.get(twins.find(({node}) => node.type === 'heading') as Block)
          : own.get(keyOf(part))
      )
    )
    const isProse = (part: Slice): boolean =>
      /^(?:paragraph|list)$/.test(part.block.node.type) && !keyOf(part).endsWith(':')
    const hasNews =
      twins.length > 0 || incoming.some((part) => part.block.node.type !== 'heading' && !anywhere.has(keyOf(part)))
    const lastShared = found.findLastIndex(Boolean)
    let above = end
    incoming.forEach((part, at) => {
      if (found[at])
        above = at === lastShared && !(part.span && incoming[at + 1]?.block === part.block) ? end : found[at]
      else if (!(
        hasNews &&
        isProse(part) &&
        anywhere.get(keyOf(part))?.some((twin) => !claimed.has(twin.block) && take([twin]))
      ))
        put(part, above)
    })
  }

  const twins = new Map(base.document.sections.map((section) => [sectionKey(section), section]))
  const otherKeys = new Set(other.document.sections.map(sectionKey))
  const claimed = new Set(
    base.document.sections.flatMap((section) => (otherKeys.has(sectionKey(section)) ? section.blocks : []))
  )
  mergeBlocks(openingOf(other), openingOf(base), lastOf(openingOf(base)))
  for (const section of other.document.sections) {
    const twin = twins.get(sectionKey(section))
    let host = section.parent
    while (host && !twins.has(sectionKey(host))) host = host.parent
    const family = host
      ? familyOf(twins.get(sectionKey(host)) as Section).flatMap(({blocks}) => blocks)
      : base.document.blocks
    mergeBlocks(section.blocks, twin?.blocks ?? [], lastOf(twin?.blocks ?? family))
  }
  return {
    slices: rejoin([undefined, ...parts].flatMap((part) => [...(part ? [part] : []), ...(below.get(part) ?? [])])),
    added: [...below.values()].flat(),
    unmatched: parts.filter((part) => !matched.has(part) && part.block !== base.document.title)
  }
}
