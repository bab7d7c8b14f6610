import {expect, test} from 'vitest'
import {markdown, migrated} from '../migrate/memory.js'
import {fixture} from '../support/project.js'

const destinations = ({report}) =>
  Object.fromEntries(report.sections.map(({heading, name}) => [heading.at(-1), name ?? 'root']))

test('a repository keeps what every task needs, and mixed sections are cut', () => {
  const result = migrated({'CLAUDE.md': fixture('repository.md')})
  expect(destinations(result)).toMatchObject({
    Overview: 'root',
    Commands: 'root',
    Conventions: 'root',
    Git: 'root',
    'Before you commit': 'root',
    'When you finish': 'root',
    'Adding an API endpoint': 'adding-api-endpoint',
    'Adding a background job': 'adding-background-job',
    'Scheduling engine': 'scheduling-engine',
    'Configuration reference': 'configuration-reference'
  })
  expect(result.files['AGENTS.md']).not.toContain('### Adding an API endpoint')
  expect(result.files['.claude/skills/adding-api-endpoint/SKILL.md']).toContain(
    '## Common tasks\n\n### Adding an API endpoint'
  )
  // Whatever moves offline moves whole, so no rule is left behind under a hollow heading.
  expect(result.report.lifted).toEqual([])
})

const {handbooks} = JSON.parse(fixture('handbooks/expected.json'))

test.each(Object.entries(handbooks))(
  'the %s handbook gets a skill for each topic',
  (name, {stay, move, guardrails}) => {
    const text = fixture(`handbooks/${name}.md`)
    const result = migrated({'bot.md': text}, {for: 'api', target: 'bot.md'})
    const where = destinations(result)
    // A topic of one paragraph stays if that has a guardrail.
    const hasGuardrail = (title) =>
      guardrails.some((rule) => text.split(`## ${title}\n`)[1].split('\n## ')[0].includes(rule))
    const topics = move.filter((title) => !hasGuardrail(title))
    const skills = topics.map((title) => where[title]).filter((name) => name !== 'root')
    expect(stay.filter((title) => where[title] !== 'root')).toEqual([])
    // The models keep what may be a rule, so one topic may stay by a false alarm.
    expect(skills.length).toBeGreaterThanOrEqual(topics.length - 1)
    expect(new Set(skills).size).toBe(skills.length)
    for (const rule of guardrails) expect(result.files['bot.md']).toContain(rule)
  }
)

const steps = (count, word) =>
  Array.from({length: count}, (_, at) => `${at + 1}. ${word} ${at} `.padEnd(90, `${word} `)).join('\n')

test('long rules for all work stay, however they are numbered', () => {
  const text = markdown('# T', '## Overview', 'A shop.', '## Hard rules', steps(25, 'Always keep `code` tidy and'))
  expect(migrated({'CLAUDE.md': text}).changes).toEqual([])
})

test('a pasted manual is one skill', () => {
  const page = (title) =>
    `# ${title}\n\nSource: https://docs.acme.dev/${title}\n\nCall \`acme.${title}()\` to begin. ${'It takes options. '.repeat(15)}`
  const text = markdown(
    '# T',
    '## Rules',
    'Use tabs.',
    '<acme_docs>',
    ...['start', 'config', 'deploy'].map(page),
    '</acme_docs>'
  )
  expect(migrated({'CLAUDE.md': text}).report.skills.map(({name}) => name)).toEqual(['acme-docs'])
})

test('one subject is not dealt out to the root and a skill', () => {
  const part = (title, more = '') => `### ${title}\n\n${steps(6, 'Open `docs/site.ts` and')}${more}`
  const guide = (more) =>
    markdown(
      '# T',
      '## Style',
      'Use tabs.',
      '## Git',
      'Rebase.',
      '## Documentation site',
      part('Lists'),
      part('Links', more),
      part('Tables')
    )
  const {files} = migrated({'CLAUDE.md': guide('\n\nNever commit secrets.')})
  expect(Object.keys(files)).toEqual(['CLAUDE.md'])
})

test('good and bad examples that name no file stay', () => {
  const example = (at) => `**❌ Bad:**\n\n\`\`\`ts\n${`queue.shift(item${at})\n`.repeat(20)}\`\`\``
  const text = markdown('# T', '## Algorithm efficiency', ...[1, 2, 3].map(example))
  expect(migrated({'CLAUDE.md': text}).changes).toEqual([])
})

test('decision rules move however short they are', () => {
  const rules =
    '- Unopened and within 30 days: full refund.\n- Opened and within 14 days: 50% of the price.\n- Otherwise: no refund.'
  const {files} = migrated(
    {'bot.md': markdown('# Shop', '## Refunds', rules, '## Tone', 'Be brief.')},
    {for: 'api', target: 'bot.md'}
  )
  expect(Object.keys(files)).toContain('bot.skills/refunds/scripts/refunds.mjs')
})
