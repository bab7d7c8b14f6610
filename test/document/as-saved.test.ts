import spec from 'commonmark-spec'
import {expect, test} from 'vitest'
import {awkward} from '../../scripts/bench/documents.js'
import {markdown, migrated, moving, notesOf, skillBody} from '../migrate/memory.js'
import {fixture} from '../support/project.js'

const clean = fixture('repository.md')
const splitOf = (files) => {
  const {report} = migrated(files)
  return {skills: report.skills.map(({name}) => name), lifted: report.lifted.length}
}
const headings = (rewrite) => clean.replace(/^(#{2,3}) (.+)$/gm, (_, marks, title) => rewrite(marks, title))

test.each([
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['CR', clean.replaceAll('\n', '\r')],
  ['mixed endings', clean.replaceAll('.\n', '.\r\n')],
  ['a BOM', `\uFEFF${clean}`],
  ['front matter', `---\ntitle: Notes\n---\n\n${clean}`],
  ['no final newline', clean.trimEnd()],
  ['trailing spaces', clean.replace(/(?<=.)$/gm, ' ')],
  ['tabs', headings((marks, title) => `${marks}\t${title}`).replace(/^- /gm, '-\t')],
  ['non-breaking spaces', headings((marks, title) => `${marks} ${title}`.replaceAll(' ', '\u00a0'))],
  ['##Heading', headings((marks, title) => marks + title)],
  ['closing hashes', headings((marks, title) => `${marks} ${title} ${marks}`)],
  ['bold headings', headings((marks, title) => `${marks} **${title}**`)],
  ['emoji headings', headings((marks, title) => `${marks} 🚀 ${title}`)],
  ['coloured headings', headings((marks, title) => `${marks} \x1b[31m${title}\x1b[0m`)],
  ['setext headings', clean.replace(/^## (.+)$/gm, '$1\n---')]
])('a file with %s gives the same split as the clean one', (_, text) => {
  expect(splitOf({'CLAUDE.md': text})).toEqual(splitOf({'CLAUDE.md': clean}))
})

test('so does a lower-case file name', () => {
  expect(splitOf({'claude.md': clean})).toEqual(splitOf({'CLAUDE.md': clean}))
})

test('a section in an XML tag moves with both ends of it', () => {
  const tagged = (section) => `<part>\n${section}\n</part>`
  const result = migrated({
    'CLAUDE.md': markdown('# T', tagged('## Style\n\nUse tabs.'), tagged(moving('Tags', 'One.')))
  })
  expect(skillBody(result)).toBe(`${tagged('## Tags\n\nOne.')}\n`)
})

test.each([
  ['a footnote that is used twice', 'One.[^a] [Two](#t).[^a]', '[^a]: Why.'],
  ['an anchor above the next heading', 'One.', '<a id="next"></a>'],
  ['a separator between code that needs a reference and a table', 'Try `$1`.', '---', '| a |\n|---|\n| b |'],
  ['a tag with text above its own heading', '<part>', 'One.', '## Inner', 'Two.', '</part>']
])('a section with %s passes the verifier', (_, ...blocks) => {
  const text = markdown('# T', '## Style', 'Use tabs.', moving('Tags', ...blocks), moving('Labels', 'Print them.'))
  expect(migrated({'CLAUDE.md': text}).report.skills).toHaveLength(2)
})

test('repeated headings get skills of their own', () => {
  const {report} = migrated({
    'CLAUDE.md': markdown('# T', moving('Releasing it', 'One.'), moving('Releasing it', 'Two.'))
  })
  expect(report.sections.map(({occurrence, destination}) => [occurrence, destination])).toEqual([
    [1, 'skill'],
    [2, 'skill']
  ])
})

test('an unclosed fence is named with its line', () => {
  const result = migrated({'CLAUDE.md': '# T\n\n## A\n\n```sh\nmake\n\n## B\n\nText.\n'})
  expect(result.changes).toEqual([])
  expect(notesOf(result)).toEqual([expect.stringMatching(/^CLAUDE.md:5: This code fence seems to be unclosed/)])
})

test('each CommonMark example survives as a body, and the next section is found or the reason is given', () => {
  const lettersOf = (text) => text.match(/\p{L}{3,}/gu) ?? []
  for (const {markdown: example, number} of spec.tests) {
    const body = example.replaceAll('→', '\t')
    const result = migrated({
      'CLAUDE.md': `# Title\n\n${moving('Example', body)}\n${moving('Following', 'The next body.')}\n`
    })
    const words = new Set(lettersOf(Object.values(result.files).join('\n')))
    expect(
      lettersOf(body).filter((word) => !words.has(word)),
      `example ${number}`
    ).toEqual([])
    const isFound =
      result.report.sections.some(({heading}) => heading.at(-1) === 'Following') ||
      result.report.skills.some(({path}) => result.files[path].includes('Following'))
    expect(isFound || notesOf(result).some((note) => note.includes('unclosed')), `example ${number}`).toBe(true)
  }
})

test.each(Object.keys(awkward).filter((name) => !name.startsWith('deep')))(
  'awkward input is migrated and verified: %s',
  (name) => {
    const {report, changes} = migrated({'CLAUDE.md': awkward[name](5000)})
    expect(changes.length > 0).toBe(report.reason === undefined)
  }
)

test.each(['deep quotes', 'deep lists'])('%s are refused with their line', (name) => {
  expect(() => migrated({'CLAUDE.md': awkward[name](5000)})).toThrow(
    /CLAUDE.md: line \d+ nests lists or quotes more than 64 deep/
  )
})

test.each([
  ['table rows', /the table at line \d+ has more than 100,000 cells/],
  ['list items', /more than 100,000 lines/]
])('too many %s are refused', (name, reason) => {
  expect(() => migrated({'CLAUDE.md': awkward[name](600_000)})).toThrow(reason)
})
