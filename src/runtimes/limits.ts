import type {ContextFile} from './runtime.js'

function nameLimit(size: number, unit: string): string {
  return `${String(size).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${unit}`
}

/** How much of a text fits in so many UTF-8 bytes. */
function offsetOfByte(text: string, bytes: number): number {
  return new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read
}

/** The files share `bytes` in their order; what is past them is dropped. */
export function cutAtBytes(sources: ContextFile[], bytes: number): ContextFile[] {
  let left = bytes
  return sources.map((source) => {
    const [room, size] = [left, Buffer.byteLength(source.text)]
    left = Math.max(0, left - size)
    if (size <= room || source.cut) return source
    const start = offsetOfByte(source.text, room)
    return {...source, cut: {start, end: source.text.length, limit: nameLimit(bytes, 'bytes')}}
  })
}

/** Cuts after so many lines or bytes, whichever comes first. */
export function cutAtLines(source: ContextFile, lines: number, bytes: number): ContextFile {
  const start = source.text.split('\n', lines).join('\n').length + 1
  const [byBytes = source] = cutAtBytes([source], bytes)
  if (start >= source.text.trimEnd().length || (byBytes.cut && byBytes.cut.start < start)) return byBytes
  return {...source, cut: {start, end: source.text.length, limit: nameLimit(lines, 'lines')}}
}

export interface CharacterLimit {
  characters: number
  /** The shares of the limit that go to the start and to the end of a longer file. */
  head: number
  tail: number
  /** JavaScript counts an emoji as two characters; Python and Rust count it as one. */
  counts: 'utf-16' | 'code-points'
}

export function cutAtCharacters(source: ContextFile, {characters, head, tail, counts}: CharacterLimit): ContextFile {
  const text = source.text.trimEnd()
  if (text.length <= characters) return source
  const units = counts === 'utf-16' ? text.split('') : [...text]
  if (units.length <= characters) return source
  const toOffset = (unit: number): number => units.slice(0, unit).join('').length
  const [start, end] = [toOffset(Math.floor(characters * head)), toOffset(units.length - Math.floor(characters * tail))]
  return {...source, cut: {start, end, limit: nameLimit(characters, 'characters')}}
}

/** The files share so many code points in their order; what is past them is dropped. */
export function cutAtSharedCharacters(sources: ContextFile[], characters: number): ContextFile[] {
  let left = characters
  return sources.map((source) => {
    const {cut} = cutAtCharacters(source, {characters: left, head: 1, tail: 0, counts: 'code-points'})
    left = cut ? 0 : Math.max(0, left - [...source.text].length)
    return cut ? {...source, cut: {...cut, limit: nameLimit(characters, 'characters')}} : source
  })
}
