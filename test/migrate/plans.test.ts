import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import fc from 'fast-check'
import {format, resolveConfig} from 'prettier'
import {expect, test} from 'vitest'
import {z} from 'zod'
import {migrate, plan, Refusal} from '../../src/index.js'
import {migrationByPlan} from '../../src/commands/project.js'
import {answerSchema} from '../../src/plan/answer-schema.js'
import {planSchema, readPlan} from '../../src/plan/schema.js'
import {bin, fixture, makeProject} from '../support/project.js'
import {snapshotOf, written} from './memory.js'

const beside = (name) => fs.readFileSync(new URL(name, import.meta.url), 'utf8')
const files = {
  'CLAUDE.md': beside('plan-v1.md'),
  'README.md': '# About\n\nA web shop.\n',
  '.claude/commands/ship.md': 'Ship it.\n'
}

/** The committed plan, as `edit` leaves it. */
function editedText(edit) {
  const edited = JSON.parse(beside('plan-v1.json'))
  edit(edited)
  return JSON.stringify(edited)
}

function follow(text) {
  const {changes} = migrationByPlan(
    {project: {target: ''}, snapshot: snapshotOf(files)},
    {},
    readPlan(text, 'plan.json')
  )
  return written(files, changes)
}

// `npx vitest run test/migrate/plans.test.ts --update` writes it again.
test.each([
  ['plan', planSchema],
  ['answer', answerSchema]
])('the published JSON Schema of the %s is current', async (name, source) => {
  const filepath = `schemas/${name}.schema.json`
  const schema = JSON.stringify(z.toJSONSchema(source, {io: 'input'}))
  await expect(await format(schema, {...(await resolveConfig(filepath)), filepath})).toMatchFileSnapshot(
    `../../${filepath}`
  )
})

// Users keep plans, so plan-v1.json is never to be regenerated.
test('a version 1 plan still opens, and every field of it is followed', () => {
  const after = follow(beside('plan-v1.json'))
  const skill = after['.claude/skills/cut-release/SKILL.md']
  expect(skill).toMatch(
    /^---\nname: cut-release\ndescription: Covers releases and hotfixes\. Use when publishing a version\.\n/
  )
  expect(skill).toContain('Never force-push to main.\n\nNever commit secrets.\n\n## Hotfixes')
  expect(after['.claude/rules/handlers.md']).toContain('  - "src/api/**/*"')
  expect(after['.agents/skills']).toEqual({link: '../.claude/skills'})
  const alwaysOn = after['CLAUDE.md'] + after['AGENTS.md']
  expect(alwaysOn).toContain('- Publishing a version: `.claude/skills/cut-release/SKILL.md`')
  expect(alwaysOn).toContain('- What the shop is: `README.md`')
  expect(alwaysOn).toContain('Never commit secrets.')
  expect(alwaysOn).not.toContain('@README')
})

test('a guardrail stays, whatever the plan moves, unless each rule of its passage is waived', () => {
  expect(follow(editedText((edited) => delete edited.waivers))['AGENTS.md']).toContain('Never force-push to main.')
  expect(follow(editedText(({waivers}) => waivers.push('Never commit secrets.')))['AGENTS.md']).not.toContain('Never')
})

