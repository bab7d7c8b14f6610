import type {Code, Paragraph} from 'mdast'
import {shortTitle} from '../src/document/titles.js'
import {spanOf, walk, type Span} from '../src/document/markdown.js'
import {templateHazards} from '../src/document/template.js'
import {extentOf, isSlice, type Piece, type Slice} from './page.js'
import {replaceFence} from './replace-fence.js'
import {addReference, pointerTo, type SkillFolder} from './skill-folder.js'

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.start < outer.end

function fenceOf({lang, meta, value}: Code): string {
  const info = [lang, meta].filter(Boolean).join(' ')
  const mark = info.includes('`') ? '~' : '`'
  let fence = mark.repeat(3)
  while (value.includes(fence)) fence += mark
  return `${fence}${info}\n${value}\n${fence}`
}

/** The fences and paragraphs of a list, each of which can go by itself. A quoted paragraph's lines carry their marks. */
function partsOf({block}: Slice): (Code | Paragraph)[] {
  const parts: (Code | Paragraph)[] = []
  walk(block.node, (node, parents) => {
    const isInList = parents.length > 0 && parents.every(({type}) => type === 'list' || type === 'listItem')
    if ((node.type === 'code' && node !== block.node) || (node.type === 'paragraph' && isInList)) parts.push(node)
  })
  return parts
}

/** Keeps Claude Code from substituting or running any of a piece: prose gets an escape, and code goes to references/. */
export function disarm(folder: SkillFolder, piece: Piece, title: string): Piece {
  if (!isSlice(piece)) return piece
  const hazards = templateHazards(piece.block).filter(
    (hazard) => holds(extentOf(piece), hazard) && !piece.edits?.some((edit) => holds(edit, hazard))
  )
  if (hazards.length === 0) return piece
  const inCode = hazards.filter(({escapable}) => !escapable)
  const parts = partsOf(piece).filter((part) => inCode.some((hazard) => holds(spanOf(part), hazard)))
  const refer = (moved: Piece): string => pointerTo(folder, addReference(folder, shortTitle(title), [moved]))
  if (!inCode.every((hazard) => parts.some((part) => holds(spanOf(part), hazard)))) return {text: refer(piece)}
  const escapes = hazards.filter(({escapable}) => escapable).map(({start}) => ({start, end: start, text: '\\'}))
  const replace = (slice: Slice, part: Code | Paragraph): Slice => {
    if (part.type === 'code') return replaceFence(slice, part, refer({text: fenceOf(part)})) as Slice
    const span = spanOf(part)
    const pointer = refer({file: piece.file, block: piece.block, span, wrap: (text) => text})
    return {...slice, edits: [...(slice.edits ?? []), {...span, text: pointer}]}
  }
  return parts.reduce(replace, {...piece, edits: [...(piece.edits ?? []), ...escapes]})
}
