import {fileChange} from '../../transforms/change.js'
import type {Edit} from '../../transforms/page.js'
import type {Span} from '../document/markdown.js'
import type {ParsedFile} from '../layout/sources.js'
import type {Change, Snapshot} from '../workspace/snapshot.js'

/** Takes out whole lines, with the line breaks above or below them, whichever are fewer. */
function removal({document: {text}}: ParsedFile, {start, end}: Span): Edit {
  let [from, to] = [start, end]
  while (text[from - 1] === '\n') from--
  while (text[to] === '\n') to++
  return from > 0 && (start - from <= to - end || to === text.length)
    ? {start: from, end, text: ''}
    : {start, end: to, text: ''}
}

/** Removals of neighbours as one, so that the gap that is left is that of the whole. */
export function removals(file: ParsedFile, spans: Span[]): Edit[] {
  const runs: Span[] = []
  for (const {start, end} of spans.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1)
    if (last && !file.document.text.slice(last.end, start).trim()) last.end = Math.max(last.end, end)
    else runs.push({start, end})
  }
  return runs.map((run) => removal(file, run))
}

/** Insertions at one place keep their order. */
export function editedText({document: {text}}: ParsedFile, edits: Edit[]): string {
  let [result, at] = ['', 0]
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(at, Math.max(at, edit.start)) + edit.text
    at = Math.max(at, edit.end)
  }
  return result + text.slice(at)
}

export function editChange(snapshot: Snapshot, file: ParsedFile, edits: Edit[]): Change {
  return fileChange(snapshot, file.path, editedText(file, edits), file)
}
