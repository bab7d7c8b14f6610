// What is left in the root, and what a skill holds, when an answer moves text. No model decides anything here.
import {describe, expect, test} from 'vitest'
import {answered, markdown, notesOf, skillBody} from './memory.js'

const filler =
  '- Write the notes for the people who read the announcement, with one line for each change that they will see.\n- Wait for the build to turn green on every platform, which takes about twenty minutes on a quiet day.\n- Post the link in the channel and on the forum, and pin the post until the next version is out.'
const longer = ['a', 'one', 'each'].map((word) => filler.replaceAll('the ', `${word} `)).join('\n')

/** The root below its title, without the index, and with `pointer` for each line that leads to the skill. */
const pointer = 'POINTER'
const readRoot = ({files}) =>
  files['CLAUDE.md']
    .replace(/^# Shop\n\n|\n<!-- skillshift:index -->.*<!-- \/skillshift:index -->\n/gs, '')
    .replace(/^.*`\.claude\/skills\/release\/SKILL\.md`.*$/gm, pointer)

/** Moves the section "Releasing", in which the line that has RULE is a rule. */
function released(...blocks) {
  const text = markdown('# Shop', '## Releasing', ...blocks, '## Style', 'Use tabs.')
  return answered(text, {release: [['## Releasing', '## Style']]}, text.includes('RULE') ? ['RULE'] : [])
}

describe('a rule stays under its heading', () => {
  test.each([
    ['its children', ['- RULE by hand.\n  - Exception: a hotfix.']],
    ['its lead-in', ['In a review, and nowhere else:', '- RULE files.']],
    ['the fence that it introduces', ['RULE, as here:', '```sh\nmake tag\n```']],
    ['the exception below it', ['RULE on Fridays.', 'However, a hotfix may go out.']],
    ['the label above it', ['**Legacy app**', 'RULE the schema.']],
    ['what it refers back to', ['The files in `gen/` are made by a tool.', 'They RULE by hand.']]
  ])('with %s', (_, blocks) => {
    const result = released(filler, '### Care', ...blocks, '**Steps**', longer)
    expect(readRoot(result)).toBe(markdown('## Releasing', '### Care', ...blocks, pointer, '## Style', 'Use tabs.'))
    expect(skillBody(result)).toContain(blocks.join('\n\n'))
  })

  test.each([
    [
      'table',
      ['| Job | Note |', '|---|---|', ...Array(12).fill('| job | runs at night |'), '| purge | RULE |'].join('\n')
    ],
    ['numbered list', `${filler.replaceAll('- ', '1. ')}\n4. RULE the tag.\n5. Tidy up.`]
  ])('with all of its %s, which is never cut', (_, block) => {
    expect(readRoot(released(block, '### More', filler.replaceAll('the', 'a')))).toContain(
      markdown('## Releasing', block)
    )
  })

  test('and so does all of a section that is mostly rules', () => {
    const result = released('RULE the tag by hand, whatever the hour.', '- Smile.')
    expect(result.changes).toEqual([])
    expect(notesOf(result)).toEqual([expect.stringContaining('it holds a rule')])
  })
})

test("a parent's condition reaches every skill made below it", () => {
  const condition = 'Only for the legacy app.'
  const text = markdown('# Shop', '## Old', condition, '### Build', filler, '### Ship', filler, '## Style', 'Use tabs.')
  const {files} = answered(text, {'old-build': [['### Build', '### Ship']], 'old-ship': [['### Ship', '## Style']]})
  for (const name of ['build', 'ship'])
    expect(files[`.claude/skills/old-${name}/SKILL.md`]).toContain(`# Old\n\n${condition}\n\n### `)
})

test("a lead-in does not come with a parent's last words and without its list", () => {
  const parent = [
    '## Mocks',
    '**Allowed uses** of it:',
    '- One.\n- Two.',
    'Nothing else goes.',
    'Reviewers may be wrong.'
  ]
  const text = markdown('# Shop', ...parent, '### Build', filler, '## Style', 'Use tabs.')
  expect(skillBody(answered(text, {build: [['### Build', '## Style']]}))).not.toMatch(/:\n\n(?!- )/)
})

test('part of a list moves, with its lead-in on both sides', () => {
  const text = markdown('# Shop', '## Notes', 'Remember:', `- Use tabs.\n${filler}\n- Be brief.`)
  const result = answered(text, {release: [['- Write', '- Be brief']]})
  expect(readRoot(result)).toBe(markdown('## Notes', 'Remember:', '- Use tabs.\n- Be brief.', pointer))
  expect(skillBody(result)).toBe(markdown('## Notes', 'Remember:', filler))
})

test('a subsection that stays is not left under a stranger', () => {
  const text = markdown('# Shop', '## Style', 'Use tabs.', '## Releasing', filler, '### Tone', 'Be brief.')
  const result = answered(text, {release: [['## Releasing', '### Tone']]})
  expect(readRoot(result)).toBe(markdown('## Style', 'Use tabs.', '## Releasing', '### Tone', 'Be brief.'))
})

test('separators do not pile up', () => {
  const text = ['# Shop\n\n## A\n\nOne.', `## B\n\n${filler}`, `## C\n\n${filler}`, '## D\n\nFour.\n'].join(
    '\n\n---\n\n'
  )
  const result = answered(text, {release: [['## B', '## D']]})
  expect(result.files['CLAUDE.md']).not.toMatch(/---\s+---/)
  expect(skillBody(result)).not.toMatch(/^---|---\s*$/)
})

describe('a reference still leads somewhere', () => {
  const moved = (sentence, title = 'Configuration') =>
    answered(markdown('# Shop', '## Start', sentence, `## ${title}`, filler, '## Style', 'Use tabs.'), {
      release: [[`## ${title}`, '## Style']]
    })

  test.each([
    ['See Configuration for the keys.', 'Configuration', 'See [Configuration](SKILL#configuration) for the keys.'],
    ['The keys are in §2.', '2. Keys', 'The keys are in [§2](SKILL#2-keys).'],
    ['The keys are in §2b.', '2b. Keys', 'The keys are in [§2b](SKILL#2b-keys).'],
    ['The keys are in §2b.', '2. Keys', 'The keys are in [§2b](SKILL#2-keys).'],
    ['The keys are in §3.', '2. Keys', 'The keys are in §3.']
  ])('%s', (sentence, title, expected) => {
    expect(moved(sentence, title).files['CLAUDE.md']).toContain(
      expected.replace('SKILL', '.claude/skills/release/SKILL.md')
    )
  })

  test('a section that "the next two sections" counts stays in its place', () => {
    const result = moved('The next two sections apply only to the server.')
    expect(result.changes).toEqual([])
    expect(notesOf(result)).toEqual([expect.stringContaining('"Configuration" stays')])
  })
})

test('sections between tags move, whatever the first line is', () => {
  const text = `<ROLE>\nBe careful.\n\n# Aims\n\nSimple code.\n</ROLE>\n\n<STEPS>\n# Releasing\n\n${filler}\n</STEPS>\n\n<STYLE>\n# Style\n\nUse tabs.\n</STYLE>\n`
  const result = answered(text, {release: [['<STEPS>', '<STYLE>']]})
  expect(skillBody(result)).toBe(`<STEPS>\n# Releasing\n\n${filler}\n</STEPS>\n`)
})

test('an underlined heading of several lines keeps its lines', () => {
  const heading = 'owner: docs\nscope: release\n---'
  const text = markdown('# Shop', '## Style', 'Use tabs.', '## Tools', filler, heading, filler)
  expect(skillBody(answered(text, {release: [['## Tools']]}))).toContain(heading)
})

test('a fence that a formatter closed at the end of the file is reported', () => {
  const text = markdown('# Shop', '## Run', '````bash\nmake\n\n## Ship\n\n```bash\nmake ship\n```\n````')
  expect(notesOf(answered(text, {}))).toEqual([
    expect.stringMatching(/^CLAUDE\.md:5: This code fence seems to be unclosed/)
  ])
})

test('a rule stays with the subject in bold that it is about', () => {
  const topic = ['**Chat** — send with `chat send`.', 'RULE before you send.']
  expect(readRoot(released(longer, ...topic, '**Mail**', filler))).toContain(
    markdown('## Releasing', ...topic, pointer)
  )
})

test('a lead-in whose first subsections move says where they are', () => {
  const text = markdown('# Shop', '## Flow', 'Follow these steps:', '### One', filler, '### Two', 'Check it.')
  expect(readRoot(answered(text, {release: [['### One', '### Two']]}))).toContain(
    markdown('Follow these steps:', pointer, '### Two')
  )
})