test('entries with one name share a skill, and a subsection can stay behind', () => {
  const after = follow(
    editedText(({sections}) => {
      sections[0] = {...sections[0], destination: 'skill', name: 'cut-release'}
      sections.push({file: 'CLAUDE.md', heading: ['Releasing', 'Hotfixes'], destination: 'root'})
    })
  )
  expect(after['.claude/skills/cut-release/SKILL.md']).toMatch(/## Style\n\nUse tabs\.\n\n## Releasing[^#]*$/)
  expect(after['AGENTS.md']).toMatch(/## Releasing\n[^#]*### Hotfixes/)
})

test('an unedited plan, piped in, does what --yes does', () => {
  const [direct, planned] = [0, 1].map(() => makeProject({'CLAUDE.md': fixture('repository.md')}))
  migrate(direct.root, {hooks: true, agents: ['codex']})
  const input = planned.run('plan', '--hooks', '--agents', 'Codex').stdout
  const {status} = spawnSync(process.execPath, [bin, 'migrate', '--plan', '-'], {
    cwd: planned.root,
    env: planned.env,
    input
  })
  expect(status).toBe(0)
  expect(planned.tree()).toEqual(direct.tree())
})

test('a section that a plan keeps is kept by a later run too', () => {
  const project = makeProject({
    'CLAUDE.md': fixture('repository.md').replace('## Webhooks', '$&\n\n<!-- skillshift: move -->')
  })
  const edited = plan(project.root)
  edited.sections.find(({heading}) => heading.at(-1) === 'Webhooks').destination = 'root'
  migrate(project.root, {plan: edited})
  expect(project.read('AGENTS.md')).toContain('# Webhooks\n\n<!-- skillshift: keep -->')
  expect(migrate(project.root).files).toEqual([])
})

const backups = {file: 'CLAUDE.md', heading: ['Backups'], destination: 'skill'}

/** Sets a field that is named as a refusal names it. */
function set(edited, field, value) {
  const keys = field.match(/\w+/g)
  const last = keys.pop()
  keys.reduce((inner, key) => inner[key], edited)[last] = value
}

test.each([
  ['version', 2, /newer than this skillshift/],
  ['target', '../other', /outside the project/],
  ['target', 'gone', /there is no gone/],
  ['options.bridge', 'copy', /expected one of/],
  ['options.agents[0]', 'codx', /expected one of/],
  ['sources', [], /no hash for CLAUDE\.md/],
  ['sources[0].hash', '00', /the hash is stale/],
  ['sources[1].path', '/etc/motd', /outside the project/],
  ['sections[1].file', '../CLAUDE.md', /outside the project/],
  ['sections[1].file', 'README.md', /not being migrated/],
  ['sections[1].heading', ['Shipping'], /no section "Shipping"/],
  ['sections[1].heading', ['Style'], /has an entry already/],
  ['sections[1].occurrence', 2, /fewer than 2/],
  ['sections[1].name', '../../x', /lower-case letters/],
  ['sections[1].name', 'review', /built-in command/],
  ['sections[1].name', 'ship', /exists already/],
  ['sections[1].description', 'One.\nTwo.', /one line/],
  ['sections[1].description', 'x'.repeat(1025), /1024/],
  ['sections[1].descripton', 'Covers it.', /Did you mean "description"/],
  ['sections[2].paths', [], /needs the globs/],
  ['sections[2].paths', ['../**'], /outside the project/],
  ['imports[0].path', 'CLAUDE.md', /not an imported file/],
  ['waivers[0]', 'Never do anything.', /no rule has these words/]
])('a bad %s is refused by name', (field, value, reason) => {
  const apply = () => follow(editedText((edited) => set(edited, field, value)))
  expect(apply).toThrow(`${field}: `)
  expect(apply).toThrow(reason)
})

test.each([
  ['sections[3]', backups, /^sections\[3\]\.destination: this section has a keep marker/],
  ['sections[2].name', 'cut-release', /^sections\[2\]\.destination: .*different destinations/],
  ['imports[1]', {path: 'README.md', destination: 'index', trigger: 'Again'}, /^imports\[1\]\.path: .*entry already/]
])('a %s that conflicts is refused', (field, value, reason) => {
  expect(() => follow(editedText((edited) => set(edited, field, value)))).toThrow(reason)
})

test('the command names the file and the field, exits with 2 and writes nothing', () => {
  const project = makeProject({
    ...files,
    'CLAUDE.md': `${files['CLAUDE.md']}More.\n`,
    'plan.json': beside('plan-v1.json')
  })
  const before = project.tree()
  const {status, stderr} = project.run('migrate', '--plan', 'plan.json')
  expect(status).toBe(2)
  expect(stderr).toMatch(/^skillshift: plan\.json: sources\[0\]\.hash: the hash is stale.*\n$/)
  expect(project.tree()).toEqual(before)
})

test('a damaged plan is followed or refused, and never crashes or fails verification', () => {
  const fieldsOf = (value, path) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [`${path}.${key}`, ...fieldsOf(value[key], `${path}.${key}`)])
      : []
  const whole = beside('plan-v1.json')
  const awkward = [
    '',
    '.',
    '..',
    'CLAUDE.md',
    'README.md',
    '.claude',
    'root',
    'skill',
    'rule',
    '__proto__',
    '---',
    '<!-- /skillshift:index -->',
    '# a',
    '`',
    '@README.md',
    '$1 !`date`',
    'a\u2028b',
    '[a]: b',
    '```'
  ]
  const values = fc.oneof(fc.jsonValue({maxDepth: 2}), fc.string(), fc.constantFrom(undefined, ...awkward))
  const texts = fc.oneof(
    {
      weight: 9,
      arbitrary: fc
        .tuple(fc.constantFrom(...fieldsOf(JSON.parse(whole), '')), values)
        .map(([field, value]) => editedText((edited) => set(edited, field, value)))
    },
    fc.nat(whole.length).map((end) => whole.slice(0, end)),
    fc.json()
  )
  fc.assert(
    fc.property(texts, (text) => {
      try {
        follow(text)
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal)
        expect(error.message).not.toContain('verification failed')
      }
    }),
    {numRuns: 1500 * Number(process.env.RUNS ?? 1), seed: 1}
  )
})

test('the plan for a subsection that leaves a kept heading applies as it is', () => {
  const text =
    '# T\n\n## Testing\n\n<!-- skillshift: keep -->\n\n### Debugging CI\n\n<!-- skillshift: move -->\n\nRun it.\n'
  const project = makeProject({'AGENTS.md': text})
  project.write('plan.json', project.run('plan').stdout)
  expect(project.run('migrate', '--plan', 'plan.json')).toMatchObject({status: 0, stderr: ''})
  expect(project.skills()).toEqual(['debugging-ci'])
})
