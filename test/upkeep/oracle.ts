// Reads Markdown line by line, with no parser and no code of the product, so that it cannot share a mistake with them.

const ours =
  /<!-- skillshift:index -->[^]*?<!-- \/skillshift:index -->|<!--\s*(?:\/?skillshift|markdownlint-disable-file|-->)(?:.*?-->)?/g

/** A line without what a move may rewrite: the marks of a heading, the targets of links, and escapes. */
const spell = (line) =>
  line
    .replace(/\]\([^)]*\)|(?<=\]:) \S+|(?<=href|src)="[^"]*"/g, '')
    .replace(/^#+\s*|[[\]\\]/g, '')
    .trim()

/** Each line that has a letter, with the headings above it. A root's title names the file, and is left out of them. */
export function readLines(text, {hasTitle = true} = {}) {
  const body = text
    .replace(/^\uFEFF|\r/g, '')
    .replace(/^---\n[^]*?\n---\n/, '')
    .replace(ours, '')
  const lines = []
  let [headings, fence, isFirst] = [[], '', hasTitle]
  for (const line of body.split('\n')) {
    const [, marks = '', info] = /^\s*(?:[-*] |\d+\. )?(`{3,}|~{3,})([^`]*)$/.exec(line) ?? []
    const depth = fence ? 0 : (/^(#{1,6}) /.exec(line)?.[1].length ?? 0)
    if (marks) fence = !fence ? marks : marks.startsWith(fence) && !info.trim() ? '' : fence
    if (depth) headings = headings.filter((heading) => heading.depth < depth)
    const words = spell(line)
    if (/\p{L}/u.test(words) && !marks)
      lines.push({words, under: headings.map(({title}) => title).join(' > '), isHeading: depth > 0})
    if (depth && !(isFirst && depth === 1)) headings = [...headings, {depth, title: words}]
    if (depth) isFirst = false
  }
  return lines
}

/** For each chain of headings, the lines that stand right under it, in order. */
export function readSections(text, options) {
  const sections = {}
  for (const {words, under, isHeading} of readLines(text, options)) {
    const key = isHeading ? [under, words].filter(Boolean).join(' > ') : under
    sections[key] = [...(sections[key] ?? []), isHeading ? '#' : words]
  }
  return sections
}
