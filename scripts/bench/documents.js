// Instruction files for the benchmark, made from the repository fixture.
import fs from 'node:fs'

const fixture = fs.readFileSync(new URL('../../fixtures/repository.md', import.meta.url), 'utf8')
const [opening, ...sections] = fixture.split(/^(?=## )/m)
const nouns = [...new Set(fixture.match(/(?<=\bthe )[a-z]{4,}/g))]

/** A file of about this size. Each seed swaps the nouns differently, so that no two files share a paragraph. */
export function documentOf(bytes, seed) {
  let state = seed * 7919 + 1
  const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length]
  const vary = (section) =>
    section
      .replace(/(?<=\b(?:[Tt]he|[Aa]n?|and|in|to) )[a-z]{4,}/g, (word) => (pick([0, 1]) ? pick(nouns) : word))
      .replace(/(?<=^```[a-z]+\n(?!#!).+)$/gm, () => ` ${pick(nouns)}`)
  let text = vary(opening)
  for (let at = seed; text.length < bytes; at++) {
    const section = vary(sections[at % sections.length]).trimEnd()
    text += `${at - seed < sections.length ? section : section.replace(/$/m, ` for the ${pick(nouns)}`)}\n\n`
  }
  return text
}

const lines = (count, line) => Array.from({length: count}, (_, at) => line(at)).join('\n')
const moved = (body) =>
  `# Project\n\n## Notes\n\nShort.\n\n## Release process\n\n<!-- skillshift: move -->\n\n${body}\n\n## Last\n\nText.\n`

/** Inputs on which parsers tend to be quadratic, by size. `n` is about 100,000 at full size. */
export const awkward = {
  'one long line': (n) => moved('word and more. '.repeat(n / 3)),
  'one long word': (n) => moved('a'.repeat(n * 5)),
  dashes: (n) => moved('-'.repeat(n)),
  spaces: (n) => moved(`a${' '.repeat(n)}b`),
  'blank lines': (n) => moved(`a${'\n'.repeat(n)}b`),
  'one long paragraph': (n) => moved(lines(n / 2, (at) => `line ${at}`)),
  paragraphs: (n) => moved(lines(n / 10, (at) => `Paragraph ${at}.\n`)),
  'open brackets': (n) => moved('['.repeat(n)),
  'closing brackets': (n) => moved('a] '.repeat(n / 3)),
  'nested brackets': (n) => moved(`${'['.repeat(n / 2)}a${']'.repeat(n / 2)}`),
  'unfinished links': (n) => moved('[a](b '.repeat(n / 6)),
  links: (n) => moved(lines(n / 20, (at) => `[a](docs/${at}.md) [b](#last)`)),
  definitions: (n) =>
    moved(`${lines(n / 50, (at) => `[a][r${at}]\n`)}\n${lines(n / 50, (at) => `[r${at}]: docs/${at}.md`)}`),
  emphasis: (n) => moved('*a _b '.repeat(n / 6)),
  stars: (n) => moved(`${'*'.repeat(n / 2)}a${'*'.repeat(n / 2)}`),
  backticks: (n) => moved(lines(Math.sqrt(n) * 2, (at) => `a${'`'.repeat(at + 1)}`).replaceAll('\n', ' ')),
  'unfinished comments': (n) => moved('a <!-- '.repeat(n / 7)),
  'dollar amounts': (n) => moved(lines(n / 20, (at) => `It costs $${at}.`)),
  'unsafe fences': (n) => moved(lines(n / 100, (at) => `\`\`\`\nawk '{print $1}' ${at}\n\`\`\`\n`)),
  'deep quotes': (n) => moved(`${'> '.repeat(n / 10)}a`),
  'deep lists': (n) => moved(lines(Math.sqrt(n) * 3, (at) => `${'  '.repeat(at)}- a`)),
  'nested lists': (n) => moved(lines(n / 20, (at) => `${'  '.repeat(at % 20)}- item ${at}`)),
  'lazy quote lines': (n) => moved(`> a\n${lines(n / 10, (at) => `line ${at}`)}`),
  'list items': (n) => moved(lines(n / 5, (at) => `- item ${at}`)),
  guardrails: (n) => moved(lines(n / 20, (at) => `- Never force-push to branch-${at}.`)),
  'table rows': (n) => moved(`| a | b |\n|---|---|\n${lines(n / 10, (at) => `| ${at} | row |`)}`),
  'table columns': (n) => moved(['| a ', '|---', '| b '].map((cell) => `${cell.repeat(n / 20)}|`).join('\n')),
  headings: (n) => lines(n / 10, (at) => `## Heading ${at}\n\nText ${at}.\n`),
  subheadings: (n) => moved(lines(n / 10, (at) => `### Same\n\nText ${at}.\n`)),
  'setext headings': (n) => lines(n / 10, (at) => `Heading ${at}\n---\n\nText.\n`),
  'moved sections': (n) => lines(n / 25, (at) => `## Adding part ${at}\n\n<!-- skillshift: move -->\n\nText ${at}.\n`),
  tags: (n) => lines(n / 25, (at) => `<part>\n\n## Part ${at}\n\nText.\n\n</part>\n`),
  imports: (n) => moved(lines(n / 20, (at) => `@CLAUDE.md @docs/${at}.md\n`)),
  'YAML aliases': (n) =>
    `---\na0: &a0 [x, x]\n${lines(n / 1000, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}\n---\n${moved('Text.')}`
}
