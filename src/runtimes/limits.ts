import type {ContextFile} from './runtime.js'

type Unit = 'bytes' | 'characters' | 'lines'
/** The start of a text is `read` long as a string, and `written` long in the unit, as `encodeInto` has it. */
type Fit = {read: number; written: number}

function nameLimit(size: number, unit: string): string {
  return `${String(size).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${unit}`
}

const measurePieces = (pieces: string[]): Fit => ({read: pieces.join('').length, written: pieces.length})

/** Each measures the longest start of a text that fits into `room`. */
const fitters: Record<Unit, (text: string, room: number) => Fit> = {
  bytes: (text, room) => new TextEncoder().encodeInto(text, new Uint8Array(Math.min(room, 3 * text.length))),
  characters: (text, room) => measurePieces([...text].slice(0, room)),
  lines: (text, room) => measurePieces(text.split(/(?<=\n)/, room))
}

/** The files share a limit in their order, and what is past it is cut. A cut that comes earlier stays. */
export function cutEnd(files: ContextFile[], limit: number, unit: Unit): ContextFile[] {
  let room = limit
  return files.map((file) => {
    const {read, written} = fitters[unit](file.text, room)
    room = read < file.text.length ? 0 : room - written
    if (read >= (file.cut?.start ?? file.text.length)) return file
    return {...file, cut: {start: read, end: file.text.length, limit: nameLimit(limit, unit)}}
  })
}

interface CharacterLimit {
  characters: number
  /** These shares of the limit go to the start and to the end of a longer file. */
  head: number
  tail: number
  /** JavaScript counts an emoji as two characters; Python and Rust count it as one. */
  counts: 'utf-16' | 'code-points'
}

/** A file that is over the limit keeps its start and its end. */
export function cutMiddle(file: ContextFile, {characters, head, tail, counts}: CharacterLimit): ContextFile {
  const text = file.text.trimEnd()
  if (text.length <= characters) return file
  const units = counts === 'utf-16' ? text.split('') : [...text]
  if (units.length <= characters) return file
  const toOffset = (unit: number): number => units.slice(0, unit).join('').length
  const [start, end] = [toOffset(Math.floor(characters * head)), toOffset(units.length - Math.floor(characters * tail))]
  return {...file, cut: {start, end, limit: nameLimit(characters, 'characters')}}
}
