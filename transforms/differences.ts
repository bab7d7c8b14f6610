import {groupBy} from '../src/collections.js'
import type {Note} from '../src/note.js'
import {unlinkedText, extentOf, lineAt, type Slice} from './page.js'

const longestQuote = 80

/** One note for each unbroken run of the parts, which are one file's and in its order. */
export function differences(parts: Slice[], verdict: string): Note[] {
  let run = 0
  const runs = groupBy(parts.entries(), ([at, part]) => {
    const above = parts[at - 1]
    const between = above && part.file.document.text.slice(extentOf(above).end, extentOf(part).start)
    return between?.trim() ? ++run : run
  })
  return [...runs.values()].flatMap((entries) => {
    const said = entries.map(([, part]) => part).filter(({block}) => block.node.type !== 'thematicBreak')
    const [first, last] = [said[0], said.at(-1)]
    if (!first || !last) return []
    const [line, lastLine] = [lineAt(first, extentOf(first).start), lineAt(last, extentOf(last).end)]
    const reach = lastLine > line ? ` (to line ${lastLine})` : ''
    const quote = unlinkedText(first).split('\n')[0]?.slice(0, longestQuote)
    return [{file: first.file.path, line, message: `${verdict}${reach}: ${quote}`}]
  })
}
