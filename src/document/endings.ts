import {groupBy} from '../collections.js'

const byteOrderMark = '\uFEFF'

/** The text that everything is parsed and sliced from: LF endings and no BOM. */
export function normalize(saved: string): string {
  return (saved.startsWith(byteOrderMark) ? saved.slice(1) : saved).replace(/\r\n?/g, '\n')
}

/** Gives normalized text the BOM and endings of the file it came from; in a mixed file each line keeps its own. */
export function restoreEndings(text: string, saved: string): string {
  const mark = saved.startsWith(byteOrderMark) ? byteOrderMark : ''
  if (!saved.includes('\r')) return mark + text
  const parts = saved.slice(mark.length).split(/(\r\n?|\n)/)
  const lines = parts.flatMap((ending, at) => (at % 2 ? [{content: parts[at - 1], ending}] : []))
  const [usual] = [...groupBy(lines, (line) => line.ending)].sort((a, b) => b[1].length - a[1].length)[0] ?? ['\n']
  const waiting = groupBy(lines.toReversed(), (line) => line.content)
  const restored = text.split('\n').map((content, at, all) => {
    if (at === all.length - 1) return content
    const ending = waiting.get(content)?.pop()?.ending ?? usual
    // A lone CR before an empty line's LF would read as one ending.
    return content + (ending === '\r' && usual !== '\r' ? usual : ending)
  })
  return mark + restored.join('')
}
