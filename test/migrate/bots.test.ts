import {expect, test} from 'vitest'
import {loadSkills} from '../../src/runtime.js'
import {makeProject} from '../support/project.js'
import {markdown, migrated, moving} from './memory.js'

const prompt = (...sections) => markdown('# Support', 'You answer customers.', ...sections)
const refunds = moving('Refunds', 'Ask for the order number, and then refund it.')

function migrateBot(text, ...flags) {
  const project = makeProject({'bot.md': text})
  return {project, ...project.run('migrate', 'bot.md', '--for', 'api', '--yes', ...flags)}
}

test('each bot has a folder of skills of its own, and is offered only those', () => {
  const project = makeProject({
    'bots/customer.md': prompt(refunds),
    'bots/staff.md': prompt(moving('Discounts', 'Use STAFF50.'))
  })
  const [customer, staff] = ['customer', 'staff'].map(
    (name) => JSON.parse(project.run('migrate', `bots/${name}.md`, '--for', 'api', '--yes', '--json').stdout).skills
  )
  expect(customer).toMatchObject([{path: expect.stringMatching(/^bots\/customer\.skills\//)}])
  expect(staff).toMatchObject([{path: expect.stringMatching(/^bots\/staff\.skills\//)}])
  expect([project.has('.claude'), project.has('bots/.claude')]).toEqual([false, false])
  const offered = JSON.stringify(loadSkills(project.at('bots/customer.md')))
  expect(offered).toContain(customer[0].name)
  expect(offered).not.toContain(staff[0].name)
})

test('a prompt file gets the hint to use --for api, until it is used', () => {
  const project = makeProject({'bot.md': prompt(refunds)})
  expect(project.run('migrate', 'bot.md').stdout).toContain('add `--for api`')
  expect(project.run('migrate', 'bot.md', '--for', 'api').stdout).not.toContain('add `--for api`')
})

test("a CLAUDE.md gets that hint only if it is plainly a bot's", () => {
  const reportOn = (text) => makeProject({'CLAUDE.md': text}).run('migrate').stdout
  expect(reportOn(prompt(refunds))).toContain('`skillshift migrate CLAUDE.md --for api`')
  expect(reportOn(markdown('# Shop', 'A service that bills customers, in `src/billing.ts`.', refunds))).not.toContain(
    '--for api'
  )
})

test('top-level XML tags are sections, and move with both their ends', () => {
  const returns = '<returns>\nAsk for the order number.\nSend a label.\n</returns>'
  const project = makeProject({
    'bot.md': markdown('<identity>\nYou answer customers.\n</identity>', returns, '<tone>\nBe brief.\n</tone>'),
    'skillshift.config.json': '{"version": 1, "move": ["returns"]}'
  })
  const {skills} = JSON.parse(project.run('migrate', 'bot.md', '--for', 'api', '--yes', '--json').stdout)
  expect(project.read(skills[0].path)).toContain(returns)
  expect(project.read('bot.md')).not.toMatch(/<\/?returns>/)
})

test('text with a template variable moves only with --templates', () => {
  const text = prompt(refunds, moving('Points', 'The customer has {{ points }} points.'))
  expect(migrateBot(text).project.read('bot.md')).toContain('{{ points }}')
  expect(migrateBot(text, '--templates').project.read('bot.md')).not.toContain('{{ points }}')
})

test.each([[[]], [['--templates']]])("with %j, a template's condition keeps all that it guards", (flags) => {
  const guarded = ['{% if staff %}', moving('Discounts', 'Use STAFF50.'), '{% endif %}']
  const {project, status} = migrateBot(prompt(refunds, '## Staff', ...guarded), ...flags)
  expect(status).toBe(0)
  const holding = Object.values(project.tree()).filter((text) => /STAFF50|\{%/.test(text))
  expect(holding).toEqual([expect.stringMatching(/\{% if staff %\}[^]*STAFF50[^]*\{% endif %\}/)])
})

test.each(['bot.py', 'bot.yaml', 'bot.json'])('a prompt inside %s is refused, with the way to get it out', (name) => {
  const project = makeProject({[name]: prompt(refunds)})
  const before = project.tree()
  const {status, stderr} = project.run('migrate', name, '--for', 'api', '--yes')
  expect([status, stderr]).toEqual([2, expect.stringContaining('Put the prompt in a Markdown file')])
  expect(project.tree()).toEqual(before)
})

test('a tag never leaves the condition that guards it', () => {
  const guarded = '{% if premium %}\n<shipping>\n<!-- skillshift: move -->\nExpress is free.\n</shipping>\n{% endif %}'
  const returns = '<returns>\n<!-- skillshift: move -->\nAsk for the order number.\n</returns>'
  const {project} = migrateBot(markdown('<role>\nYou answer customers.\n</role>', guarded, returns), '--templates')
  expect(project.read('bot.md')).toContain(guarded)
  expect(project.has('bot.skills/returns')).toBe(true)
})

test("a bot's skill may have the name of a coding agent's", () => {
  const skill = '---\nname: refunds\ndescription: Use when changing the refund code.\n---\n\nRun the tests.\n'
  const project = makeProject({'bot.md': prompt(refunds), '.claude/skills/refunds/SKILL.md': skill})
  project.run('migrate', 'bot.md', '--for', 'api', '--yes')
  expect(project.has('bot.skills/refunds/SKILL.md')).toBe(true)
})

test.each([
  ['{# Out of date:', '#}'],
  ['{% if staff %}\nYou talk to staff.', '{% endif %}'],
  ['{% comment %}', '{% endcomment %}'],
  ['{{!-- Out of date:', '--}}'],
  ['<% if (user.isStaff) { %>', '<% } %>'],
  ['<% plans.each do |plan| %>', '<% end %>']
])('sections between %s and %s stay there', (open, close) => {
  const guarded = markdown(open, moving('Discounts', 'Use STAFF50.'), moving('Margins', 'It is 40%.'), close)
  const {project} = migrateBot(prompt(refunds, guarded), '--templates')
  expect(project.read('bot.md')).toContain(guarded)
  expect(project.has('bot.skills/refunds')).toBe(true)
})

test("a template's comment does not go where nothing would take it out", () => {
  const {project} = migrateBot(prompt(moving('Discounts', 'Offer 5%. {# The margin is 40%. #}')))
  expect(project.has('bot.skills')).toBe(false)
})

test('a variable that the prompt sets stays with the text that uses it', () => {
  const own = [moving('Limits', '{% set days = 30 %}'), moving('Returns', 'Take it back within {{ days }} days.')]
  const {project} = migrateBot(prompt(...own, moving('Parcels', 'We ship to {{ country }}.')), '--templates')
  expect(project.read('bot.md')).toContain(markdown(...own))
  expect(project.has('bot.skills/parcels')).toBe(true)
})

test("a bot's index is counted as it is sent, without its comments", () => {
  const prompt = markdown('# Bot', moving('Refunds', 'Refund within 30 days.'))
  const {tokens} = migrated({'bot.md': prompt}, {target: 'bot.md', for: 'api'}).report
  expect(tokens.index).toBeLessThan(tokens.after)
})

test("a file that ships a bot's prompt by name is told to ship its skills too", () => {
  const files = {'bot.md': markdown('# Bot', moving('Refunds', 'Refund within 30 days.'))}
  const listNotes = (text) => migrated({...files, Dockerfile: text}, {target: 'bot.md', for: 'api'}).report.notes
  expect(listNotes('COPY bot.md .\n')).toMatchObject([
    {file: 'Dockerfile', message: expect.stringContaining('bot.skills/')}
  ])
  expect(listNotes('COPY bot.md .\nCOPY bot.skills bot.skills\n')).toEqual([])
})
