import type {Nodes} from 'mdast'
import type {Line} from './lines.js'

// The parser is quadratic in the inline marks of one paragraph. Where there are very many, it is shown only the plain
// links and code spans, and look-alikes for the rest.

const mostMarks = 1000
const marks = '[]<*_`'
const firstLookAlike = 0xf8f0
const plainOrMark =
  /(`[^`\n]{1,200}`|\[[^[\]\n]{0,200}\](?:\([^\s()]{1,400}\)|\[[^[\]\n]{0,100}\]|:)|^[\s>]{0,200}\* )|[[\]<*_`]/g
const startsBlock = /^[\s>]*(?:$|[-*+#|]\s|\d+[.)]\s)/

function masked(text: string): string {
  if (/^[\s*_]*$/.test(text) && !(text.includes('*') && text.includes('_'))) return text
  return text.replace(
    plainOrMark,
    (mark, plain?: string) => plain ?? String.fromCharCode(firstLookAlike + marks.indexOf(mark))
  )
}

export function maskDense(lines: Line[]): Line[] {
  const view = [...lines]
  let [first, count] = [0, 0]
  const close = (end: number): void => {
    for (let at = first; count > mostMarks && at < end; at++)
      view[at] = {...(lines[at] as Line), text: masked((lines[at] as Line).text)}
    ;[first, count] = [end, 0]
  }
  lines.forEach(({text, fenced}, at) => {
    if (fenced || startsBlock.test(text) || text.includes('|')) close(at)
    if (fenced) first++
    else count += text.match(/[[\]<*_`]/g)?.length ?? 0
  })
  close(lines.length)
  return view
}

export function unmask(node: Nodes): void {
  if ('value' in node)
    node.value = node.value.replace(/[\uf8f0-\uf8f5]/g, (mark) => marks.charAt(mark.charCodeAt(0) - firstLookAlike))
}
