import {createHash} from 'node:crypto'

/** Hashes the words, numbers and signs below each heading. Layout, comments, code and links do not count. */
export function listFingerprints(markdown) {
  const layout = /<!--[^]*?-->|^ *(`{3,}|~{3,})[^]*?^ *\1|\]\([^)]*\)|^\[[^\]]+\]: .*|^[ >]*>|\\/gm
  const pointer = /scripts\/[\w-]+\.(?:[cm]js|sh|py)|references\/[\w-]+\.md/
  const heading = /^ {0,3}#{1,6} .*|^.+\n(?:=+|-+) *$|^ *<\/?[\w-]+[^<>\n]*> *$/m
  return markdown
    .replace(/^\uFEFF|\r/g, '')
    .replace(/^---\n[^]*?\n---\n/, '')
    .replace(layout, '')
    .split(heading)
    .map((part) => part.split(/\n\s*\n/).filter((paragraph) => !pointer.test(paragraph)))
    .map((paragraphs) => paragraphs.join('\n').match(/-?\d+(?:[.,]\d+)*\+?|[\p{L}\p{M}\p{Sc}%<>≤≥=×✓✗✅❌]/gu))
    .flatMap((signs) => (signs ? createHash('sha256').update(signs.join(' ')).digest('hex').slice(0, 8) : []))
}
