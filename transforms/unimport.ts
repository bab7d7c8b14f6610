import {importedFile, importsIn} from '../src/document/imports.js'
import {folderOf, join} from '../src/workspace/paths.js'
import {unlinkedText, isSlice, type Edit, type Piece} from './page.js'

/** Takes out the imports of some files: the line if it holds nothing else, and otherwise the `@`. */
export function removeImports(pieces: Piece[], isReplaced: (path: string) => boolean): Piece[] {
  return pieces.flatMap((piece) => {
    if (!isSlice(piece) || piece.block.pin !== 'import' || piece.span) return [piece]
    const {file, block} = piece
    const {text} = file.document
    const edits = importsIn(block.node, text)
      .filter(({target}) => isReplaced(join(folderOf(file.path), importedFile(target))))
      .map(({start, end}): Edit => {
        const lineStart = text.lastIndexOf('\n', start) + 1
        const lineEnd = Math.min(block.end, `${text}\n`.indexOf('\n', end))
        const isAlone = /^\s*(?:[-*+]\s+)?@$/.test(text.slice(lineStart, start)) && !text.slice(end, lineEnd).trim()
        return isAlone
          ? {start: lineStart, end: Math.min(block.end, lineEnd + 1), text: ''}
          : {start: start - 1, end: start, text: ''}
      })
    const edited = {...piece, edits, wrap: edits.length > 0 ? (made: string) => made.trimEnd() : undefined}
    return unlinkedText(edited).trim() ? [edited] : []
  })
}
