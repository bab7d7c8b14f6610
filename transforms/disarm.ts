import type {Code} from 'mdast'
import {shortTitle} from '../src/describe/subject.js'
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

function nestedFences({block}: Slice): Code[] {
  const fences: Code[] = []
  walk(block.node, (node) => void (node.type === 'code' && node !== block.node && fences.push(node)))
  return fences
}

/** Keeps Claude Code from substituting or running any of a piece: prose gets an escape, and code goes to references/. */
export function disarm(folder: SkillFolder, piece: Piece, title: string): Piece {
  if (!isSlice(piece)) return piece
  const hazards = templateHazards(piece.block).filter(
    (hazard) => holds(extentOf(piece), hazard) && !piece.edits?.some((edit) => holds(edit, hazard))
  )
  if (hazards.length === 0) return piece
  const inCode = hazards.filter(({escapable}) => !escapable)
  const fences = nestedFences(piece).filter((fence) => inCode.some((hazard) => holds(spanOf(fence), hazard)))
  const refer = (moved: Piece): string => pointerTo(folder, addReference(folder, shortTitle(title), [moved]))
  if (!inCode.every((hazard) => fences.some((fence) => holds(spanOf(fence), hazard)))) return {text: refer(piece)}
  const escapes = hazards.filter(({escapable}) => escapable).map(({start}) => ({start, end: start, text: '\\'}))
  const escaped: Slice = {...piece, edits: [...(piece.edits ?? []), ...escapes]}
  return fences.reduce((slice, fence) => replaceFence(slice, fence, refer({text: fenceOf(fence)})) as Slice, escaped)
}
