import {expect, test} from 'vitest'
import {answered, markdown, migrated, moving, notesOf, release, skillBody, staying} from './memory.js'

const listNames = ({report}) => report.skills.map(({name}) => name)

test('a tag above a deeper heading stays, and the rest moves', () => {
  const odd = [
    staying('Style', 'Use tabs.'),
    '<docs>',
    moving('Billing', 'Send it.'),
    '</docs>',
    '### Taxes',
    'Add them.'
  ]
  const {files} = migrated({'CLAUDE.md': markdown('# Shop', ...odd, release)}, {bridge: 'none'})
  expect(files['CLAUDE.md']).toContain(markdown(...odd))
  expect(files['CLAUDE.md']).not.toContain('Bump the version')
})

test("a footer above another tool's text stays when the section above it moves", () => {
  const end = markdown(
    '---',
    'Happy coding!',
    '<!-- tool:START -->',
    '## Issues',
    'Use the tracker.',
    '<!-- tool:END -->'
  )
  const result = migrated(
    {'CLAUDE.md': markdown('# Shop', staying('Style', 'Use tabs.'), release) + `\n${end}`},
    {bridge: 'none'}
  )
  expect(result.files['CLAUDE.md']).toContain(end)
  expect(skillBody(result)).toBe('# Releasing\n\n1. Bump the version.\n2. Push the tag.\n')
})

test('a heading whose text cannot move does not go to the skill alone', () => {
  const text = markdown(
    '# Shop',
    '## Reviews',
    'See @docs/reviews.md first.',
    '## Releasing',
    'Push the tag.',
    '## End',
    'Bye.'
  )
  expect(skillBody(answered(text, {releasing: [['## Reviews', '## End']]}))).toBe('# Releasing\n\nPush the tag.\n')
})

test('an introduction that the root must keep makes no rule file', () => {
  const text = markdown(
    '# Shop',
    '## API (`src/api/`)',
    'This is for the handlers.',
    '### Keys',
    'Never commit secrets.'
  )
  expect(migrated({'CLAUDE.md': text, 'src/api/a.ts': ''}, {rules: true}).changes).toEqual([])
})

test('a tag that is used again and again names no skill', () => {
  const topics = ['Webhooks', 'Invoices'].flatMap((title) => [
    '<topic>',
    '<!-- skillshift: move -->',
    `## ${title}`,
    'Send them.',
    '</topic>'
  ])
  expect(listNames(migrated({'CLAUDE.md': markdown('# Shop', 'A shop.', ...topics)}))).toEqual(['webhooks', 'invoices'])
})

test('a merged file gives a skill neither its name nor its path', () => {
  const copilot = markdown('Only suggest TypeScript.', moving('Invoices', 'Send them.'))
  const files = {
    'CLAUDE.md': markdown('# Shop', staying('Style', 'Use tabs.')),
    '.github/copilot-instructions.md': copilot
  }
  const result = migrated(files, {unify: true})
  expect(listNames(result)).toEqual(['invoices'])
  expect(result.files['.claude/skills/invoices/SKILL.md']).not.toContain('when-paths')
})

test('a later run does not take its own skills for readers of the root', () => {
  const {files} = migrated({'CLAUDE.md': markdown('# Shop', staying('Style', 'Use tabs.'), release)}, {bridge: 'none'})
  const later = migrated({...files, 'CLAUDE.md': `${files['CLAUDE.md']}\n${moving('Invoices', 'Send them.')}\n`})
  expect(listNames(later)).toEqual(['invoices'])
  expect(notesOf(later).join()).not.toContain('It names CLAUDE.md')
})

test('a rule that an answer leaves is not taken along with the text above it', () => {
  const steps = ['Bump the version.\nWrite the notes.\nPush the tag.', 'Always run the tests before you commit.']
  const result = answered(markdown('# Shop', '## Releasing', ...steps), {releasing: [['## Releasing', 'Always']]})
  expect(result.changes).toEqual([])
  expect(notesOf(result).join()).toContain('CLAUDE.md:9: The answer leaves this possible rule here')
})

test('an answer parts the short paragraphs of a text without headings', () => {
  const text = markdown(
    'You are Ava.',
    'For refunds, ask for the order number.',
    'For parcels, quote five days.',
    'Bye.'
  )
  const {files} = answered(text, {refunds: [['For refunds', 'For parcels']], parcels: [['For parcels', 'Bye']]})
  expect(files['CLAUDE.md']).toMatch(/^You are Ava\.\n\nBye\.\n/)
  expect(files['.claude/skills/refunds/SKILL.md']).toMatch(/---\n\nFor refunds, ask for the order number\.\n$/)
  expect(files['.claude/skills/parcels/SKILL.md']).toMatch(/---\n\nFor parcels, quote five days\.\n$/)
})

test("a link to an anchor in Cursor's scheme follows its heading", () => {
  const contents = staying('Contents', 'See [releasing](mdc:#releasing).')
  const text = markdown('# Shop', contents, moving('Releasing', 'Push the tag, as [listed](mdc:#contents).'))
  const result = migrated({'CLAUDE.md': text}, {bridge: 'none'})
  expect(result.files['CLAUDE.md']).toContain('[releasing](.claude/skills/releasing/SKILL.md#releasing)')
  expect(skillBody(result)).toContain('[listed](../../../CLAUDE.md#contents)')
})

test("the bridge copies no headings for the start of a tool's text", () => {
  const managed = markdown('<!-- tool:START -->', '---', '## Issues', 'Use the tracker.', '<!-- tool:END -->')
  const {files} = migrated({'CLAUDE.md': markdown('# Shop', release, staying('Style', 'Use tabs.'), managed.trim())})
  expect(files['CLAUDE.md']).toBe(`@AGENTS.md\n\n${managed}`)
})
